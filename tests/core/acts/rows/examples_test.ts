import assert from "node:assert/strict";
import { actsInText } from "../../../../core/acts/in_text.ts";
import { shellCall } from "../../../../core/acts/read.ts";
import { Table } from "../../../../core/acts/rows/table.ts";
import { bareHost } from "../../../../core/lib/host.ts";

async function tablesIn(folder) {
  const tables = [];
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    const found = isDirectory
      ? await tablesIn(new URL(`${name}/`, folder))
      : Object.values(await import(new URL(name, folder).href));
    tables.push(...found.filter((one) => one instanceof Table));
  }
  return tables;
}

const TABLES = new Set(await tablesIn(new URL("../../../../core/acts/", import.meta.url)));

function callOf(example) {
  if (typeof example === "string") return shellCall(example, "/home/dana/site");
  const [tool, input = {}] = example;
  const [, server, name = tool] = /^(?:mcp__)?(.+?)__(.+)$/.exec(tool) ?? [];
  return { tool, readings: [{ server, name }], input, cwd: "/home/dana/site" };
}

/** Whether the reader finds the table's act in an example, and the forms that it matched on the way. */
function read(table, example) {
  const [matchers, forms] = [["matchCommand", "matchTool", "matchRequest"], []];
  for (const name of matchers) {
    table[name] = (...args) => {
      const match = Table.prototype[name].apply(table, args);
      if (match) forms.push(match.form);
      return match;
    };
  }
  // A table of tools may also be looked up by name alone.
  if (typeof example !== "string") table.matchTool(callOf(example));
  const acts = actsInText(callOf(example), bareHost("/home/dana"));
  for (const name of matchers) delete table[name];
  return { isAct: acts.some(({ kind }) => kind === table.kind), forms };
}

const isPlain = (value) =>
  typeof value === "object" && value !== null
    ? Object.values(value).every(isPlain)
    : typeof value !== "function";

function faultsOf(table, row) {
  const own = table.formsOf(row);
  const unshown = new Set(own);
  const faults = isPlain(row) ? [] : ["it holds a function"];
  if (!row.passes?.length) faults.push("it has no example that passes");
  for (const example of row.matches ?? []) {
    const { isAct, forms } = read(table, example);
    if (!isAct || !forms.some((form) => own.includes(form))) faults.push(`misses ${JSON.stringify(example)}`);
    for (const form of forms) unshown.delete(form);
  }
  for (const example of row.passes ?? []) {
    if (read(table, example).isAct) faults.push(`matches ${JSON.stringify(example)}`);
  }
  return [
    ...faults,
    ...[...unshown].map((form) => `form ${own.indexOf(form) + 1} has no example that matches`),
  ];
}

Deno.test("every row is plain data, and its examples show each of its forms through the reader", () => {
  assert.ok(["deploy", "forge", "send"].every((kind) => [...TABLES].some((table) => table.kind === kind)));
  const faults = [...TABLES].flatMap((table) =>
    table.rows.flatMap((row) => {
      const name = row.programs ?? row.api ?? row.tools ?? row.forms[0].tools;
      return faultsOf(table, row).map((fault) => `${table.kind}, ${name}: ${fault}`);
    })
  );
  assert.deepEqual(faults, []);
});

Deno.test("a row fails that has no examples, or that the reader does not use", () => {
  const row = { programs: "shipit", verbs: "now", matches: [], passes: [] };
  assert.deepEqual(faultsOf(new Table("deploy", [row]), row), [
    "it has no example that passes",
    "form 1 has no example that matches",
  ]);
  const unused = { ...row, matches: ["shipit now"], passes: ["shipit"] };
  assert.equal(faultsOf(new Table("deploy", [unused]), unused)[0], 'misses "shipit now"');
});
