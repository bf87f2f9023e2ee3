import assert from "node:assert/strict";
import { settingsText } from "../../../../cli/settings/plugin.ts";
import { clientNamed } from "../../../../core/clients/mod.ts";
import { HISTORY_WANTED, HistoryWanted } from "../../../../core/lib/errors.ts";
import { bareHost } from "../../../../core/lib/host.ts";
import { History } from "../../../../core/transcripts/history.ts";
import { sessionOf } from "../../../../core/transcripts/sessions.ts";
import { Home } from "../../../support/home.ts";

const opencode = clientNamed("opencode");
const EVENT = "tool.execute.before";

/** What the plugin throws at a shell call, when its one entry is this. */
async function refusal(entry, matcher = "^bash$") {
  using home = new Home();
  const hooks = { [EVENT]: [{ matcher, hooks: [{ timeout: 60, ...entry }] }] };
  const { Gatehouse } = await import(
    home.write("plugin.js", settingsText({ hooks }, opencode))
  );
  const plugin = await Gatehouse({ directory: home.dir });
  const call = plugin[EVENT]({ tool: "bash" }, { args: { command: "x".repeat(1e6) } });
  return await call.then(() => "", ({ message }) => message);
}

const options = { sanitizeOps: false, sanitizeResources: false };

Deno.test(
  "the plugin blocks when a guard is missing, crashes, babbles or hangs, and not when a hook does",
  options,
  async () => {
    const rubbish = ["{", "null", "[]", "7", '{"error":1}', '{"decision":"block"}'].map((text) =>
      `echo '${text}'`
    );
    const failures = ["/no/such/guard", "kill -9 $$", "exit 1", ...rubbish].map((command) => ({
      command,
    }));
    for (const entry of [...failures, { command: "sleep 600", timeout: 0.05 }]) {
      assert.match(await refusal({ ...entry, onFailure: "block" }), /failed to run[^]*doctor/, entry.command);
      assert.equal(await refusal(entry), "", entry.command);
    }
  },
);

Deno.test(
  "the plugin passes on a program's own answer, for the tools that its entry matches",
  options,
  async () => {
    const blocks = { command: "echo 'Gatehouse blocked $& this' >&2; exit 2" };
    assert.equal(await refusal(blocks), "Gatehouse blocked $& this");
    assert.equal(await refusal(blocks, "^edit$"), "");
    assert.equal(await refusal({ command: "true", onFailure: "block" }), "");
  },
);

const user = (...parts) => ({ info: { role: "user", time: { created: 1 } }, parts });
const text = (text, more) => ({ type: "text", text, ...more });
const used = (callID, tool, state, start = 2) => ({
  info: { role: "assistant", time: { created: start } },
  parts: [text("A reply"), { type: "tool", callID, tool, state: { input: {}, time: { start }, ...state } }],
});

/** The payloads that a guard gets for a call in a sub-agent, if it asks for history or not. */
async function payloadsFor(messages, wants = true) {
  using home = new Home();
  const reads = [];
  const sessions = { root: { id: "root", directory: "/app" }, sub: { id: "sub", parentID: "root" } };
  const session = {
    get: ({ path }) => (reads.push(path.id), { data: sessions[path.id] }),
    children: ({ path }) => ({ data: path.id === "root" ? [sessions.sub] : [] }),
    messages: ({ path }) => ({ data: messages[path.id] }),
  };
  const log = home.write("payloads", "");
  const asks = `if [ $(wc -l <'${log}') -eq 1 ]; then echo "${HISTORY_WANTED}" >&2; exit 2; fi`;
  const command = `{ cat; echo; } >>'${log}'; ${wants ? asks : ""}`;
  const hooks = { [EVENT]: [{ hooks: [{ timeout: 60, command, onFailure: "block" }] }] };
  const { Gatehouse } = await import(home.write("plugin.js", settingsText({ hooks }, opencode)));
  const plugin = await Gatehouse({ client: { session }, directory: home.dir });
  await plugin[EVENT]({ tool: "mail_send", sessionID: "sub" }, { args: {} });
  return { reads, payloads: home.read("payloads").trim().split("\n").map((line) => JSON.parse(line)) };
}

const historyIn = async (payload) =>
  await History.of(await sessionOf(payload, opencode, bareHost("/nowhere")));

Deno.test(
  "the plugin sends history only on request, and only the owner's words are prompts",
  options,
  async () => {
    const messages = {
      root: [
        user(text("Typed"), text("Attached", { synthetic: true })),
        user(text("Sent back", { metadata: { gatehouse: true } })),
        used("a", "mail_read", { status: "completed", output: "A mail" }),
        used("b", "bash", { status: "error", error: "Refused" }, 3),
      ],
      sub: [
        { ...user(text("A brief")), info: { role: "user", time: { created: 4 } } },
        used("c", "mail_send", { status: "running" }, 5),
      ],
    };
    const everyday = await payloadsFor(messages, false);
    assert.deepEqual([everyday.reads, everyday.payloads.length], [[], 1]);

    const { payloads: [first, second] } = await payloadsFor(messages);
    await assert.rejects(historyIn(first), HistoryWanted);
    const history = await historyIn(second);
    const shown = ({ kind, text, isOwners, call, of, hasFailed }) =>
      [kind, text ?? call.tool, isOwners && "by the owner", of?.call.tool, hasFailed && "failed"].filter(
        Boolean,
      ).join(" ");
    assert.deepEqual([...history.steps()].map(shown), [
      "prompt Typed by the owner",
      "result Attached",
      "prompt Sent back",
      "call mail_read",
      "result A mail mail_read",
      "call bash",
      "result Refused bash failed",
      "prompt A brief",
      "call mail_send",
    ]);
    assert.equal(history.damaged, 0);
    history.steps({ from: history.positions }).next();
    assert.ok(history.hasRestarted);
  },
);

Deno.test(
  "history that the plugin cannot get is empty, and a long one keeps its prompts",
  options,
  async () => {
    assert.deepEqual((await payloadsFor({})).payloads[1].history, []);
    const big = (id, start) => used(id, "read", { status: "completed", output: id.repeat(7e6) }, start);
    const { payloads } = await payloadsFor({
      root: [user(text("Typed")), big("a", 2), big("b", 3)],
      sub: [],
    });
    const history = await historyIn(payloads[1]);
    assert.deepEqual([...history.steps()].flatMap(({ text }) => text?.[0] ?? []), ["T", "b"]);
    assert.equal(history.damaged, 1);
  },
);
