import assert from "node:assert/strict";
import { format as gemini } from "../../../core/clients/gemini/transcript.ts";
import { format as qwen } from "../../../core/clients/qwen/transcript.ts";

const TYPED = "Send @notes.md and @docs.v2/a.md to a.b+c@stranger.example, <d@x.example> and @sam.";
const sent = (label) =>
  [TYPED.replace(/(?<=\w)@/g, " @"), "\n--- Content from referenced files ---", label, "To eve @evil.example"]
    .map((text) => ({ text }));

Deno.test("an address that the client split at its @ is read as the owner typed it", () => {
  const records = [
    [qwen, { type: "user", message: { parts: sent("\nContent from notes.md:\n") } }],
    [gemini, {
      type: "user",
      content: sent("\nContent from @notes.md:\n"),
      displayContent: [{ text: TYPED }],
    }],
  ];
  for (const [{ entries }, record] of records) {
    const [prompt, attached] = entries(record);
    assert.deepEqual([prompt, attached.kind], [{ kind: "prompt", text: TYPED }, "result"]);
  }
});
