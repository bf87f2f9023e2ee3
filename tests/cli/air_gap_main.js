// Runs a shell script beside a stand-in provider, inside the namespace. The script gets no Node or Deno on its PATH.
import { catchesSample, StandIn } from "../support/provider.ts";

const [script, HOME] = Deno.args;
new StandIn({ port: 8080 }).answer = catchesSample;
const { code } = await new Deno.Command("/bin/sh", {
  args: ["-e", script],
  cwd: HOME,
  clearEnv: true,
  env: { HOME, PATH: `${HOME}/tools` },
}).spawn().status;
Deno.exit(code);
