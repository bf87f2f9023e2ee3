import $ from "../../core/deps/dax.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { clientFolder } from "../../core/clients/lib/places.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { installDir } from "../lib/machine.ts";
import { readDocument, valueIn } from "./document.ts";
import { findWired } from "./find.ts";
import { readClientRecord } from "./record.ts";

/** The clients that have a settings folder here or are on the PATH. */
export function presentClients(host: Host): Client[] {
  return CLIENTS.filter((client) =>
    [dirname(client.settings.path(host)), clientFolder(client, host)].some(exists) ||
    $.commandExistsSync(client.name)
  );
}

export function isWired(client: Client, host: Host): boolean {
  const path = client.settings.path(host);
  try {
    const { text } = readDocument(path);
    const isOurs = client.settings.isOwnFile && text.includes(`--client ${client.name}`);
    return isOurs || findWired(valueIn(text, path), client).length > 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Damaged settings concern us only if they may hold our entries.
    const text = unlessAbsent(() => Deno.readTextFileSync(path));
    return text?.includes(`--client ${client.name}`) ?? false;
  }
}

/** The clients that setup has wired, even if their entries have since been lost, and those wired by hand. */
export function guardedClients(host: Host): Client[] {
  const names = readClientRecord(installDir(host)).clients;
  return CLIENTS.filter((client) => names.includes(client.name) || isWired(client, host));
}
