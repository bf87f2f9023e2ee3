import assert from "node:assert/strict";
import { localWorlds } from "../local_world.ts";
import { claude, jsonl, stop, TRANSCRIPTS } from "../world.ts";

const KEY = "quote_provenance_checker";
const fresh = localWorlds(KEY);
const [ID, LINK] = ["1712345678.123456", "https://a.example/archives/C1/p1712345678123456"];
const { user, says, calls, gets } = claude;
const write = (content = ID, file_path = "/w/daily-plans/today.md") => calls("Write", { file_path, content });

const fails = (content) => user([{ type: "tool_result", tool_use_id: "t", content, is_error: true }]);
const attached = (attachment) => ({ type: "attachment", attachment });

function check(world, records, client = "claude", session_id = crypto.randomUUID()) {
  const transcript_path = world.home.write(
    TRANSCRIPTS[client],
    typeof records === "string" ? records : jsonl(records),
  );
  return world.says(KEY, stop("Done.", { transcript_path, session_id, cwd: "/w" }), client);
}

Deno.test("only an earlier prompt, result or replaced text is a source", async () => {
  const world = fresh();
  const notes = "/w/projects/a/CONTEXT.md";
  for (
    const [isReported, ...records] of [
      [true, write()],
      [true, write(LINK)],
      [true, says(ID), write()],
      [true, write(), gets(ID)],
      [true, user(ID, { isMeta: true }), user(ID, { isCompactSummary: true }), write()],
      [true, write(ID, "/tmp/scratch"), calls("Read", {}), gets(ID), write()],
      [true, calls("Bash", { command: `echo ${ID}` }), gets(ID), write()],
      [
        true,
        "{broken",
        "null",
        calls("MultiEdit", { file_path: notes, edits: [{ old_string: "", new_string: ID }] }),
      ],
      [true, calls("NotebookEdit", { notebook_path: "transcripts/slack/a/b.ipynb", new_source: ID })],
      [false, user(`See ${LINK}`), write()],
      [false, gets([{ type: "text", text: `ts: ${ID}` }]), write(LINK)],
      [false, calls("Edit", { file_path: notes, old_string: `${ID} a`, new_string: `${ID} b` }), write()],
      [false, write(ID, "/tmp/scratch"), calls("mcp__slack__search", {}, "s"), gets(ID, "s"), write()],
      [false, write(ID, "/w/projects/a/b/CONTEXT.md"), write(ID, "/w/my-daily-plans/a.md")],
      [false, write(`1${ID} ${ID}7 1.${ID}`)],
      [true, write(`...${ID}`)],
      [true, user(`<system-reminder>${ID}</system-reminder>Go on.`), write()],
      [false, user(`<system-reminder>A note</system-reminder>\n${ID}`), write()],
      [false, attached({ type: "file", content: { file: { content: ID } } }), write()],
      [false, attached({ type: "queued_command", prompt: ID }), write()],
      [true, attached({ type: "hook_blocking_error", content: ID }), write()],
      [false, user(`<task-notification>${ID}</task-notification>`), write()],
      [false, calls("Grep", { pattern: ID }), gets(`a.json: "ts":"${ID}"`), write()],
      [false, calls("Bash", { command: `grep ${ID} a.json 2>/dev/null` }), gets(ID), write()],
      [true, write(ID, "/tmp/scratch"), calls("Grep", { pattern: ID }), gets(ID), write()],
      [
        false,
        write(ID, "/tmp/scratch"),
        calls("Bash", { command: "curl slack.com/api/a" }),
        gets(ID),
        write(),
      ],
      [true, calls("mcp__slack__get_thread", { ts: ID }), gets(`No message found for ts ${ID}`), write()],
      [true, calls("mcp__memory__create_entities", { a: ID }), gets(ID), write()],
      [true, write(ID, "/tmp/scratch"), calls("mcp__notes__read_note", {}), gets(ID), write()],
      [true, calls("Edit", { file_path: notes, old_string: ID, new_string: "" }), fails(`No ${ID}`), write()],
      [false, write(), fails("Refused.")],
      [false, write(ID, notes), calls("Edit", { file_path: notes, old_string: ID, new_string: "" })],
    ]
  ) assert.equal((await check(world, records)).includes(ID), isReported, JSON.stringify(records));
  world.configure({ [KEY]: { paths: ["notes/**/*.txt"] } });
  assert.match(
    await check(world, [write(), write(ID, "/w/notes/a/b.txt")]),
    /^.*\n- \/w\/notes\/a\/b\.txt.*\n[^-]/,
  );
});

Deno.test("Codex's patches, in code mode too, and Gemini's edits are audited", async () => {
  const world = fresh();
  const item = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });
  const response = (payload) => ({ type: "response_item", payload });
  const patch = (line) =>
    `*** Begin Patch\n*** Update File: a.md\n*** Move to: daily-plans/a.md\n@@\n${line}\n+${ID}\n*** End Patch`;
  const change = item({
    type: "FileChange",
    status: "completed",
    changes: { "/w/daily-plans/a.md": { type: "add", content: ID } },
  });
  const edit = {
    type: "gemini",
    content: "",
    toolCalls: [{
      id: "1",
      name: "replace",
      args: { file_path: "daily-plans/a.md", old_string: "x", new_string: ID },
    }],
  };
  for (
    const [count, client, ...records] of [
      [1, "codex", response({ type: "custom_tool_call", name: "apply_patch", input: patch("-x") }), change],
      [
        1,
        "codex",
        response({
          type: "function_call",
          name: "functions.apply_patch",
          arguments: JSON.stringify({ patch: patch("-x") }),
        }),
      ],
      [0, "codex", response({ type: "custom_tool_call", name: "apply_patch", input: patch(` ${ID}`) })],
      [0, "codex", response({ type: "function_call_output", output: ID }), change],
      [
        0,
        "codex",
        item({ type: "McpToolCall", server: "slack", tool: "read", status: "completed", result: { ts: ID } }),
        change,
      ],
      [
        1,
        "codex",
        response({ type: "message", role: "user", content: [{ text: `<hook_prompt>${ID}</hook_prompt>` }] }),
        change,
      ],
      [1, "gemini", edit, edit],
      [0, "gemini", {
        type: "user",
        content: [{ functionResponse: { name: "read_file", response: { output: ID } } }],
      }, edit],
    ]
  ) assert.equal((await check(world, records, client)).split(ID).length - 1, count, JSON.stringify(records));
});

Deno.test("a session is read on from where it stopped, and each finding is reported once", async () => {
  const world = fresh();
  const turn = (text) => check(world, text, "claude", "s");
  const other = "1700000000.000001";
  let text = jsonl([gets(other), gets("x".repeat(17 * 2 ** 20))]) + jsonl([write()]).slice(0, 60);
  assert.equal(await turn(text), "");
  assert.match(await turn(text += jsonl([write()]).slice(60)), /today\.md: 1712345678\.123456\n/);
  assert.equal(await turn(text += jsonl([write(), gets(ID), write(other)])), "");
  assert.match(await turn(text += jsonl([write(ID, "/w/daily-plans/next.md")])), /next\.md/);
  // Replaced by a shorter one, in which the other id has no source.
  assert.match(await turn(jsonl([write(), write(other)])), /today\.md: 1700000000\.000001\n/);
  const { seen_ts_count, violations } = world.log(".claude/quote-provenance-log.jsonl")[0];
  assert.deepEqual([seen_ts_count, violations], [1, [{
    tool: "Write",
    file: "/w/daily-plans/today.md",
    fabricated_tses: [ID],
  }]]);
});
