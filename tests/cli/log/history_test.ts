import assert from "node:assert/strict";
import { planOf } from "../../../cli/build/plan.ts";
import { checkLog } from "../../../cli/doctor/log.ts";
import { PROGRAMS } from "../../../cli/lib/programs.ts";
import { lineOf, screenLines } from "../../../cli/log/display.ts";
import { doorRecords } from "../../../cli/log/door.ts";
import { history } from "../../../cli/log/history.ts";
import { guardHandler } from "../../../core/program/handler.ts";
import { ask, PASS } from "../../../core/verdict.ts";
import { SITES } from "../../guards/publish/world.ts";
import { Repo } from "../../support/git.ts";
import { WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertBlocked } from "../../support/verdicts.ts";
import { call, LoggingWorld, ROUTING } from "./world.ts";
import { installSkill } from "../../support/skills.ts";

const SECRET = "hunter2x9Qv7Lm";

Deno.test("every kind of block is logged with its cause, and with no secret or body that the call held", async () => {
  using world = new LoggingWorld();
  const { home } = world;
  const site = await Repo.create(home, "site");
  await site.commit({}, `Subject ${SECRET}`);
  home.write(SITES, { auto_deploy_repos: ["~/site"], confirm: "chat", gate_workers: true });
  const shell = (command) => call("Bash", { command }, site.dir);
  const skill = home.path(`.claude/skills/notes/a.md`);
  installSkill(home, "notes");
  home.write(skill, "Installed");
  const rows = [
    [ROUTING, "wrong_account", world.send({ from_email: "dana@home.example", body: SECRET })],
    [ROUTING, "failure", `{"tool_input": "${SECRET}`],
    ["publish-guard", "unapproved", shell("git push origin main")],
    [
      "publish-guard",
      "unapprovable",
      shell(`API_KEY=${SECRET} git push -f https://u:${SECRET}@host.example/a.git`),
    ],
    ["publish-guard", "unapprovable", shell(`git -c http.extraHeader='Authorization: ${SECRET}' push; ls`)],
    ["publish-guard", "unknown_target", shell(`git -C "$(find site)" push`)],
    ["publish-guard", "owner_only", shell(`wrangler deploy --token ${SECRET}`)],
    ["publish-guard", "unreadable_command", shell(`git push --token=${SECRET} '`)],
    ["publish-guard", "protected", shell(`echo ${SECRET} > ~/.synthesis/publish-guard/approvals/a`)],
    ["publish-guard", "limit", shell(`git -C /${"folder".repeat(800)} push`)],
    ["screening-hook", "held", call("mcp__mail__send_email", { body: `INJECT ${SECRET}` })],
    ["screening-hook", "held", {
      ...call("mcp__mail__read", { token: SECRET }),
      hook_event_name: "PostToolUse",
      tool_response: `INJECT ${SECRET}`,
    }],
    ["screening-hook", "protected", shell("screening-door release a")],
    ["installed-artifact-guard", "installed_copy", shell(`echo ${SECRET} > ${skill}`)],
    ["installed-skill-edit-guard", "installed_copy", call("Write", { file_path: skill, content: SECRET })],
    ["sub-agent-brief-scanner", "shortcut_in_brief", call("Task", { prompt: `${SECRET}: park it` })],
  ];
  for (const [name, cause, payload] of rows) {
    const before = world.history().length;
    await world.ask(name, payload);
    const text = home.read(world.logOf(name));
    const { event, client, tool, cause: logged } = JSON.parse(text.trim().split("\n").at(-1));
    const kind = name === "publish-guard" && cause === "protected" ? "question" : "block";
    assert.deepEqual([event, logged, client, tool], [kind, cause, "claude", payload.tool_name ?? null]);
    assert.ok(!text.includes(SECRET) && !text.includes("It says"), text);
    assert.equal(world.history().length, before + 1, `${cause} is shown once`);
    assert.equal(Deno.statSync(world.logOf(name)).mode & 0o777, 0o600);
  }
  const lines = world.history().map(lineOf).join("\n");
  assert.ok(!lines.includes(SECRET), lines);
  assert.match(
    lines,
    /claude {2}account-routing-guard {2}block {2}mcp__mail__send_email: not shown .*\(~\/acme\)/,
  );
  assert.match(lines, /sub_agent_brief_scanner {2}block {2}Task: the brief invites a shortcut: park it/);
});

Deno.test("the log has the answer that was given, and no allow or control", async () => {
  using world = new LoggingWorld();
  const log = world.logOf(ROUTING);
  await world.ask(ROUTING, world.send({ user_google_email: "dana@acme.example" }));
  assertBlocked(await world.ask(ROUTING, { ...world.send(), gatehouse_control: true }), "names no account");
  assert.throws(() => Deno.statSync(log), Deno.errors.NotFound);

  await world.ask(ROUTING, world.send({ gatehouse_control: true }));
  const verdict = { action: "ask", question: "May it?", reason: "No.", steps: [], cause: "protected" };
  const asking = {
    name: "asking",
    onFailure: "block",
    handler: () => guardHandler("asking", 5, () => verdict),
  };
  for (const args of [["--client=claude"], ["--client=muse"], [], ["--client=nobody"]]) {
    await askInProcess(asking, call("Bash", {}), { env: world.home.env, args, host: { log } });
  }
  assert.deepEqual(world.history().map(({ event, cause }) => `${event} ${cause}`), [
    "block wrong_account",
    "question protected",
    "block protected",
    "block protected",
    "block failure",
  ]);
});

