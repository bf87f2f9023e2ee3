import assert from "node:assert/strict";
import { findProgram, PROGRAMS } from "../../../cli/lib/programs.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { asksToBeShown, codeIn } from "../../../core/consent/code.ts";
import { spanOf } from "../../../core/lib/span.ts";

Deno.test("a span is taken as people write it, unless it could mean something else", () => {
  for (const text of ["90m", "90min", "90 Minutes", "1h30m", "1 hr 30 mins", "1.5H", "5400sec"]) {
    assert.equal(spanOf(text), 5_400_000, text);
  }
  for (const text of ["", "30", "min", "3M", "3mo", "3months", "30ms", "-1h", "1h30", "1,5h", "2030-01-31"]) {
    assert.equal(spanOf(text), undefined, text);
  }
});

Deno.test("a client is named in any case, or by its title", () => {
  for (const name of ["Claude", "CLAUDE", "Claude Code", "claude-code"]) {
    assert.equal(clientNamed(name).name, "claude");
  }
  assert.throws(() => clientNamed("code"), /Unknown client/);
});

Deno.test("a guard is named with or without -guard", () => {
  for (const name of ["publish", "Publishing", "publish_guard"]) {
    assert.equal(findProgram(name).name, "publish-guard");
  }
  for (const name of ["account-routing", "accounts"]) {
    assert.equal(findProgram(name).name, "account-routing-guard");
  }
  for (const program of PROGRAMS) assert.equal(findProgram(program.name), program);
  assert.equal(findProgram("pub"), undefined);
});

Deno.test("a code counts with a full stop or quotation marks, and not in a question or a sentence", () => {
  for (const prompt of ["approve AB23CD.", "Approve ab23cd!\n", "`approve AB23CD`", 'approve: "AB23CD".']) {
    assert.equal(codeIn(prompt), "AB23CD", prompt);
  }
  for (
    const prompt of ["approve AB23CD?", "approve AB23CD...", "don't approve AB23CD.", "approve AB23CD. No."]
  ) {
    assert.equal(codeIn(prompt), undefined, prompt);
  }
  assert.ok(asksToBeShown("Approve."));
});
