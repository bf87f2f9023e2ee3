import assert from "node:assert/strict";
import { ofKind } from "../../../core/acts/lib/act.ts";
import { actsInText } from "../../../core/acts/in_text.ts";
import { shellCall } from "../../../core/acts/read.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { originOf } from "../../../core/shell/word.ts";
import { handoffIn, handoffLine } from "../../../core/runner/handoff.ts";

const actsOf = (command) => actsInText(shellCall(command, "/work"), bareHost("/home/dana"));
const handed = (acts) => handoffIn(handoffLine({ payload: "{}", acts })).acts;
const plain = (value) => JSON.parse(JSON.stringify(value));

Deno.test("acts arrive whole, and those that shared a command still do", () => {
  const acts = actsOf("A=1 sudo env B=2 git push > log; echo hi | msmtp sam@acme.example");
  const after = handed(acts);
  assert.deepEqual(plain(after), plain(acts));
  const [{ command }] = ofKind(after, "push");
  const runs = ofKind(after, "run").map(({ command }) => command);
  assert.ok(runs.includes(command) && runs.includes(command.parent));
  assert.equal(command.env.B.text, "2");
});

Deno.test("with very many variables a push keeps its own, and any that are left out cannot be taken for none", () => {
  const after = handed(
    actsOf(`${Array.from({ length: 900 }, (_, n) => `export a${n}=1; ls\n`).join("")}git push`),
  );
  assert.equal(ofKind(after, "push")[0].command.env.a899.text, "1");
  assert.throws(() => ofKind(after, "run").at(-2).command.env, /too many variables/);
});

Deno.test("what acts share is written once, however often a value is built from itself", () => {
  const steps = Array.from({ length: 24 }, (_, n) => `if t${n}; then x=$(echo "$x" | tr a b${n}); fi\n`).join(
    "",
  );
  const acts = actsOf(`x=$(cat ${"f".repeat(3000)})\n${steps}git push $x`);
  assert.ok(handoffLine({ payload: "{}", acts }).length < 5_000_000);
  const origin = (all) => originOf(ofKind(all, "push").at(-1).command.words);
  assert.equal(origin(handed(acts)), origin(acts));
});

Deno.test("arguments that look like row numbers or a prototype arrive as they were", () => {
  const input = JSON.parse('{"__proto__": "1", "env": ["0", 2, null, false, ""]}');
  assert.deepEqual(handed([{ kind: "tool", input }])[0].input, input);
});

Deno.test("a number arrives as that number, and never as the row that has it", () => {
  const seen = { zero: 0, list: [1, 2, 1, -1, 0.5, 1000, "1", "'1", null, true], long: "x".repeat(40) };
  assert.deepEqual(handoffIn(handoffLine({ payload: "", acts: [], seen })).seen, seen);
});
