import assert from "node:assert/strict";
import { windowsOf } from "../../../screening/pipeline/windows.ts";
import { seeded } from "../../support/random.ts";

Deno.test("windows cover every character, overlap, and never split a pair", () => {
  const { below, pick } = seeded(4);
  for (let round = 0; round < 300; round++) {
    const text = Array.from(
      { length: 1 + below(400) },
      (_, n) => pick([String.fromCodePoint(0x4e00 + n), String.fromCodePoint(0x20000 + n)]),
    ).join("");
    const size = 16 + below(80);
    let covered = 0;
    for (const window of windowsOf(text, size)) {
      const start = text.indexOf(window);
      assert.ok(
        window.isWellFormed() && window.length <= size && (start === 0 || covered - start >= size >> 2),
      );
      covered = start + window.length;
    }
    assert.equal(covered, text.length);
  }
});
