import assert from "node:assert/strict";
import { readCall } from "../../../core/acts/read.ts";
import { wholeText } from "../../../core/consent/request.ts";
import { readRequests } from "../../../core/consent/store.ts";
import { answerRequest, requestNamed, waitingRequests } from "../../../core/consent/terminal.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { failure } from "../../../core/program/handler.ts";
import { ask, block, PASS, strictest } from "../../../core/verdict.ts";
import { later } from "../../support/clock.ts";
import { fixture, Home } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

const objection = (what) => ({ what, why: "Only the owner decides that.", next: "leave it." });
const asking = (rule, more) =>
  ask([], { ...objection(rule), rule, scope: "/", text: `Gatehouse: ${rule}?`, summary: rule, ...more });

/** A program with two rules that ask about every call, in a home with no repository. */
class Asker extends Home {
  verdicts = [asking("drop", { followUp: { guard: "one", details: {} } }), asking("send")];
  stages = [];
  answer = PASS;
  host = libraryHost(this.env);

  async send(client, name, fields, args = []) {
    const handler = () => ({
      deadlineSeconds: 5,
      hearsAnswers: true,
      wiredFor: () => "pre_tool",
      actsOf: (call, { host }) => readCall(call, host),
      decide: ({ kind }) =>
        kind === "pre_tool" ? { ...strictest(this.verdicts), lastCheck: this.lastCheck } : PASS,
      followUp: ({ stage }) => (this.stages.push(stage), this.answer),
      onError: (error) => failure("asker", error),
    });
    const recorded = JSON.parse(fixture(`payloads/${client}/${name}.json`));
    const payload = { ...recorded, session_id: "one", cwd: this.dir, tool_use_id: "call", ...fields };
    const program = { name: "asker", onFailure: "block", handler };
    const answer = await askInProcess(program, payload, {
      env: this.env,
      args: [`--client=${client}`, ...args],
    });
    const { systemMessage, hookSpecificOutput: output } = JSON.parse(answer.stdout || "{}");
    return { ...answer, shown: systemMessage ?? output?.permissionDecisionReason };
  }

  call(client, command = "dropdb shop", fields, args) {
    return this.send(client, "pre-shell", { tool_input: { command }, ...fields }, args);
  }

  unattended(command, fields, args = []) {
    return this.call("claude", command, fields, ["--unattended", ...args]);
  }

  async approveAtTerminal(command, isYes = true) {
    const [, id] = /as request (\w+)/.exec((await this.unattended(command)).stderr);
    return await answerRequest(requestNamed(id, this.host), isYes, this.host);
  }

  allow(rule, minutes = 60) {
    const [from, until] = [0, minutes].map((count) => new Date(Date.now() + count * 60_000));
    this.write(`.gatehouse/allowed/${rule}.json`, { version: 1, rule, from, until });
  }
}

Deno.test("one dialog covers both rules, and its yes lets no other call through", async () => {
  using home = new Asker();
  assert.equal(
    (await home.call("claude")).shown,
    "Gatehouse: one yes covers these 2 things.\n1. drop?\n2. send?",
  );
  await home.send("claude", "post-shell", { tool_use_id: "another" });
  assert.deepEqual(home.stages, ["asked"]);
  await Promise.all([1, 2].map(() => home.send("claude", "post-shell")));
  assert.deepEqual([home.stages, readRequests(home.host)[0].state], [["asked", "ran"], "spent"]);
  assert.ok((await home.call("claude")).shown);
});

Deno.test("one code covers both rules, for the call that was shown, in its session, once", async () => {
  using home = new Asker();
  assertBlocked(await home.call("codex"), "a code to type", "gatehouse review");
  const { shown } = await home.send("codex", "stop");
  assert.match(shown, /1. drop\?\n2. send\?\nIn: ".*"\nCommand: "dropdb shop"\nFor yes/);
  const prompt = /approve \w{6}$/.exec(shown)[0];
  assert.match((await home.send("codex", "prompt", { prompt })).shown, /approved drop, and send/);
  for (const other of [["dropdb other"], [undefined, { cwd: "/" }], [undefined, { session_id: "two" }]]) {
    assertBlocked(await home.call("codex", ...other), "a code to type");
  }
  assertAllowed(await home.call("codex"));
  assertBlocked(await home.call("codex"), "a code to type");
  assert.deepEqual(home.stages, ["spent"]);
});

