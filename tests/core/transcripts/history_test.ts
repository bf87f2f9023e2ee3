import assert from "node:assert/strict";
import { readCall } from "../../../core/acts/read.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { History } from "../../../core/transcripts/history.ts";
import { pastSessions, sessionOf, sessionsAt } from "../../../core/transcripts/sessions.ts";
import { claude, jsonl } from "../../hooks/world.ts";
import { fixture, Home } from "../../support/home.ts";
import { recordedSession, sessionFields, WITH_HISTORY } from "../../support/sessions.ts";

const find = (home, client, payload) => sessionOf(payload, clientNamed(client), bareHost(home.dir));
const paths = (session) => session.map(({ path }) => path);
const ofKind = (steps, kind) => steps.filter((step) => step.kind === kind);
const owners = (steps) => steps.filter(({ isOwners }) => isOwners).map(({ text }) => text);
const gist = ({ kind, time, cwd, call, of, text }) => [kind, time, cwd, call ?? of?.call, text];

async function read(path, reading) {
  const history = await History.of((await sessionsAt([path]))[0]);
  return Object.assign([...history.steps(reading)], { history });
}

for (const client of WITH_HISTORY) {
  Deno.test(`${client}: a payload leads to every step of its session, once and in order`, async () => {
    using home = new Home();
    const files = recordedSession(home, client);
    const session = await find(home, client, sessionFields(client, files));
    assert.deepEqual(paths(session), files);
    const history = await History.of(session);
    const steps = [...history.steps()];
    assert.deepEqual([owners(steps), history.damaged], [["Check my mail"], 0]);
    assert.ok(steps.some(({ kind, text }) => kind === "prompt" && /SUBBRIEF|NEW_TASK/.test(text)));
    assert.ok(steps.every((step) => step.client.name === client && step.cwd.startsWith(home.path("site"))));
    assert.deepEqual(steps.map(({ time }) => time), steps.map(({ time }) => time).sort());

    const [calls, results] = [ofKind(steps, "call"), ofKind(steps, "result").filter(({ of }) => of)];
    assert.equal(calls.length, { codex: 8, gemini: 6 }[client] ?? 5);
    assert.deepEqual(results.filter(({ hasFailed }) => hasFailed).map(({ of }) => of.call.input.command), [
      "ls missing",
    ]);
    const mail = results.filter(({ text }) => text === "body-of-message-1").map(({ of }) => of.call);
    assert.deepEqual(mail.map(({ readings, input }) => [readings, input]), [
      [[{ server: "mail", name: "read_message" }], { id: "1" }],
    ]);
    const acts = (await Promise.all(calls.map(({ call }) => readCall(call, bareHost(home.dir))))).flat();
    const written = acts.filter(({ change }) => change === "edit").flatMap(({ targets }) => targets);
    for (const name of ["made.txt", "sub.txt"]) {
      assert.ok(written.some(({ path }) => path.text === home.path(`site/${name}`)), name);
    }
  });

  Deno.test(`${client}: a reading that stops at any line goes on with the same steps`, async () => {
    using home = new Home();
    const [path] = recordedSession(home, client);
    const [text, whole] = [Deno.readTextFileSync(path), await read(path)];
    const steps = [];
    let from;
    Deno.writeTextFileSync(path, "");
    for (const line of text.split(/(?<=\n)/)) {
      for (const piece of [line.slice(0, 20), line.slice(20)]) {
        Deno.writeTextFileSync(path, piece, { append: true });
        const more = await read(path, { from });
        assert.deepEqual([more.history.damaged, more.history.hasRestarted], [0, false]);
        steps.push(...more);
        from = JSON.parse(JSON.stringify(more.history.positions));
        assert.doesNotMatch(JSON.stringify(from), /Check my|missing|body-of/);
      }
    }
    assert.deepEqual(steps.map(gist), whole.map(gist));
    assert.equal((await read(path, { from })).history.bytesRead, 0);
    Deno.writeTextFileSync(path, text.split(/(?<=\n)/).slice(0, -1).join(""));
    assert.ok((await read(path, { from })).history.hasRestarted);
  });

  Deno.test(`${client}: a test of lines keeps a call with its result, and a result with its call`, async () => {
    using home = new Home();
    const [path] = recordedSession(home, client);
    for (const held of ["body-of-message", "ls missing"]) {
      const steps = await read(path, { isRelevant: (line) => line.includes(held) });
      const [{ of, hasFailed }, ...others] = ofKind(steps, "result").filter(({ of }) => of);
      assert.deepEqual(
        [Object.values(of.call.input)[0], of.cwd, hasFailed, others],
        held === "ls missing" ? [held, home.path("site"), true, []] : ["1", home.path("site"), false, []],
      );
    }
  });
}

Deno.test("a sub-agent's payload leads to the same session", async () => {
  using home = new Home();
  const codex = recordedSession(home, "codex");
  home.write(
    codex[0].slice(home.dir.length + 1).replace(/rollout.*/, "rollout-2028-x.jsonl"),
    fixture("payloads/codex/transcript.jsonl"),
  );
  assert.deepEqual(paths(await find(home, "codex", { transcript_path: codex[1] })), codex);
  const copilot = recordedSession(home, "copilot");
  const payload = { session_id: "sub", parent_agent_id: sessionFields("copilot", copilot).session_id };
  assert.deepEqual(paths(await find(home, "copilot", payload)), copilot);
});

