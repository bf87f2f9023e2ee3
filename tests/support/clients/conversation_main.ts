// Runs inside the offline namespace, because the client can reach only a model on that same loopback.
// It imports no package: there is no network here to fetch one.
import { StandIn } from "../provider.ts";
import { jsonLine } from "./json_lines.ts";
import { LAUNCHES } from "./launch.ts";
import { serveMockModel } from "./mock_model.ts";
import { type Size, Tmux } from "./tmux.ts";
import type { ClientName, Step } from "./types.ts";

export interface Headless {
  prompt: string;
  trustHooks: boolean;
}

export interface InTerminal {
  tmux: string;
  socket: string;
  size: Size;
}

/** What a run in a terminal reports as it goes: the window is open, or the model has spoken or called a tool. */
export type Progress = "started" | "said" | "called";

export interface Job {
  client: ClientName;
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  steps: readonly Step[];
  providerPort?: number;
  mode: Headless | InTerminal;
}

const [jobFile, logFile] = Deno.args;
const job: Job = JSON.parse(await Deno.readTextFile(jobFile));
const provider = job.providerPort ? new StandIn({ port: job.providerPort }) : undefined;
const model = serveMockModel(job.client, job.steps, (step) => report("say" in step ? "said" : "called"));
const launch = LAUNCHES[job.client];
const args = [...launch.args(model.url), ...job.args];
const env = { ...launch.env(model.url), ...job.env };

function report(progress: Progress): void {
  // A headless client has the output to itself.
  if ("socket" in job.mode) Deno.stdout.writeSync(jsonLine(progress));
}

async function runHeadless({ prompt, trustHooks }: Headless): Promise<number> {
  const { code } = await new Deno.Command(job.program, {
    args: launch.headless(args, prompt, trustHooks),
    cwd: job.cwd,
    clearEnv: true,
    env,
    stdin: "null",
  }).spawn().status;
  return code;
}

/** Lasts until the test closes this program's input, as a test that is killed does too. */
async function runInTerminal({ tmux, socket, size }: InTerminal): Promise<number> {
  await new Tmux(tmux, socket).start([job.program, ...args], { cwd: job.cwd, env, size });
  report("started");
  await Deno.stdin.readable.pipeTo(new WritableStream());
  return 0;
}

const code = "prompt" in job.mode ? await runHeadless(job.mode) : await runInTerminal(job.mode);
await Deno.writeTextFile(logFile, JSON.stringify({ ...model.log(), screened: provider?.texts ?? [] }));
Deno.exit(code);
