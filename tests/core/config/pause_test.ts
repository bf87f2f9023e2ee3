import assert from "node:assert/strict";
import { pausedUntil, pauseOf } from "../../../core/config/pause.ts";
import { bareHost } from "../../../core/lib/host.ts";

const HOUR = 3_600_000;
const NOW = Date.parse("2030-01-31T09:00:00Z");
const at = (hours) => new Date(NOW + hours * HOUR).toISOString();
const span = (from, until) => ({ from: at(from), until: at(until) });

Deno.test("a pause holds for up to a day, and ends by itself", () => {
  assert.deepEqual(pauseOf(span(0, 24), NOW), { state: "active", until: at(24) });
  assert.equal(pauseOf(span(0, 24), NOW + 24 * HOUR - 1).state, "active");
  assert.equal(pauseOf(span(0, 24), NOW + 24 * HOUR).state, "over");
  assert.equal(
    pauseOf({ from: "2030-01-31T10:00+01:00", until: "2030-01-31T10:30+01:00" }, NOW).state,
    "active",
  );
});

Deno.test("a pause that is malformed or too long pauses nothing, however long one waits", () => {
  const malformed = [true, "30m", at(1), null, [], {}, { until: at(1) }, { from: NOW, until: NOW + HOUR }]
    .concat(["2030-01-31T10:00", "2030-01-31", "2030-13-45T10:00Z"].map((until) => ({ from: at(0), until })));
  for (const entry of malformed) assert.equal(pauseOf(entry, NOW).fault, "malformed");
  assert.equal(pauseOf(span(0, 25), NOW).fault, "late_end");
  assert.equal(pauseOf(span(-2, 23), NOW).fault, "too_long");
  assert.equal(pauseOf(span(1, 2), NOW).fault, "future_start");
  for (let hour = 0; hour < 80; hour++) {
    assert.notEqual(pauseOf(span(0, 72), NOW + hour * HOUR).state, "active");
  }
});

Deno.test("a pause lifts only the program that it names, and none for a control", () => {
  const [paused, host] = [{ one: span(0, 1) }, bareHost("/home/dana")];
  assert.equal(pausedUntil("one", paused, host, NOW), at(1));
  assert.equal(pausedUntil("other", paused, host, NOW), undefined);
  assert.equal(pausedUntil("one", paused, { ...host, ignoresPauses: true }, NOW), undefined);
});