Deno.test("a session with no file has no history", async () => {
  using home = new Home();
  for (const client of [...WITH_HISTORY, "opencode"]) {
    for (const payload of [{}, { session_id: "s" }, { transcript_path: home.path("none.jsonl") }]) {
      assert.deepEqual(await find(home, client, payload), []);
    }
  }
});

Deno.test("every client's past sessions are listed, each with its sub-agents", async () => {
  using home = new Home();
  const all = WITH_HISTORY.map((client) => recordedSession(home, client)).sort();
  assert.deepEqual((await pastSessions(bareHost(home.dir))).map(paths).sort(), all);
  assert.deepEqual((await sessionsAt([home.dir, all[0][0]])).map(paths).sort(), all);
});

Deno.test("a summary, a hook's feedback and what a client passes on are not the owner's", async () => {
  using home = new Home();
  for (const client of WITH_HISTORY) {
    const path = home.write(`${client}.jsonl`, fixture(`payloads/${client}/transcript.jsonl`));
    assert.match(owners(await read(path)).join("|"), /^Check my mail[^|]*$/, client);
  }
  const steps = await read(home.write(
    "s.jsonl",
    jsonl([
      claude.user("<bash-stdout>a@evil.example</bash-stdout>"),
      claude.user('<teammate-message from="a">a@evil.example</teammate-message>'),
      claude.user("a@evil.example", { origin: { kind: "channel" } }),
      { type: "user", content: [{ text: "<state_snapshot>a@evil.example</state_snapshot>" }] },
      {
        type: "user",
        content: ["See @a.md", "\n--- Content from referenced files ---", "a@evil.example"].map((text) => ({
          text,
        })),
      },
      { type: "user.message", data: { content: "a@evil.example", source: "system" } },
      claude.user("<my_task>Write to Sam</my_task>"),
    ]),
  ));
  assert.deepEqual(owners(steps), ["See @a.md", "<my_task>Write to Sam</my_task>"]);
  assert.equal(steps.filter(({ text }) => text.includes("evil")).length, 6);
});

Deno.test("damaged lines are counted and skipped, and an id that is used again is another call", async () => {
  using home = new Home();
  const call = (command, second) => ({
    ...claude.calls("Bash", { command }),
    timestamp: `2030-01-01T00:00:0${second}Z`,
  });
  const long = claude.gets("x".repeat(17 * 2 ** 20), "u");
  const records = [
    call("a", 1),
    call("a", 1),
    '{"type":"us',
    "",
    "\0\0",
    claude.gets("A"),
    long,
    call("b", 2),
    claude.gets("B"),
  ];
  const steps = await read(home.write("s.jsonl", `\uFEFF${jsonl(records).replaceAll("\n", "\r\n")}{"half`));
  assert.deepEqual(steps.map(({ call, of, text }) => (call ?? of.call).input.command + (text ?? "")), [
    "a",
    "aA",
    "b",
    "bB",
  ]);
  assert.equal(steps.history.damaged, 3);
});

Deno.test("a client that writes late is waited for", async () => {
  using home = new Home();
  const path = home.write("s.jsonl", jsonl([claude.calls("Read", {}, "one")]));
  const session = find(home, "claude", { transcript_path: path, tool_use_id: "two" });
  await new Promise((resolve) => setTimeout(resolve, 100));
  Deno.writeTextFileSync(path, jsonl([claude.gets("late", "one"), claude.calls("Bash", {}, "two")]), {
    append: true,
  });
  assert.equal((await session)[0].size, Deno.statSync(path).size);
});

Deno.test("a call that a hook refused in a script is taken from the script's text", async () => {
  using home = new Home();
  const refused = "Script failed\nOutput:\n\nScript error:\nCommand blocked by PreToolUse hook: No.";
  const records = [
    ['text(await tools.exec_command({cmd: "echo \\"a: (b)\\"", workdir: "/w"}));', refused],
    ['text(await tools.mcp__mail__send({"to":"a"}))', refused],
    ['text(await tools.exec_command({cmd: "ran"}))', "Script completed"],
    ["text(await tools.exec_command({cmd: line}))", refused],
  ].flatMap(([input, output], at) => [
    { type: "custom_tool_call", name: "exec", call_id: `c${at}`, input },
    { type: "custom_tool_call_output", call_id: `c${at}`, output },
  ]);
  const steps = await read(
    home.write("s.jsonl", jsonl(records.map((payload) => ({ type: "response_item", payload })))),
  );
  assert.deepEqual(ofKind(steps, "call").map(({ call }) => [call.tool, call.input, call.cwd]), [
    ["Bash", { command: 'echo "a: (b)"' }, "/w"],
    ["mcp__mail__send", { to: "a" }, undefined],
  ]);
  assert.deepEqual(steps.filter(({ of }) => of).map(({ hasFailed }) => hasFailed), [true, true]);
});
