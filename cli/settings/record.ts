/** What setup has wired, so that doctor notices a lost entry and uninstall finds every one. */
import type { Client } from "../../core/clients/lib/client.ts";
import { clientNamed, CLIENTS } from "../../core/clients/mod.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { fieldsOf, prettyJson, stringsIn, textOf } from "../../core/lib/json.ts";
import { writeIfChanged } from "../lib/write.ts";
import { readDocument, valueIn } from "./document.ts";

/** The variables that placed the clients' settings in one run of setup. */
export type Profile = Readonly<Record<string, string>>;

export interface ClientRecord {
  readonly clients: readonly unknown[];
  /** The clients that block in place of asking. */
  readonly unattended: readonly string[];
  /** The latest is last. */
  readonly profiles: readonly Profile[];
}

const pathIn = (dir: string): string => `${dir}/clients.json`;

export function readClientRecord(dir: string): ClientRecord {
  const { clients, unattended, profiles } = valueIn(readDocument(pathIn(dir)).text);
  return {
    clients: [clients ?? []].flat(),
    unattended: stringsIn(unattended),
    profiles: [profiles ?? []].flat().map(fieldsOf) as Profile[],
  };
}

/** The host as it was for that profile. */
function withProfile(host: Host, profile: Profile): Host {
  const names = CLIENTS.map(({ home }) => home.variable);
  return { ...host, env: (name) => names.includes(name) ? textOf(profile[name]) : host.env(name) };
}

/** The host once setup's `--unattended` and `--attended` are applied. */
export function withAttendance(
  host: Host,
  { unattended = [], attended = [] }: { unattended?: readonly string[]; attended?: readonly string[] },
): Host {
  const [added, removed] = [unattended, attended].map((names) => names.map(clientNamed));
  const chosen = CLIENTS.filter((client) =>
    added.includes(client) || (host.unattendedClients?.includes(client.name) && !removed.includes(client))
  );
  return { ...host, unattendedClients: chosen.map(({ name }) => name) };
}

/** The host, and the same for each profile that setup has wired. */
export function inEveryProfile(dir: string, host: Host): Host[] {
  return [host, ...readClientRecord(dir).profiles.map((profile) => withProfile(host, profile))];
}

export function recordClients(dir: string, clients: readonly Client[], host: Host): void {
  const names = clients.flatMap(({ home: { variable } }) => variable && host.env(variable) ? variable : []);
  const latest = Object.fromEntries(
    names.map((name) => [name, locate({ standard: "", variable: name }, host)]),
  );
  const earlier = readClientRecord(dir).profiles.filter((one) => prettyJson(one) !== prettyJson(latest));
  const record = {
    version: 1,
    clients: clients.map(({ name }) => name),
    unattended: host.unattendedClients?.length ? host.unattendedClients : undefined,
    profiles: [...earlier, latest],
  };
  writeIfChanged(pathIn(dir), prettyJson(record), 0o644);
}
