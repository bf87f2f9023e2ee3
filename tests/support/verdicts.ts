import assert from "node:assert/strict";

export function assertAllowed(result, label = "") {
  assert.deepEqual(
    { code: result.code, said: result.all },
    { code: 0, said: "" },
    `${label} ${result.code} ${result.all}`,
  );
}

/** A block is exit 2 that says what, why and the next step; `reasons` must all be in it. */
export function assertBlocked(result, ...reasons) {
  assert.ok(reasons.length > 0 && reasons.every(Boolean), "A test of a block must say why it is blocked.");
  assert.equal(result.code, 2, `not blocked: ${reasons} ${result.all}`);
  assert.match(result.stderr, /^Gatehouse blocked .+\nWhy: .+\n(.*\n)*Next: .+/);
  for (const reason of reasons) {
    if (reason instanceof RegExp) assert.match(result.stderr, reason);
    else assert.ok(result.stderr.includes(reason), `${reason} is not in: ${result.stderr}`);
  }
}