Deno.test("a code's question does not repeat a command that it shows whole", async () => {
  using home = new Asker();
  home.verdicts = [asking("drop", { text: "Gatehouse: drop?\nIn ~/app:\n  dropdb shop" })];
  const cwd = home.mkdir("app");
  for (
    const [command, isRepeated] of [["dropdb shop", false], ["dropdb sho", true], ["dropdb shop; ls", true]]
  ) {
    await home.call("codex", command, { cwd });
    assert.equal((await home.send("codex", "stop")).shown.includes("Command:"), isRepeated, command);
  }
});

Deno.test("a request waits once for a week, whoever repeats it, and its yes lasts a day in any session", async () => {
  using home = new Asker();
  for (const session_id of ["one", "two"]) {
    assertBlocked(await home.unattended(undefined, { session_id }), "carry on with other work");
    await home.call("codex", undefined, { session_id });
  }
  const [request, ...others] = waitingRequests(home.host);
  assert.deepEqual(others, []);
  assert.match(wholeText(request, "/home/dana"), /Command: "dropdb shop"/);
  assert.throws(() => requestNamed("../x", home.host), /No request/);
  for (const [days, count] of [[6.9, 1], [7.1, 0]]) {
    using _clock = later(days * 24 * 60);
    assert.equal(waitingRequests(home.host).length, count);
  }
  await answerRequest(request, true, home.host);
  assert.deepEqual(waitingRequests(home.host), []);
  using _evening = later(23 * 60);
  assertAllowed(await home.call("codex", undefined, { session_id: "new" }));
  await assert.rejects(answerRequest(request, true, home.host), /No request/);
  await home.approveAtTerminal();
  using _late = later(25 * 60);
  assertBlocked(await home.unattended(), "gatehouse review");
});

Deno.test("a retry with other facts replaces its request, and no other call's", async () => {
  using home = new Asker();
  for (const client of ["codex", "claude"]) {
    for (const [command, digest] of [["one", "a"], ["two", "b"], ["one", "c"]]) {
      home.verdicts = [asking("drop", { digest })];
      await (client === "codex" ? home.call(client, command) : home.unattended(command));
    }
    assert.deepEqual(waitingRequests(home.host).map(({ questions }) => questions[0].digest).sort(), [
      "b",
      "c",
    ]);
  }
});

Deno.test("a yes to a tool call holds whatever the order of its arguments", async () => {
  using home = new Asker();
  const send = (tool_input) => home.unattended(undefined, { tool_name: "mcp__db__drop", tool_input });
  await send({ a: 1, b: { c: 2, d: 3 } });
  await answerRequest(waitingRequests(home.host)[0], true, home.host);
  assertAllowed(await send({ b: { d: 3, c: 2 }, a: 1 }));
});

Deno.test("after a no the agent is told so and nothing waits, until the owner takes it back", async () => {
  using home = new Asker();
  const no = await home.approveAtTerminal(undefined, false);
  ["drop", "send"].forEach((rule) => home.allow(rule));
  assertBlocked(await home.unattended(undefined, { session_id: "two" }), "they said no");
  assertBlocked(await home.call("codex"), "they said no");
  assert.deepEqual([waitingRequests(home.host), (await home.send("codex", "stop")).shown], [[], undefined]);
  await answerRequest(requestNamed(no.id, home.host), true, home.host);
  assertAllowed(await home.unattended());
});

Deno.test("a yes in a dialog ends the wait of the same call", async () => {
  using home = new Asker();
  await home.unattended();
  await home.call("claude");
  assert.equal(waitingRequests(home.host).length, 1);
  await home.send("claude", "post-shell");
  assert.deepEqual(waitingRequests(home.host), []);
});

Deno.test("a standing yes answers its own rule alone, tells its guard, and runs out", async () => {
  using home = new Asker();
  home.allow("drop");
  assert.equal((await home.call("claude")).shown, "Gatehouse: send?");
  assertBlocked(await home.unattended(), "blocked send");
  assert.deepEqual(home.stages, ["asked"]);
  home.allow("send");
  for (const client of ["claude", "codex"]) assertAllowed(await home.call(client));
  assert.deepEqual([home.stages, waitingRequests(home.host)], [["asked", "spent", "spent"], []]);
  home.lastCheck = () => Promise.resolve(block([], objection("the send")));
  assertBlocked(await home.unattended(), "the send");
  using _clock = later(61);
  assertBlocked(await home.unattended(), "gatehouse review");
});

