/** Whether something trustworthy has named a destination. */
import { domainOf } from "../../core/acts/lib/addresses.ts";
import { readConfig } from "../../core/config/read.ts";
import { pushUrls, remoteNames } from "../../core/git/remotes.ts";
import type { Git } from "../../core/git/git.ts";
import type { Host } from "../../core/lib/host.ts";
import { literal } from "../../core/shell/word.ts";
import { loadRoutingConfig } from "../account_routing/config.ts";
import type { Past } from "./history/mod.ts";
import { BY_AGENT } from "./history/notes.ts";
import { type Destination, idOf, partyOf, placeOf } from "./lib/destination.ts";
import { instructionFiles } from "./lib/instructions.ts";
import { destinationsIn, pairsOf } from "./lib/mentions.ts";
import { isPublicMail } from "./lib/services.ts";

export interface Facts {
  readonly host: Host;
  readonly cwd: string;
  /** The config's list. */
  readonly known: readonly string[];
  readonly past: Past;
  /** Whether the owner has said yes to this id in the session. */
  hasYes(id: string): boolean;
  git(): Git;
}

function workspaceEntries(host: Host): string[] {
  const file = loadRoutingConfig(host);
  const all = file.state === "loaded"
    ? file.value.workspaces.flatMap((one) => "rules" in one ? one.rules : [])
    : [];
  return all.flatMap(({ account, aliases = [], domains = [] }) => [
    account,
    ...aliases,
    ...[domainOf(account), ...domains].map((domain) => `@${domain.replace(/^@/, "")}`),
  ]);
}

function isListed(entry: string, { kind, key, aliases = [] }: Destination): boolean {
  const domain = /^@(.+\..+)/.exec(entry)?.[1].toLowerCase();
  if (domain && kind !== "name") {
    return !isPublicMail(domain) && domain === (kind === "address" ? domainOf(key) : key);
  }
  if (kind !== "host") return partyOf(entry).key === key;
  return [key, ...aliases].includes(
    /^[^/:]*@[^/:]*$/.test(entry) ? entry.toLowerCase() : placeOf(literal(entry)).key,
  );
}

function isInInstructions(keys: readonly string[], { host, past }: Facts): boolean {
  return past.get("instructed") === undefined && instructionFiles(host).some((standard) => {
    const file = readConfig({ standard }, host, destinationsIn);
    return file.state === "loaded" && keys.some((key) => file.value.includes(key));
  });
}

/** Whether it is a remote of the project, or of the checkout in `folder`, that the session did not put there. */
export async function isOwnRemote(
  { key }: Destination,
  folder: string,
  { past, cwd, git }: Facts,
): Promise<boolean> {
  if (past.get("remote", key) !== undefined || past.get("remote") !== undefined) return false;
  const isCloned = past.get("cloned", key) !== undefined || past.get("cloned") !== undefined;
  for (const dir of new Set([past.start ?? cwd, ...isCloned ? [] : [cwd, folder]])) {
    const { config } = await git().inspect({ dir });
    const names = remoteNames(config);
    // Without history, a second remote may be one that the session added.
    const trusted = !past.gap || names.length === 1 ? names : names.filter((name) => name === "origin");
    const urls = trusted.flatMap((name) => pushUrls(name, config));
    if (urls.some((url) => isRemote(url) && placeOf(literal(url)).key === key)) return true;
  }
  return false;
}

/** Git takes anything else for a path on this machine. */
export const isRemote = (url: string): boolean => /^(?!file:)[^/]*:/.test(url);

export async function isKnown(destination: Destination, folder: string, facts: Facts): Promise<boolean> {
  const [{ kind, key, aliases = [] }, { past, known, host }] = [destination, facts];
  if (kind === "open") return false;
  const isTyped = (one: string): boolean => past.get("typed", one) !== undefined;
  const keys = [key, ...aliases];
  return facts.hasYes(idOf(destination)) || keys.some(isTyped) ||
    (kind === "name" && pairsOf(key.split(" ")).every(isTyped)) ||
    (past.get("listed", idOf(destination)) ?? BY_AGENT) !== BY_AGENT ||
    known.some((entry) => isListed(entry, destination)) ||
    workspaceEntries(host).some((entry) => isListed(entry, destination)) ||
    isInInstructions(keys, facts) ||
    (kind === "host" && await isOwnRemote(destination, folder, facts));
}
