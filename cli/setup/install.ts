import type { Client } from "../../core/clients/lib/client.ts";
import { handlersIn } from "../../core/clients/lib/handlers.ts";
import { recordedTrust } from "../../core/clients/recorded_trust.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { commandBundle } from "../build/bundle.ts";
import { keepDenort, writeCommand } from "../build/command.ts";
import { type Form, readManifest } from "../build/manifest.ts";
import { launchersIn, pruneRuntime } from "../build/script.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS, withEntriesOfTheirOwn } from "../lib/programs.ts";
import {
  type Change,
  type Document,
  proposeEdit,
  readDocument,
  saveChange,
  valueIn,
} from "../settings/document.ts";
import { entriesFor, type Entry } from "../settings/entries.ts";
import { findWired } from "../settings/find.ts";
import { handedOver } from "../settings/handover.ts";
import { withEntries } from "../settings/merge.ts";
import { isPluginFile, settingsText } from "../settings/plugin.ts";
import { cannotBeSaved } from "../settings/read_only.ts";
import { say } from "../lib/terminal.ts";

/** Puts the `gatehouse` command beside the programs, so that the checkout is no longer needed. */
export async function installCommand(host: Pick<Host, "home">): Promise<void> {
  const dir = installDir(host);
  const code = await commandBundle(PROGRAMS);
  const replaced = launchersIn(dir);
  await writeCommand(dir, code);
  await keepDenort(dir);
  pruneRuntime(dir, replaced);
}

function installedEntries(
  client: Client,
  programs: readonly Program[],
  host: Host,
  forms?: ReadonlyMap<Program, Form>,
): Entry[] {
  const dir = installDir(host);
  const built = readManifest(dir).programs;
  return withEntriesOfTheirOwn(programs, host).flatMap((program) => {
    const form = forms?.get(program) ?? built[program.name].form;
    return entriesFor({ program, path: `${dir}/${program.name}`, form }, client, host);
  });
}

/** Whether a file is Gatehouse's alone, and has nothing in it that setup would not write. */
function isAllOurs({ text, path }: Document, client: Client): boolean {
  if (!client.settings.isOwnFile) return false;
  const settings = valueIn(text, path);
  const { length } = findWired(settings, client);
  return length > 0 && length === handlersIn(settings, client).length &&
    (!isPluginFile(path) || text === settingsText(settings, client));
}

/** The edits that make each client run these programs and no others. `forms` overrides what is installed now. */
export function wiringChanges(
  clients: readonly Client[],
  programs: readonly Program[],
  host: Host,
  forms?: ReadonlyMap<Program, Form>,
): Change[] {
  return clients.flatMap((client) => {
    const entries = installedEntries(client, programs, host, forms);
    const trustOf = recordedTrust(client, host);
    const edit = (text: string): string =>
      trustOf ? handedOver(text, entries, programs, client, trustOf) : withEntries(text, entries, client);
    return proposeEdit(client.settings.path(host), edit)
      .map((change) => ({
        ...change,
        removesFile: client.settings.isOwnFile && change.text === "",
        isDisposable: isAllOurs(change.document, client),
      }));
  });
}

export function runsAny(client: Client, programs: readonly Program[], host: Host): boolean {
  const { text, path } = readDocument(client.settings.path(host));
  return findWired(valueIn(text, path), client).some(({ program }) => programs.includes(program));
}

/** Wires a client, or prints its entries if its settings are read-only. Doctor then lists that as a to-do. */
export function wire(client: Client, programs: readonly Program[], host: Host): void {
  const changes = wiringChanges([client], programs, host);
  if (!changes.some(cannotBeSaved)) return saveAll(changes);
  const path = client.settings.path(host);
  say(
    `\n${path} is read-only. To guard ${client.title}, put these entries in it where you manage your settings:`,
  );
  say(withEntries("", installedEntries(client, programs, host), client).trimEnd());
}

export function saveAll(changes: readonly Change[]): void {
  for (const change of changes) {
    const backup = saveChange(change);
    const { path, bytes } = change.document;
    if (bytes) {
      say(`${change.removesFile ? "Removed" : "Updated"} ${path}${backup ? ` (backup: ${backup})` : ""}`);
    }
  }
}
