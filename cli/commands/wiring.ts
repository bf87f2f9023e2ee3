import { CLIENT_LIST, CLIENT_NAMES, clientNamed, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { exists } from "../../core/lib/files.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { readManifest } from "../build/manifest.ts";
import { defineCommand } from "../lib/command.ts";
import { installDir, pathArgument } from "../lib/machine.ts";
import { configuredPrograms, dispatcher, PROGRAMS, withEntriesOfTheirOwn } from "../lib/programs.ts";
import { notice, print } from "../lib/terminal.ts";
import { entriesFor, settingsWith } from "../settings/entries.ts";
import { settingsText } from "../settings/plugin.ts";
import { installedMachine } from "../setup/installed.ts";

export const wiring = defineCommand({
  name: "wiring",
  summary: "Print a client's hook entries, to add to its settings by hand.",
  help: `Usage: gatehouse wiring ${CLIENT_NAMES.join("|")} [--dir DIR]

  --dir DIR  where the programs are (default: ~/.gatehouse/bin, or ./dist if only that is built)

It lists the programs that are in DIR; if there are none, the configured ones; failing that, all.

Example:
  gatehouse wiring ${DEFAULT_CLIENT.name} --dir ~/bin/guards`,
  options: { dir: { type: "string" } },
  maxArguments: 1,
  run({ values, positionals: [name] }) {
    if (name === undefined) throw new UsageError(`Name a client: ${CLIENT_LIST}.`);
    const client = clientNamed(name);
    const host = installedMachine();
    const candidates = values.dir ? [pathArgument(values.dir)] : [installDir(host), pathArgument("dist")];
    const dir = candidates.find((dir) => exists(`${dir}/manifest.json`)) ?? candidates[0];
    const built = readManifest(dir).programs;
    const present = PROGRAMS.filter(({ name }) => exists(`${dir}/${name}`));
    // Only setup keeps the dispatcher in step with the programs, so elsewhere each is wired alone.
    const programs = [present, configuredPrograms(host), PROGRAMS].find(({ length }) => length > 0)!
      .filter((program) => program !== dispatcher || built[program.name]?.stamp.isInstalled);
    const entries = withEntriesOfTheirOwn(programs, host).flatMap((program) => {
      const form = built[program.name]?.form ?? "binary";
      return entriesFor({ program, path: `${dir}/${program.name}`, form }, client, host);
    });
    print(settingsText(settingsWith(entries, client), client).trimEnd());
    const verb = client.settings.isOwnFile ? "Save this as" : "Merge this into";
    if (Deno.stdout.isTerminal()) notice(`${verb} ${client.settings.path(host)}, then run doctor.`);
    if (present.length === 0) {
      notice(`No program is in ${dir} yet; until one is, its entry blocks the calls it matches.`);
    }
    if (!client.testedVersion) notice(`This wiring has never been run against the real ${client.title}.`);
    return 0;
  },
});