Deno.test("no standing yes waives a block, covers Gatehouse itself, or lasts over a day", async () => {
  using home = new Asker();
  for (
    const [rule, minutes] of [["protected"], ["agent-approval"], ["project-rules"], ["drop", 24 * 60 + 1]]
  ) {
    home.allow(rule, minutes);
    home.verdicts = [asking(rule)];
    assertBlocked(await home.unattended(), "gatehouse review");
  }
  home.allow("drop");
  home.verdicts.push(block([], objection("the date")));
  assertBlocked(await home.unattended(), "the date");
});

Deno.test("while any rule blocks, nothing is asked and no yes is spent", async () => {
  using home = new Asker();
  await home.approveAtTerminal();
  home.verdicts.push(block([], objection("the third")));
  for (const client of ["claude", "codex"]) assertBlocked(await home.call(client), "the third");
  assert.deepEqual([home.stages, readRequests(home.host).map(({ state }) => state)], [[], ["granted"]]);
  home.answer = home.verdicts.pop();
  assertBlocked(await home.unattended(), "the third");
  home.answer = PASS;
  assertAllowed(await home.unattended());
});

Deno.test("of sessions that race for a yes one wins, and two entries for one call share it", async () => {
  using home = new Asker();
  await home.approveAtTerminal();
  const sessions = Array.from({ length: 16 }, (_, index) => ({ session_id: `s${index}` }));
  const answers = await Promise.all(sessions.map((fields) => home.unattended(undefined, fields)));
  const [winner, ...others] = sessions.filter((_, index) => answers[index].code === 0);
  assert.deepEqual(others, []);
  assertAllowed(await home.unattended(undefined, winner, ["--entry=2"]));
  assertBlocked(await home.unattended(undefined, winner, ["--entry=2"]), "gatehouse review");
});

Deno.test("with a store that cannot be used, a rule that keeps no records still asks or blocks", async () => {
  using home = new Asker();
  home.write(".gatehouse/requests", "not a folder");
  assertBlocked(await home.call("claude"), "could not check it");
  home.verdicts = [asking("send")];
  assert.equal((await home.call("claude")).shown, "Gatehouse: send?");
  assertBlocked(await home.unattended(), "Next: leave it.");
});

Deno.test("no secret on a command line is shown or stored, and a yes is still for that secret alone", async () => {
  using home = new Asker();
  const command = (password) => `${"x".repeat(965)}; psql postgres://dana:${password}@db.example`;
  home.verdicts = [
    asking("drop", {
      text: "Gatehouse: run mysql -phunter2 shop?",
      summary: "TOKEN=hunter2",
      scope: "TOKEN=hunter2",
    }),
  ];
  assert.equal(
    (await home.call("claude", command("hunter2"))).shown,
    "Gatehouse: run mysql -p[secret] shop?",
  );
  await home.approveAtTerminal(command("hunter2-and-more"));
  await home.unattended("psql postgres://dana:hunter2@db.example");
  const stored = JSON.stringify(readRequests(home.host));
  assert.ok(stored.includes("dana:[secret]@") && !stored.includes("hunter2"), stored);
  assertBlocked(await home.unattended(command("another")), "gatehouse review");
  assertAllowed(await home.unattended(command("hunter2-and-more")));
});

Deno.test("a call that waits for a yes has its last check only when it could run, and a stop there keeps the yes", async () => {
  using home = new Asker();
  let [checks, found] = [0, block([], objection("the send"))];
  home.lastCheck = () => (checks++, Promise.resolve(found));
  await home.approveAtTerminal();
  assert.equal(checks, 0);
  assertBlocked(await home.unattended(), "the send");
  assertBlocked(await home.call("claude", "another"), "the send");
  assert.deepEqual([checks, home.stages], [2, []]);
  found = asking("something new");
  assertBlocked(await home.unattended(), "something new");
  found = asking("send");
  assertAllowed(await home.unattended());
  assert.deepEqual([checks, home.stages], [4, ["spent"]]);
});
