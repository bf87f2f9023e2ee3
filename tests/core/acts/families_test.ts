import assert from "node:assert/strict";
import { ALL_TABLES } from "../../../core/acts/all_families.ts";
import { actsInText } from "../../../core/acts/in_text.ts";
import { Machine } from "../../../core/acts/lib/machine.ts";
import { NOTHING_LISTED, readCall, shellCall } from "../../../core/acts/read.ts";
import { Table } from "../../../core/acts/rows/table.ts";
import { Families, shellActs } from "../../../core/acts/shell_acts.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home } from "../../support/home.ts";

const host = { ...bareHost("/home/dana"), readable: [] };
const callOf = (command) => shellCall(command, "/home/dana/site");
const summary = (acts) => acts.map(({ kind, tool, mentions }) => [kind, tool, mentions]);

async function kindsLoadedFor(command) {
  const machine = new Machine(host, "/home/dana/site", NOTHING_LISTED, false);
  const families = new Families(machine);
  shellActs(callOf(command), [command], machine, families);
  await machine.waited();
  return [...new Set(families.loaded.map(({ kind }) => kind))].filter((kind) => kind !== "discard");
}

Deno.test("an everyday command loads no table, and another only its own", async () => {
  for (const command of ["git status", "npm test", "ls -l | grep a", "./tool status", "constructor"]) {
    assert.deepEqual(await kindsLoadedFor(command), ["push"], command);
  }
  assert.deepEqual(await kindsLoadedFor("netlify status"), ["push"]);
  assert.deepEqual(await kindsLoadedFor("netlify deploy"), ["push", "pages", "worker", "deploy"]);
});

Deno.test("loading tables as they are needed finds the acts that all of them do", async () => {
  const examples = Object.values(ALL_TABLES).flatMap(Object.values).filter((one) => one instanceof Table)
    .flatMap(({ rows }) => rows).flatMap(({ matches }) => matches).filter((one) => typeof one === "string");
  assert.ok(examples.length > 100);
  const hidden = [
    "$TOOL pages deploy",
    "vercel $VERB",
    "wrangler delete",
    "mutt -a a.pdf -- b@c.example",
    'eval "$A; gog gmail send; netlify deploy"',
  ];
  for (const command of [...examples, ...examples.map((one) => `unknown-wrapper ${one}`), ...hidden]) {
    const call = callOf(command);
    assert.deepEqual(summary(await readCall(call, host)), summary(actsInText(call, host)), command);
  }
});

Deno.test("a package with comments has its scripts read, once their parser has loaded", async () => {
  using home = new Home();
  home.write("app/package.json", '{ "scripts": { /* live */ "go": "netlify deploy --prod", }, }');
  const acts = await readCall(shellCall("bun run go", home.path("app")), bareHost(home.dir));
  assert.ok(acts.some(({ kind }) => kind === "deploy"));
});
