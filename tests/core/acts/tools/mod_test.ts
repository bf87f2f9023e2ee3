import assert from "node:assert/strict";
import { ofKind } from "../../../../core/acts/lib/act.ts";
import { actsInText } from "../../../../core/acts/in_text.ts";
import { bareHost } from "../../../../core/lib/host.ts";
import { readToolCall } from "../../../../mod.ts";

const read = (kind, tool_name, tool_input = {}) =>
  ofKind(actsInText(readToolCall({ tool_name, tool_input, cwd: "/" }), bareHost("/home/dana")), kind);

Deno.test("a tool's send says what it goes through, to whom, and which account it claims", () => {
  const input = { to: "Sam <sam@b.example>", from: "desk@a.example", account: "dana@a.example" };
  const [send, ...others] = read("send", "mcp__mail__send_email", input);
  assert.deepEqual([send.medium, send.connector, send.recipients, send.senders, send.selections, others], [
    "mail",
    "mail",
    ["sam@b.example"],
    [{ source: "from", address: "desk@a.example" }],
    [{ source: "account", weight: "usual", value: "dana@a.example" }],
    [],
  ]);
  for (
    const [tool, media] of Object.entries({
      mcp__x__create_event: ["calendar"],
      mcp__x__share_file: ["sharing"],
      mcp__x__trash_thread: ["mailbox"],
      mcp__slack__post_message: ["message"],
      // It is mail if the owner binds that server.
      mcp__home__compose: ["message"],
      mcp__blog__get_post: [],
      SendMessage: [],
    })
  ) assert.deepEqual(read("send", tool).map(({ medium }) => medium), media, tool);
});

Deno.test("every call says which tool it uses, and whether that only reads", () => {
  for (
    const [tool, input, writes] of [
      ["mcp__git__list_issues", {}, false],
      ["mcp__git__create_issue", {}, true],
      ["mcp__git__frobnicate", {}, true],
      ["mcp__git__find_or_create_issue", {}, true],
      ["mcp__git__issues", { action: "list" }, false],
      ["mcp__git__issues", { action: "close" }, true],
      ["mcp__git__delete_issue", { mode: "check" }, true],
      ["Grep", {}, false],
      ["Write", {}, true],
    ]
  ) assert.deepEqual(read("tool", tool, input).map((act) => act.writes), [writes], tool);
  const acts = read("tool", "mcp__hub__execute", { calls: [{ tool: "list_mail" }, { tool: "send_mail" }] });
  assert.deepEqual(acts[0].readings, [{ server: "hub", name: "execute" }]);
  assert.deepEqual(acts.slice(1).map(({ inner, writes }) => [inner.names, writes]), [
    [["list_mail"], false],
    [["send_mail"], true],
  ]);
});
