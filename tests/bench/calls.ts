/** The cost of a whole call: every program that a client starts for it, before and after the tool. */
import { CLIENTS } from "../../core/clients/mod.ts";
import { print } from "../../core/lib/stdio.ts";
import { HOOK_KEYS } from "../../hooks/config/keys.ts";
import { releaseInto } from "../support/checkout.ts";
import { clientPath } from "../support/clients/mod.ts";
import { Repo } from "../support/git.ts";
import { fixture, FORM, Home } from "../support/home.ts";
import { NPM_BIN } from "../support/needs.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { startedFor } from "../support/started.ts";
import { REPLY } from "./hooks.ts";
import { compare, interleaved } from "./measure.ts";

const RELEASE = "d1323a3";
const ROUNDS = 30;
const HOOKS = HOOK_KEYS.flatMap((key) => ["--hook", key]);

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

/** Each call, with the most that it may cost beside cc-safety-net's check of a shell command. */
const CALLS = [
  ["git status", shell("git status"), 0.75],
  ["npm test", shell("npm test"), 0.75],
  ["a command that needs the parser", shell('npm test -- --grep "totals" > out.log')],
  ["an edit", edit, 0.8],
];

/** An everyday call gets no answer at all. One that does has not taken the path that is to be timed. */
const isQuiet = ({ all }) => !/Gatehouse|deny|block|"ask"/.test(all);

function runsFor(home, client, payloads) {
  return payloads.flatMap((payload) =>
    startedFor(home, client, payload).map(({ program, handler }) => ({
      name: program.name + (handler.command.includes("--listen") ? " --listen" : ""),
      argv: [client.settings.shell, "-c", handler.command],
      input: JSON.stringify(payload),
      env: home.env,
      code: 0,
      isExpected: isQuiet,
    }))
  );
}

function payloadsOf(client, call, cwd) {
  const fields = { session_id: "s", cwd, ...call(client, cwd) };
  return [
    { ...fields, hook_event_name: client.events.pre_tool },
    { ...fields, hook_event_name: client.events.post_tool, tool_response: "Done" },
  ];
}

/** The summed milliseconds of each list of runs. All the runs take turns. */
async function sums(home, lists) {
  const ms = await interleaved(home, { ...lists.flat() }, ROUNDS);
  let at = 0;
  return lists.map((runs) => runs.reduce((sum) => sum + ms[at++], 0));
}

function rivalFor(call, cwd) {
  return {
    argv: ["sh", "-c", '"$0" hook --coding-cli', `${NPM_BIN}/cc-safety-net`],
    input: JSON.stringify(payloadsOf(CLIENTS[0], call, cwd)[0]),
    env: { PATH: clientPath() },
    code: 0,
    isExpected: isQuiet,
  };
}

async function benchCall(home, cwd, [label, call, atMost]) {
  const lists = CLIENTS.map((client) => runsFor(home, client, payloadsOf(client, call, cwd)));
  if (lists.some(({ length }) => length === 0)) throw new Error(`Some client starts nothing for ${label}`);
  const [theirs, forSame, ...ours] = await sums(home, [
    [rivalFor(call === edit ? CALLS[0][1] : call, cwd)],
    [rivalFor(call, cwd)],
    ...lists,
  ]);
  print(
    call === edit
      ? `${label}, beside cc-safety-net on ${CALLS[0][0]} (on the edit itself: ${forSame.toFixed(1)} ms)`
      : `${label}, beside cc-safety-net on the same command`,
  );
  CLIENTS.forEach(({ title, settings }, index) => {
    const names = lists[index].map(({ name }) => name);
    // Without conditions a third program has to start, and the docs own up to that.
    const knownAt = names.length > 2 && !settings.conditions ? atMost * 2 : undefined;
    compare(title, ours[index], theirs, { atMost, knownAt, note: names.join(", ") });
  });
}

async function benchReply(home, cwd) {
  using old = new Home();
  const [client] = CLIENTS;
  const root = await releaseInto(old, RELEASE);
  await old.succeed(["setup", "--yes", "--form", FORM, "--client", client.name, ...HOOKS], { root });
  const [now, then] = await sums(
    home,
    [home, old].map((where) =>
      runsFor(where, client, [{
        hook_event_name: client.events.stop,
        session_id: "s",
        cwd,
        last_assistant_message: REPLY,
        transcript_path: where.write(
          ".claude/projects/p/s.jsonl",
          fixture("payloads/claude/transcript.jsonl"),
        ),
      }])
    ),
  );
  print(`a reply, beside release ${RELEASE}`);
  compare(client.title, now, then, { atMost: 1 });
}

export async function benchCalls() {
  using home = new Home();
  using provider = new StandIn({ keeps: false });
  provider.answer = catchesSample;
  await Repo.create(home, "site");
  home.mkdir("acme");
  await home.setup([
    ...["--yes", "--workspace", "~/acme=dana@acme.example", "--site", "~/site", "--confirm", "principal"],
    ...["--provider", provider.url, ...HOOKS, ...CLIENTS.flatMap(({ name }) => ["--client", name])],
  ]);
  // Outside the test's home, whose name has "gatehouse" in it: that word makes a guard read a command in full.
  const project = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "project-" }));
  try {
    const { dir: cwd } = await Repo.create(home, `${project}/app`);
    Deno.mkdirSync(`${cwd}/src`);
    Deno.writeTextFileSync(`${cwd}/src/totals.ts`, "export const total = Math.floor(sum);\n");
    for (const call of CALLS) await benchCall(home, cwd, call);
    await benchReply(home, cwd);
  } finally {
    Deno.removeSync(project, { recursive: true });
  }
}
