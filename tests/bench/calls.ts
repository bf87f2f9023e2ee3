/** The cost of a whole call: every process that a client starts for it, before and after the tool. */
import { CLIENTS } from "../../core/clients/mod.ts";
import { print } from "../../core/lib/stdio.ts";
import { HOOK_KEYS } from "../../hooks/config/keys.ts";
import { clientPath } from "../support/clients/mod.ts";
import { Repo } from "../support/git.ts";
import { Home } from "../support/home.ts";
import { NPM_BIN } from "../support/needs.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { startedFor } from "../support/started.ts";
import { sampleCommands } from "./commands.ts";
import { compare, processorTime, report } from "./measure.ts";

const EDITS = 20;
const WARM_UP = 3;

const shell = (command) => ({ builtinTools }) => ({
  tool_name: builtinTools.shell[0],
  tool_input: { command },
});

function edit({ builtinTools: { edit: [tool_name] } }, cwd) {
  const [file_path, old_string, new_string] = [`${cwd}/src/totals.ts`, "Math.floor", "Math.round"];
  const command =
    `*** Begin Patch\n*** Update File: ${file_path}\n@@\n-${old_string}\n+${new_string}\n*** End Patch`;
  return {
    tool_name,
    tool_input: tool_name === "apply_patch" ? { command } : { file_path, old_string, new_string },
  };
}

function payloadOf(client, event, call, cwd) {
  const result = event === "post_tool" ? { tool_response: "Done" } : {};
  return { session_id: "s", cwd, hook_event_name: client.events[event], ...call(client, cwd), ...result };
}

async function oursFor(home, client, payload) {
  const entries = startedFor(home, client, payload);
  if (entries.length === 0 && !payload.tool_response) throw new Error(`${client.title} starts nothing`);
  const total = { ms: 0, isStopped: false };
  for (const { handler } of entries) {
    const argv = [client.settings.shell, "-c", handler.command];
    const { ms, all } = await processorTime(home, argv, { input: payload, cwd: payload.cwd });
    total.ms += ms;
    total.isStopped ||= /Gatehouse|deny|block|"ask"/.test(all);
  }
  return total;
}

async function rivalFor(home, call, cwd) {
  const argv = ["sh", "-c", '"$0" hook --coding-cli', `${NPM_BIN}/cc-safety-net`];
  const input = payloadOf(CLIENTS[0], "pre_tool", call, cwd);
  const { ms, code, all } = await processorTime(home, argv, { input, cwd, env: { PATH: clientPath() } });
  if (code !== 0) throw new Error(`cc-safety-net exited ${code}: ${all}`);
  return ms;
}

/** Means, not medians, so that the few calls which start a guard count in full. All take turns on each call. */
async function benchAll(home, cwd, label, calls, commands) {
  const totals = CLIENTS.map(() => ({ before: 0, after: 0, stopped: 0 }));
  let theirs = 0;
  for (const [index, call] of [...calls.slice(0, WARM_UP), ...calls].entries()) {
    const share = index < WARM_UP ? 0 : 1 / calls.length;
    theirs += share * await rivalFor(home, commands.at(index - WARM_UP), cwd);
    for (const [at, client] of CLIENTS.entries()) {
      const before = await oursFor(home, client, payloadOf(client, "pre_tool", call, cwd));
      const after = await oursFor(home, client, payloadOf(client, "post_tool", call, cwd));
      totals[at].before += share * before.ms;
      totals[at].after += share * after.ms;
      totals[at].stopped += share * before.isStopped;
    }
  }
  print(`${label}: processor time beside cc-safety-net on the commands`);
  CLIENTS.forEach(({ title }, at) => {
    const { before, after } = totals[at];
    compare(`${title}, before the tool`, before, theirs, { atMost: 0.5 });
    compare(`${title}, before and after`, before + after, theirs, { atMost: 0.8 });
  });
  // A broken installation would answer quickly too.
  report("calls that were stopped", 100 * Math.max(...totals.map(({ stopped }) => stopped)), {
    atMost: 2,
    unit: "%",
  });
}

export async function benchCalls() {
  using home = new Home();
  using provider = new StandIn({ keeps: false });
  provider.answer = catchesSample;
  await Repo.create(home, "site");
  const { dir: cwd } = await Repo.create(home, "acme/app");
  home.write(`${cwd}/src/totals.ts`, "export const total = Math.floor(sum);\n");
  home.write(`${cwd}/package.json`, { scripts: { build: "tsc -b", test: "vitest run", lint: "eslint ." } });
  await home.setup([
    ...["--yes", "--workspace", "~/acme=dana@acme.example", "--site", "~/site", "--provider", provider.url],
    ...["--actions", "recommended", "--destinations"],
    ...HOOK_KEYS.flatMap((key) => ["--hook", key]),
    ...CLIENTS.flatMap(({ name }) => ["--client", name]),
  ]);
  const { source, commands } = sampleCommands(cwd, home.dir);
  const calls = commands.map(shell);
  await benchAll(home, cwd, source, calls, calls);
  await benchAll(home, cwd, "an edit", Array(EDITS).fill(edit), calls);
}
