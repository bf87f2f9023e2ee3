import assert from "node:assert/strict";
import { markupOf } from "../../../../hooks/lib/text/markdown.ts";

const filled = (unit) => unit.repeat(199_000 / unit.length);
const codeIn = (text) => markupOf(text).code.map(([from, to]) => text.slice(from, to));

Deno.test("markup after text that the parser would take minutes over is still found", () => {
  for (
    const text of [
      ...["[a](", "![a](", "[a](b)", "*a", "<!--", "- ", "> "].map(filled),
      `a${filled(" ")}b`,
      `[a]: b "\n${filled("     a\n")}`,
      `> *a\n${filled("> a\n")}> b*`,
    ]
  ) assert.deepEqual(codeIn(`${text}\n\nSee \`a.md\`.`), ["`a.md`"], text.slice(0, 20));
});

Deno.test("a long paragraph or table is cut between its code spans", () => {
  const spans = Array.from({ length: 1000 }, (_, n) => `\`a${n}.md\``);
  assert.deepEqual(codeIn(spans.join(", ")), spans);
  assert.deepEqual(codeIn(spans.map((span) => `*See* ${span}`).join("\n")), spans);
  assert.deepEqual(codeIn(`a|b\n-|-\n${spans.map((span) => `a|${span}`).join("\n")}`), spans);
});
