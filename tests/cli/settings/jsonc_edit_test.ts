import assert from "node:assert/strict";
import { valueIn } from "../../../cli/settings/document.ts";
import { removeValue, setValue } from "../../../cli/settings/jsonc_edit.ts";
import { seeded } from "../../support/random.ts";

/** JSON with comments, commas and spacing wherever they may go. */
function untidy(random, value, comments) {
  const gap = () =>
    random.pick([
      () => "",
      () => " ",
      () => "\n  ",
      () => ` /* c${comments.push(comments.length) - 1}, ] */`,
      () => ` // c${comments.push(comments.length) - 1}, }\n`,
    ])();
  if (typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const members = Object.entries(value).map(([key, item]) =>
    gap() + (isList ? "" : `"${key}": `) + untidy(random, item, comments) + gap()
  );
  const tail = members.length > 0 && random.chance(30) ? "," : "";
  return `${isList ? "[" : "{"}${members.join(",")}${tail}${gap()}${isList ? "]" : "}"}`;
}

Deno.test("an edit changes the one value, and every comment survives", () => {
  const random = seeded(1);
  for (let round = 0; round < 2000; round++) {
    const list = Array.from({ length: random.below(4) }, (_, index) => index);
    const comments = [];
    const text = untidy(random, { before: "//", list, after: {} }, comments);
    const at = random.below(list.length);
    const edits = [
      [setValue(text, ["list", Infinity], { a: [1] }), { list: [...list, { a: [1] }] }],
      [setValue(text, ["after", "x", 0], 1), { after: { x: [1] } }],
      [removeValue(setValue(text, ["new"], [1]), ["new"]), {}],
      ...(list.length > 0 ? [[removeValue(text, ["list", at]), { list: list.toSpliced(at, 1) }]] : []),
    ];
    for (const [edited, changed] of edits) {
      assert.doesNotThrow(() => valueIn(edited), `${text}\nbecame\n${edited}`);
      assert.deepEqual(
        valueIn(edited),
        { before: "//", list, after: {}, ...changed },
        `${text}\nbecame\n${edited}`,
      );
      for (const number of comments) assert.ok(edited.includes(`c${number},`), `${text}\nbecame\n${edited}`);
    }
  }
});
