import assert from "node:assert/strict";
import { valueIn } from "../../../cli/settings/document.ts";
import { withoutPauses, withPauses } from "../../../cli/settings/pause_edits.ts";

const [from, until] = ["2030-01-31T09:00:00Z", "2030-01-31T09:30:00Z"];
const NOW = Date.parse(from);

Deno.test("a pause and its end leave a config as it was", () => {
  const texts = [
    '{"a":1}',
    "{}\n",
    '{\n  // Mine\n  "a": 1 // Kept\n}\n',
    '{\r\n\t"a": [1,],\r\n\t/* Last */\r\n}\r\n',
    '{ "a": { "paused": 1 } }\n',
  ];
  for (const text of texts) {
    const paused = withPauses(text, ["x", "y"], from, until);
    assert.deepEqual(valueIn(paused), {
      ...valueIn(text),
      paused: { x: { from, until }, y: { from, until } },
    });
    const half = withoutPauses(paused, ["x"], ["x", "y"], NOW);
    assert.deepEqual(valueIn(half).paused, { y: { from, until } });
    assert.equal(withoutPauses(half, ["y"], ["x", "y"], NOW), text);
  }
});

Deno.test("an edit clears away whatever pauses nothing", () => {
  for (const paused of [true, [], { x: 1 }, { x: { from, until: from } }, { stranger: { from, until } }]) {
    assert.equal(withoutPauses(JSON.stringify({ a: 1, paused }), [], ["x"], NOW), '{"a":1}');
  }
});
