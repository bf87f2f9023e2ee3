import type { Client } from "../../core/clients/lib/client.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { commandBundle } from "../build/bundle.ts";
import { type Form, readManifest, writeManifest } from "../build/manifest.ts";
import { launchersIn, pruneRuntime, writeCommand } from "../build/script.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { type Change, proposeEdit, saveChange } from "../settings/document.ts";
import { entriesFor } from "../settings/entries.ts";
import { withEntries } from "../settings/merge.ts";
import { say } from "../lib/terminal.ts";

/** Puts the `gatehouse` command beside the programs, so that the checkout is no longer needed. */
export async function installCommand(host: Host): Promise<void> {
  const dir = installDir(host);
  const code = await commandBundle(PROGRAMS);
  const replaced = launchersIn(dir);
  writeCommand(dir, code);
  pruneRuntime(dir, replaced);
}

/** Call it once no client runs them. */
export function removePrograms(programs: readonly Program[], host: Host): void {
  const dir = installDir(host);
  const manifest = readManifest(dir);
  for (const { name } of programs) {
    unlessAbsent(() => Deno.removeSync(`${dir}/${name}`));
    delete manifest.programs[name];
    writeManifest(dir, manifest);
    say(`Removed ${dir}/${name}`);
  }
}

/** The edits that make each client run exactly these programs. `forms` overrides what is installed now. */
export function wiringChanges(
  clients: readonly Client[],
  programs: readonly Program[],
  host: Host,
  forms: ReadonlyMap<Program, Form> = new Map(),
): Change[] {
  const dir = installDir(host);
  const built = readManifest(dir).programs;
  const installed = programs.map((program) => (
    { program, path: `${dir}/${program.name}`, form: forms.get(program) ?? built[program.name].form }
  ));
  return clients.flatMap((client) => {
    const entries = installed.flatMap((one) => entriesFor(one, client, host));
    return proposeEdit(client.settings.path(host), (text) => withEntries(text, entries, client));
  });
}

export function saveAll(changes: readonly Change[]): void {
  for (const change of changes) {
    const backup = saveChange(change);
    const { path } = change.document;
    if (backup) say(`${change.removesFile ? "Removed" : "Updated"} ${path} (backup: ${backup})`);
    else if (!change.removesFile) say(`Created ${path}`);
  }
}
