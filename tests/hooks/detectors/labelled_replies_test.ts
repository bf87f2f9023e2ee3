import assert from "node:assert/strict";
import { cases } from "../../support/home.ts";
import { localWorlds } from "../local_world.ts";
import { stop } from "../world.ts";

const fresh = localWorlds("bare_filename_detector", "lazy_shortcut_detector");

const REASONS = {
  bare_filename_detector: /names files that the reader cannot open from it: \S/,
  lazy_shortcut_detector: /a corner was cut\.\n- "/,
};

Deno.test("every labelled reply gets its finding, or none", async () => {
  const world = fresh();
  assert.ok(cases("replies").length >= 30);
  for (const { id, hook, text, expect } of cases("replies")) {
    const answer = await world.ask(hook, stop(text));
    assert.equal(answer.decision, expect === "finding" ? "block" : undefined, id);
    assert.match(answer.text, expect === "finding" ? REASONS[hook] : /^$/, id);
  }
});
