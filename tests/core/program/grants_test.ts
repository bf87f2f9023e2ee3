import assert from "node:assert/strict";
import { grantFlags } from "../../../core/program/grants.ts";

Deno.test("no grant can be bare, split or a wildcard", () => {
  assert.deepEqual(grantFlags({ read: [], net: [] }), ["--no-prompt"]);
  for (
    const grants of [
      { read: [""] },
      { read: ["/"] },
      { write: ["/a,/"] },
      { env: ["A*"] },
      { net: ["host"] },
      { run: ["git"] },
    ]
  ) {
    assert.throws(() => grantFlags(grants), /Cannot grant/);
  }
});