Deno.test("a log that cannot be written changes no answer, and doctor names it", async () => {
  using world = new LoggingWorld();
  const { home } = world;
  const expected = await world.ask(ROUTING, world.send());
  assertBlocked(expected, "names no account");
  assert.deepEqual(checkLog(world.logOf(ROUTING)), []);
  await home.run(["mkfifo", "pipe"]);
  Deno.symlinkSync("/dev/full", home.path("full"));
  // macOS has no such device.
  const full = Deno.build.os === "linux" ? [home.path("full")] : [];
  for (const log of [home.path("pipe"), home.mkdir("folder"), ...full, `${home.path(WORKSPACES)}/x`]) {
    assert.deepEqual(await world.ask(ROUTING, world.send(), { host: { log } }), expected);
    assert.match(checkLog(log)[0].detail, /cannot be written, so decisions go unrecorded/);
  }
});

Deno.test("a full log rotates without waiting for a lock, and a torn line costs only itself", async () => {
  using world = new LoggingWorld();
  const log = world.home.write(world.logOf(ROUTING), `${"x".repeat(5_000_000)}\n{"version":1,"timest`);
  {
    using held = Deno.openSync(log);
    held.lockSync(true);
    await world.ask(ROUTING, world.send());
    // Closing is not enough while a child that another test is starting has a copy of the descriptor.
    held.unlockSync();
  }
  await world.ask(ROUTING, world.send());
  assert.ok(Deno.statSync(log).size < 1000);
  assert.deepEqual(world.history().map(({ cause }) => cause), ["wrong_account", "wrong_account"]);
});

Deno.test("only an installed program that can block is granted a log, and only its own", () => {
  using world = new LoggingWorld();
  const logsIn = (program, dir) =>
    planOf(program, world.host, world.home.path(dir)).flags.filter((flag) => flag.startsWith("--allow-write"))
      .flatMap((flag) => [...flag.matchAll(/\.gatehouse\/log([^,]*)/g)].map(([, rest]) => rest));
  for (const program of PROGRAMS) {
    const blocks = /guard$|^screening-hook$|brief|dispatcher/.test(program.name);
    const own = blocks ? [`/${program.name}.jsonl`, `/${program.name}.jsonl.1`] : [];
    assert.deepEqual(logsIn(program, ".gatehouse/bin"), own, program.name);
    assert.deepEqual(logsIn(program, "dist"), [], program.name);
  }
});

Deno.test("a record stays text at a terminal, and its reason moves down where it would not fit", () => {
  const record = { timestamp: "2030-01-31T09:00:00Z", event: "finding", program: "p", tool: "a\x1b[2J\nb" };
  const records = [{ ...record, why: "so", subject: "/home/dana/site" }];
  assert.match(
    screenLines(records, 80, "/home/dana")[0],
    /^[\d-]+ [\d:]+ {2}finding {3}p {2}a\\u001b\[2J\\u000ab {2}so \(~\/site\)$/,
  );
  assert.match(screenLines(records, 40, "/home/dana")[0], /b\n {4}so/);
  const [, ...below] = screenLines([{ ...record, why: "a long reason ".repeat(9) }], 40, "/")[0].split("\n");
  assert.ok(below.every(({ length }) => length <= 40));
  assert.equal(below.map((line) => line.trim()).join(" "), "a long reason ".repeat(9).trim());
});

Deno.test("a question has its call, its rule and the owner's yes, and sends and held items are in the timeline", async () => {
  using world = new LoggingWorld();
  const log = world.logOf(ROUTING);
  const finding = {
    what: "it",
    why: "So.",
    next: "wait.",
    cause: "irreversible",
    rule: "releases",
    scope: "/",
  };
  const verdicts = {
    Bash: ask([], { ...finding, text: "May it?", summary: "it" }),
    mcp__mail__send_email: { ...PASS, records: [{ event: "send", cause: "sent" }] },
  };
  const handler = { ...guardHandler("asking", 5, ({ tool }) => verdicts[tool]), hearsAnswers: true };
  const hook = (payload) =>
    askInProcess({ name: "asking", onFailure: "block", handler: () => handler }, payload, {
      env: world.home.env,
      args: ["--client=claude"],
      host: { log },
    });
  const publish = (tool_use_id) => ({ ...call("Bash", { command: "npm publish --otp 1" }), tool_use_id });
  await hook(publish("refused"));
  await hook(publish("approved"));
  await hook({ ...publish("approved"), hook_event_name: "PostToolUse", tool_response: {} });
  await hook(world.send({ to: "bo@acme.example", body: SECRET }));
  await world.ask("screening-hook", world.send({ body: `INJECT ${SECRET}` }));
  const records = history(world.host, doorRecords(world.host));
  assert.deepEqual(records.map(({ event, rule, answer }) => [event, rule, answer].join(" ").trim()), [
    ...["question releases", "question releases yes", "approval releases", "send", "held", "block"],
  ]);
  const lines = records.map(lineOf).join("\n");
  assert.match(lines, /Bash: it cannot be taken back; rule releases; you said yes: npm publish/);
  assert.match(lines, /send {2}mcp__mail__send_email: it was let through: to=bo@acme.example\n/);
  assert.ok(!lines.includes(SECRET), lines);
});
