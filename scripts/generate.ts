/** The files that are computed from the program declarations. */
import * as z from "zod/mini";
import { grantsOf } from "../cli/build/plan.ts";
import { configFilesOf, PROGRAMS } from "../cli/lib/programs.ts";
import { wrapped } from "../cli/lib/terminal.ts";
import { entriesFor, settingsWith } from "../cli/settings/entries.ts";
import { settingsText } from "../cli/settings/plugin.ts";
import { withOwnFiles } from "../cli/setup/own_files.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import { CATALOG_FILE } from "../core/config/places.ts";
import { bareHost, type Host, locate } from "../core/lib/host.ts";
import { prettyJson } from "../core/lib/json.ts";
import { basename, dirname } from "../core/lib/paths.ts";
import type { Program } from "../core/program/declaration.ts";
import { TASK_PROGRAMS } from "../guards/publish/command/task_runners/mod.ts";
import { DEPLOYERS } from "../guards/publish/deployers/mod.ts";
import { catalogSchema } from "../hooks/lib/catalog/published_schema.ts";
import { withClientsTable } from "./clients_table.ts";

const HOME = "/home/dana";
const bare = bareHost(HOME);
const configs = configFilesOf(PROGRAMS);
const host: Host = withOwnFiles({
  ...bare,
  plannedPrograms: PROGRAMS.map(({ name }) => name),
  drafts: new Map(configs.map((file) => [locate(file, bare), prettyJson(file.example)])),
}, CLIENTS);

function permissionsOf(program: Program): string {
  const names = [...(program.helpers ?? []).map(({ name }) => name), ...program.tools ?? []];
  const { read, readAllBut, write, net, run, env } = grantsOf(
    program,
    host,
    Object.fromEntries(names.map((name) => [name, name])),
  );
  const list = (values: readonly string[] = []): string =>
    [...new Set(values)].map((value) => `\`${value.replace(HOME, "~")}\``).join("<br>") || "nothing";
  const rows = {
    ...readAllBut?.length ? { "Reads all but": readAllBut } : { Reads: read },
    Writes: write,
    "Connects to": net,
    Runs: run,
    Variables: env,
  };
  const stance = ` If it fails, the call ${program.onFailure === "block" ? "is blocked" : "goes on"}.`;
  return `## ${program.name}

${program.summary}${program.subscriptions ? stance : ""}

| Access | Granted |
| --- | --- |
${Object.entries(rows).map(([access, values]) => `| ${access} | ${list(values)} |`).join("\n")}
`;
}

function permissionsPage(): string {
  const examples = configs.map(({ standard, example }) =>
    `\`${standard}\`\n\n\`\`\`json\n${prettyJson(example)}\`\`\`\n`
  );
  return `<!-- Generated from the program declarations by \`deno task generate\`. -->

# Permissions

Each program is built with Deno permissions computed from your config, as absolute paths, and with
\`--no-prompt\`. Deno refuses it everything else. \`manifest.json\`, beside the programs, lists the exact flags of
your build. The \`gatehouse\` command builds and installs, so it is not sandboxed.

These are the grants of \`gatehouse build\`. A program that setup installs, and that can block a call, may also read and
append to its own [decision log](files.md#decision-logs). One that a client starts may read the hooks file of a guarded
client that [also runs another's hooks](clients.md#clients-that-also-run-claude-codes-hooks).

A config edit that names a new path, host or variable needs \`gatehouse setup\` again. Until then the calls that
depend on it are blocked with that advice, and \`gatehouse doctor\` reports the drift. A path with a comma cannot
be granted, because Deno splits a grant there.

${PROGRAMS.map(permissionsOf).join("\n")}
## The configs behind these tables

${examples.join("\n")}`;
}

function knownPrograms(): string {
  const names = new Set([...DEPLOYERS.flatMap(({ programs }) => programs), ...TASK_PROGRAMS].sort());
  return `// Generated from the deployers and task runners by \`deno task generate\`.
export const KNOWN_PROGRAMS: ReadonlySet<string> = new Set(
  \`${wrapped([...names].join(" "), 100).join("\n  ")}\`.split(/\\s+/),
);
`;
}

/** Path from the root of the tree, to content. */
export function generatedFiles(): Map<string, string> {
  const placed = PROGRAMS.map((program) => ({
    program,
    path: `${HOME}/.gatehouse/bin/${program.name}`,
    form: "binary" as const,
  }));
  return new Map([
    ["docs/permissions.md", permissionsPage()],
    ["guards/publish/command/known_programs.ts", knownPrograms()],
    [
      "docs/clients.md",
      withClientsTable(Deno.readTextFileSync(`${import.meta.dirname}/../docs/clients.md`), host),
    ],
    ...[...configs, { ...CATALOG_FILE, schemaName: "catalog", schema: catalogSchema }].map((
      { schemaName, schema, standard },
    ): [string, string] => [
      `schemas/${schemaName}.schema.json`,
      prettyJson({ title: standard, ...z.toJSONSchema(schema, { target: "draft-7", io: "input" }) }),
    ]),
    ...CLIENTS.map((client): [string, string] => [
      `hooks/${client.name}/${basename(client.settings.path(host))}`,
      settingsText(settingsWith(placed.flatMap((one) => entriesFor(one, client, host)), client), client),
    ]),
  ]);
}

if (import.meta.main) {
  for (const [path, text] of generatedFiles()) {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text);
  }
}
