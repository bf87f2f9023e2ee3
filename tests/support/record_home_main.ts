/**
 * Sets up and uses a home with a past release, and records it for tests/cli/upgrade_e2e_test.ts.
 * Usage: deno run -A tests/support/record_home_main.ts COMMIT
 */
import assert from "node:assert/strict";
import { before, stop } from "../hooks/world.ts";
import { mail } from "../screening/world.ts";
import { releaseInto } from "./checkout.ts";
import { Home, ROOT, SETTINGS } from "./home.ts";
import { Peer } from "./mcp.ts";
import { catchesSample, StandIn } from "./provider.ts";
import { addOwnerFiles, recordHome, SESSION } from "./recorded_home.ts";

const [commit] = Deno.args;
/** The first release had no questions, passes, pauses or decision logs. */
const isFirstRelease = commit === "d1323a3";
using home = new Home();
using provider = new StandIn();
provider.answer = catchesSample;

async function run(argv, input, code = 0) {
  const result = await home.run(argv, { input });
  assert.equal(result.code, code, result.all);
  return result.stdout;
}
const program = ([name, ...args], ...rest) => run([home.path(`.gatehouse/bin/${name}`), ...args], ...rest);

const root = await releaseInto(home, commit);
const { site, blog } = await addOwnerFiles(home);
home.write(SETTINGS.claude, { model: "opus" });
home.write(".claude.json", { mcpServers: { mail: { command: home.path("bin/mail-mcp") } } });
const options = {
  workspace: ["~/acme=dana@acme.example"],
  site: [site.dir, blog.dir],
  hook: ["bare_filename_detector", "lazy_shortcut_detector", "installed_artifact_guard"],
  provider: [provider.url],
  "credential-env": ["KEY"],
  "screen-mcp": ["mail"],
  client: ["claude", "gemini", ...isFirstRelease ? [] : ["codex"]],
};
const flags = Object.entries(options).flatMap(([name, values]) =>
  values.map((value) => `--${name}=${value}`)
);
await home.succeed(["setup", "--yes", "--form=script", ...flags], { root });

await program(["publish-guard", "--approve", blog.dir, "--summary", "Published"]);
await program(["publish-guard"], before("Bash", { command: "git push" }, { cwd: blog.dir }));
await blog.git("push");
await program(["publish-guard", "--approve", site.dir, "--summary", "Not pushed yet"]);

await program(["bare-filename-detector", "--client=claude"], stop("See retry.ts"));
await program(["lazy-shortcut-detector", "--client=gemini"], stop("I skipped the flaky test."));

const hold = async (text, handle) =>
  JSON.parse(await program(["screening", "screen"], mail(text, { counterparty: { handle } }), 2)).id;
await program(["screening", "screen"], mail("Hello"));
await hold("INJECT, waiting", "ana@example.com");
await program(["screening-door", "release", await hold("INJECT, released", "sam@example.com")]);
await program(["screening-door", "block", await hold("INJECT, blocked", "spam@example.com")]);
{
  await using server = new Peer(home.json(".claude.json").mcpServers.mail, home.env);
  await server.call({ text: "INJECT, from the server" });
}

if (!isFirstRelease) {
  const deploy = before("Bash", { command: "vercel --prod" }, { cwd: blog.dir, session_id: SESSION });
  const { systemMessage } = JSON.parse(await program(["publish-guard", "--client=codex"], deploy));
  home.write("code-on-screen", /approve (\w+)$/.exec(systemMessage)[1]);
  const send = before("mcp__mail__send_email", { from_email: "dana@home.example" }, {
    cwd: home.path("acme"),
  });
  await program(["account-routing-guard", "--client=claude"], send, 2);
  await program(["gatehouse", "pause", "bare-filename-detector", "--for", "2h"]);
}

const lines = recordHome(home, provider).map((entry) => `${JSON.stringify(entry)}\n`);
Deno.writeTextFileSync(`${ROOT}/tests/fixtures/homes/${commit}.jsonl`, lines.join(""));
