import assert from "node:assert/strict";
import { ask, block, DIALOG, PASS, strictest } from "../../core/verdict.ts";

const objection = (what) => ({ what, why: "Because.", next: "wait." });
const asking = (rule, text = `Gatehouse: ${rule}?`) =>
  ask([], { ...objection(rule), rule, scope: "/", text, summary: rule });
const approved = { ...PASS, approved: [{ rule: "publish", scope: "/" }] };

Deno.test("a block leaves no question and no yes to spend, and loses no record", () => {
  const records = [{ event: "publish", cause: "seen_in_git" }];
  const verdict = strictest([{ ...approved, records }, asking("one"), block([], objection("this"))]);
  assert.match(verdict.reason, /blocked this/);
  assert.deepEqual([verdict.action, verdict.questions, verdict.approved], ["block", undefined, undefined]);
  assert.deepEqual(verdict.records, records);
  assert.equal(strictest([asking("one"), { ...PASS, action: "ask" }]).action, "block");
});

Deno.test("questions become one that fits a dialog, and names each once", () => {
  const long = `Gatehouse: long?${"\nA fact".repeat(8)}`;
  const verdict = strictest([approved, asking("long", long), asking("short"), asking("short")]);
  assert.deepEqual(verdict.questions.map(({ rule }) => rule), ["long", "short"]);
  assert.match(verdict.question, /these 2 things.\n1. long\?\n[^]* …\n2. short\?$/);
  assert.ok(verdict.question.split("\n").length <= DIALOG.rows);
  assert.deepEqual(verdict.approved, approved.approved);
  assert.equal(strictest([PASS, asking("long", long)]).question, long);
});

Deno.test("what several have to say with an allow is all said", () => {
  const verdict = strictest([{ ...PASS, context: "One." }, { ...PASS, context: "Two.", notice: "Hello." }]);
  assert.deepEqual([verdict.action, verdict.context, verdict.notice], ["allow", "One.\nTwo.", "Hello."]);
  assert.equal(strictest([]).action, "allow");
});
