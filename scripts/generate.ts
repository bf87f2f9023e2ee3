/** The files that are computed from the program declarations. */
import { grantsOf, startedBy } from "../cli/build/plan.ts";
import { configFilesOf, PROGRAMS, withEntriesOfTheirOwn } from "../cli/lib/programs.ts";
import { jsonSchemaOf } from "../cli/lib/schemas.ts";
import { wrapped } from "../cli/lib/terminal.ts";
import { entriesFor, settingsWith } from "../cli/settings/entries.ts";
import { settingsText } from "../cli/settings/plugin.ts";
import { withOwnFiles } from "../cli/setup/own_files.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import { realPath } from "../core/lib/files.ts";
import { bareHost, type Host, locate } from "../core/lib/host.ts";
import { prettyJson } from "../core/lib/json.ts";
import { basename, dirname } from "../core/lib/paths.ts";
import type { Program } from "../core/program/declaration.ts";
import { CATALOG_FILE } from "../hooks/config/files.ts";
import { catalogSchema } from "../hooks/lib/catalog/published_schema.ts";
import { bullet, withClientsTable } from "./clients_table.ts";
import { withDeployLists } from "./deploy_lists.ts";
import { familyWords } from "./family_words.ts";
import { ownPlacesModule } from "./own_places.ts";

const HOME = "/home/dana";
const bare = bareHost(HOME);
const configs = configFilesOf(PROGRAMS);
const host: Host = withOwnFiles({
  ...bare,
  drafts: new Map(configs.map((file) => [locate(file, bare), prettyJson(file.example)])),
}, CLIENTS);

/** On macOS /home is a link, so each path has a second spelling there. */
const withTilde = (path: string): string => path.replace(realPath(HOME), "~").replace(HOME, "~");

function permissionsOf(program: Program): string {
  const names = [...startedBy(program, host).map(({ name }) => name), ...program.tools ?? []];
  const { read, readAllBut, write, net, run, env } = grantsOf(
    program,
    host,
    Object.fromEntries(names.map((name) => [name, name])),
  );
  const list = (values: readonly string[] = []): string =>
    [...new Set(values.map((value) => `\`${withTilde(value)}\``))].join(", ") || "nothing";
  const rows = {
    ...readAllBut?.length ? { "Reads all but": readAllBut } : { Reads: read },
    Writes: write,
    "Connects to": net,
    Runs: run,
    Variables: env,
  };
  const onFailure = ` If it fails, the call ${program.onFailure === "block" ? "is blocked" : "goes on"}.`;
  return `## ${program.name}

${wrapped(program.summary + (program.subscriptions ? onFailure : ""), 110).join("\n")}

${Object.entries(rows).map(([access, values]) => bullet(`**${access}:** ${list(values)}`)).join("\n")}
`;
}

function permissionsPage(): string {
  const examples = configs.map(({ standard, example }) =>
    `\`${standard}\`\n\n\`\`\`json\n${prettyJson(example)}\`\`\`\n`
  );
  return `<!-- Generated from the program declarations by \`deno task generate\`. -->

# Permissions

Use this page to check what a program can do on your machine. Each runs in Deno's sandbox, with permissions that
are worked out from your config, and with \`--no-prompt\`, so Deno refuses it everything else. The exact flags of your
own build are in \`manifest.json\`, beside the programs. The \`gatehouse\` command builds and installs, so it is not
sandboxed.

The lists show what \`gatehouse build\` allows. Setup adds two things. A program that can block a call may read and
append to its own [decision log](files.md#decision-logs). A program that a client starts may read the settings file of
a guarded client that [also runs another's entries](clients.md#clients-that-share-claude-codes-settings).

If you add a path, host or variable to a config, run \`gatehouse setup\` again. Until you do, the calls that depend on
it are blocked with that advice, and \`gatehouse doctor\` fails. A path with a comma cannot be allowed, because Deno
splits its permission flags at commas.

${PROGRAMS.map(permissionsOf).join("\n")}
## The configs behind these lists

${examples.join("\n")}`;
}

/** Path from the root of the tree, to content. */
export function generatedFiles(): Map<string, string> {
  const placed = withEntriesOfTheirOwn(PROGRAMS, host).map((program) => ({
    program,
    path: `${HOME}/.gatehouse/bin/${program.name}`,
    form: "binary" as const,
  }));
  return new Map([
    ["core/acts/family_words.ts", familyWords()],
    ["core/config/own_places.ts", ownPlacesModule()],
    ["docs/permissions.md", permissionsPage()],
    [
      "docs/clients.md",
      withClientsTable(Deno.readTextFileSync(`${import.meta.dirname}/../docs/clients.md`), host),
    ],
    ["docs/deploys.md", withDeployLists(Deno.readTextFileSync(`${import.meta.dirname}/../docs/deploys.md`))],
    ...[...configs, { ...CATALOG_FILE, schemaName: "catalog", schema: catalogSchema }].map((
      file,
    ): [string, string] => [
      `schemas/${file.schemaName}.schema.json`,
      prettyJson(jsonSchemaOf(file)),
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
