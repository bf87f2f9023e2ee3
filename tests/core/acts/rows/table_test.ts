import assert from "node:assert/strict";
import { MAIL_PROGRAMS } from "../../../../core/acts/mail/programs.ts";
import { Table } from "../../../../core/acts/rows/table.ts";
import { literal, unknown } from "../../../../core/shell/word.ts";

function match(row, line) {
  const words = line.split(" ").map((text) => text.includes("$") ? unknown(text) : literal(text));
  return new Table("deploy", [{ programs: "x", ...row }]).matchCommand({ words });
}

function check(row, matches, passes) {
  assert.deepEqual([...matches, ...passes].filter((line) => match(row, line)), matches);
}

Deno.test("a verb may be at any depth, and its operands are the targets", () => {
  const row = { verbs: "** delete|terminate-*", valued: "--zone", targets: "<operands>" };
  check(row, ["x delete", "x sql instances delete db", "x ec2 terminate-instances"], [
    "x sql list --zone delete",
    "x sql undelete db",
    "x sql delete --help",
  ]);
  const { call } = match(row, "x vm delete a --zone eu b");
  assert.deepEqual(call.values(row.targets).map(({ text }) => text), ["a", "b"]);
});

Deno.test("a letter of a value, or of human units, is neither help nor a dry run", () => {
  check({ verbs: "go", unless: "-m --dry-run" }, [
    "x go -h db",
    "x -h db go",
    "x go -vh",
    "x go -Pchannel=beta",
    "x go -Pmode=live",
    "x go -Dmaven.skip",
  ], ["x go -h", "x go -h -v", "x go -m", "x go -vm", "x go -Pmode=live -m", "x go -Pmode=live --dry-run"]);
});

Deno.test("an operand makes a command harmless only if it is surely one", () => {
  check({ unless: "<1>" }, ["x", "x --token abc", "x $ARGS"], ["x check", "x check --token abc"]);
});

Deno.test("a dry run counts only if it is sure to be on", () => {
  check({ verbs: "go", unless: "--dry-run" }, [
    "x go --dry-run=false",
    "x go --dry-run=none",
    "x go --dry-run=$DRY",
    "x go --dry-run --no-dry-run",
    "x go -- --dry-run",
  ], ["x go --dry-run", "x --dry-run=client go"]);
});

Deno.test("an option that is needed counts if it may be on, whatever its neighbours say", () => {
  check({ when: "--push --fill -T", valued: "-T" }, ["x --push=$P", "x --push --fill=false", "x -T f"], [
    "x --push=false",
    "x $NAME",
  ]);
});

Deno.test("an unknown option may have taken a word before the verb, and a variable may hold options", () => {
  check({ verbs: "go", flags: "-q" }, ["x --new value go", "x $X_FLAGS go", "x $A go", "x $VERB"], [
    "x -q value go",
    "x $X_FLAGS",
  ]);
});

Deno.test("the words of unreadable text come from the rows", () => {
  const { mention } = new Table("deploy", [
    { programs: "shipit", verbs: "site up|push" },
    { programs: "sendit", when: "--live" },
  ]);
  const texts = ["shipit -v site  push", "sendit a --live", "shipit site list", "sendit a", "site up"];
  assert.deepEqual(texts.filter((text) => mention.test(text)), texts.slice(0, 2));
});

Deno.test("the manual names every mail program", () => {
  const page = Deno.readTextFileSync(new URL("../../../../docs/account-routing.md", import.meta.url));
  assert.deepEqual(MAIL_PROGRAMS.filter(({ connector }) => !page.includes(`\`${connector}\``)), []);
});
