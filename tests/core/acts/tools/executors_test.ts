import assert from "node:assert/strict";
import { actsInText } from "../../../../core/acts/in_text.ts";
import { readToolCall } from "../../../../core/clients/decode.ts";
import { bareHost } from "../../../../core/lib/host.ts";

const actsOf = (kind, tool_input) =>
  actsInText(
    readToolCall({ tool_name: "mcp__hub__call_tool", tool_input, cwd: "/home/dana/app" }),
    bareHost("/home/dana"),
  ).filter((act) => act.kind === kind);

Deno.test("a tool that another runs gives the acts that it would give by itself", () => {
  const merge = (pullNumber) => ({ owner: "dana", repo: "site", pullNumber });
  for (
    const named of [{ name: "github.merge_pull_request" }, { server: "github", tool: "merge_pull_request" }]
  ) {
    assert.equal(actsOf("forge", { ...named, arguments: merge(1) }).length, 1);
  }
  const calls = [1, 2].map((number) => ({ name: "merge_pull_request", arguments: merge(number) }));
  assert.equal(actsOf("forge", { calls }).length, 2);

  const [push] = actsOf("push", {
    name: "execute_command",
    arguments: { command: "git push", cwd: "~/site" },
  });
  assert.equal(push.folder.text, "/home/dana/site");
  const [write] = actsOf("write", { name: "write_file", arguments: { path: "~/notes.md", content: "Hi" } });
  assert.equal(write.targets[0].real, "/home/dana/notes.md");
  assert.deepEqual(actsOf("push", { name: "search_notes", arguments: { command: "git push" } }), []);
});
