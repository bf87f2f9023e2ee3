import assert from "node:assert/strict";
import { TooComplex } from "../../../core/shell/limits.ts";
import { readShell } from "../../../core/shell/read.ts";
import { traceOf } from "../../../core/shell/word.ts";
import { writesOf } from "../../../core/shell/writes.ts";

const many = (count, each, separator = "\n") =>
  Array.from({ length: count }, (_, n) => each(n)).join(separator);

/** The runs of a program called `last`. */
async function runsOfLast(command, onCommand = writesOf) {
  const runs = [];
  await readShell(command, { cwd: "/work", env: {} }, () => ({
    command(invocation) {
      onCommand(invocation);
      if (invocation.words[0]?.text === "last") runs.push(invocation);
    },
    unreadable() {},
  }));
  return runs;
}

const argumentsOf = ({ words }) => words.slice(1).map(({ text, known }) => known ? text : "?").join(" ");

// Each is a command, and the arguments that `last` may get.
const LONG = {
  "245,000 files": [`rm -f ${many(245_000, (n) => `f${n}`, " ")}; last a`, "a"],
  "6,000 lines": [`${"echo hi\n".repeat(6000)}last a`, "a"],
  "appends to one file": [`: > s\n${"echo true >> s\n".repeat(1000)}echo last a >> s; sh s`, "a"],
  "assignments": [`${many(8000, (n) => `v${n}=${n}`)}; last $v0 $v7999`, "0 7999"],
  "branches that change directory": [`x=a\n${many(3000, (n) => `if t; then cd d${n}; fi`)}; last $x`, "a"],
  "branches that assign": [`x=a\n${many(1500, (n) => `if t; then v${n}=1; fi`)}; last $x $v0`, "a ?"],
  "two states that differ in one of many variables": [
    `${many(3000, (n) => `v${n}=1`)}; x=a; t || x=b; ${many(3000, (n) => `w${n}=1`)}; last $x`,
    "a",
    "b",
  ],
  "exports between shells": [`${many(3000, (n) => `export v${n}=${n}; sh -c t`)}; sh -c 'last $v7'`, "7"],
  "a chain": [`${many(5000, (n) => `v${n}=${n}`, " && ")} && last $v9`, "9"],
  "early exits": [`${many(3000, (n) => `v${n}=${n}; t || exit`)}; last $v9`, "9"],
  "a pipeline": [`echo last a | ${"cat | ".repeat(5000)}sh`, "a"],
  "functions": [`${many(8000, (n) => `f${n}() { last ${n}; }`)}; f9`, "9"],
  "aliases": [`${many(1000, (n) => `alias a${n}='last ${n}'`)}; a9`, "9"],
  "heredocs": [`${"cat <<E\n$x\nE\n".repeat(3000)}last a`, "a"],
  "a word of many parts": [`: ${'"a"$x{b}'.repeat(15_000)}; last a`, "a"],
  "a variable of many words": [`x='${"a ".repeat(130_000)}'; t $x; last a`, "a"],
  "a long sum": [`: $(($(last a)${"+1".repeat(50_000)}))`, "a"],
  "lines that are read": [`while read x; do last $x; done <<E\n${many(50_000, String)}\nE`, "?"],
  "actions of find": [`find . ${"-exec t {} + ".repeat(10_000)} -exec last a ';'`, "a"],
  "variables for env": [`env ${many(20_000, (n) => `v${n}=${n}`, " ")} sh -c 'last $v9'`, "9"],
  "brackets in a variable": [`x='${"[".repeat(500_000)}'; t $x; last a`, "a"],
  "slashes in a path": [`cp ${"/".repeat(500_000)}a b; last a`, "a"],
  "a bundle of options": [`sh -${"o".repeat(500_000)}1; last a`, "a"],
  "nested packages": [`node ${"node_modules/a/".repeat(50_000)}node_modules/last/cli.js a`, "a"],
};

for (const [name, [command, ...expected]] of Object.entries(LONG)) {
  Deno.test(`a long command is read to its end: ${name}`, async () => {
    assert.deepEqual([...new Set((await runsOfLast(command)).map(argumentsOf))].sort(), expected);
  });
}

Deno.test("a value that grows at every step remembers all that went into it, in order", async () => {
  const [{ stdin }] = await runsOfLast(`{ ${many(5000, (n) => `c${n}`)}; } | last`);
  assert.equal(traceOf([stdin]).match(/c\d+/g).join("\n"), many(5000, (n) => `c${n}`));
});

Deno.test("a variable that was set for one command is not made unknown by merging states", async () => {
  const runs = await runsOfLast(`x='a b'\n${many(8, (n) => `t && IFS=: export v${n}=1`)}; last $x`);
  assert.deepEqual([...new Set(runs.map(argumentsOf))], ["a b"]);
});

const TOO_MUCH = [
  [`echo ${"x".repeat(2 ** 21)}`, /limit of 2 MiB/],
  [`${"( ".repeat(70)}t${" )".repeat(70)}`, /limit of 64 levels/],
  ["f() ".repeat(50_000), /limit of 64 levels/],
  [`echo $(${"f() ".repeat(50_000)})`, /limit of 64 levels/],
  [`echo ${"$(".repeat(10_000)}`, /64 passes/],
  [`a=(${"[[ ".repeat(100_000)})`, /64 passes/],
  [`echo \`\\$ ${"$(".repeat(100_000)}\``, /backticks.*limit of 16 KiB/],
  [`cat ${"<<a ".repeat(100_000)}`, /`<<` than the limit of 20000/],
  [`x=a; ${"x=$x$x; ".repeat(40)}`, /value larger than the limit of 16 MiB/],
  [`x=a; ${"x=$x$x; ".repeat(22)}${'t "$x"; '.repeat(100)}`, /limit of 64 MiB/],
  [`x=$(printf '%s${"a".repeat(100_000)}' ${"b ".repeat(5000)})`, /limit of 64 MiB/],
  [`cd ${"a/".repeat(50_000)} && rm ${"b ".repeat(5000)}`, /limit of 64 MiB/],
  [`find ${"a ".repeat(3000)} -exec echo ${"b".repeat(100_000)} ';'`, /limit of 64 MiB/],
];

Deno.test("a command past a limit is refused, and the limit is named", async () => {
  for (const [command, message] of TOO_MUCH) {
    await assert.rejects(runsOfLast(command), (error) => {
      assert.match(error.message, message, command.slice(0, 30));
      return error instanceof TooComplex;
    });
  }
});

Deno.test("a command is read alike however slow the machine is", async () => {
  const { now } = Date;
  let clock = 0;
  try {
    Date.now = () => clock += 60_000;
    assert.equal((await runsOfLast("t; last a")).length, 1);
  } finally {
    Date.now = now;
  }
});
