import type { Client } from "../core/clients/lib/client.ts";
import { clientFiles } from "../core/clients/lib/places.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import { type Host, locate, type Place } from "../core/lib/host.ts";
import { exists } from "../core/lib/files.ts";
import { fieldsOf, stringsIn } from "../core/lib/json.ts";
import type { Concerns, ConfigFile, Program } from "../core/program/declaration.ts";
import { type Grants, logGrants, mergeGrants } from "../core/program/grants.ts";
import { validOptions } from "./config/faults.ts";
import { CATALOG_FILE, HOOKS_FILE } from "./config/files.ts";
import { inspect } from "./config/inspect.ts";
import { hooksSchema } from "./config/published_schema.ts";
import { entryOf, isWanted, loadHooksConfig, programName } from "./config/read.ts";
import { HOOK_KEYS } from "./config/keys.ts";
import { clientsOf, type Detector, subscriptionsIn } from "./runtime/detector.ts";
import { detectorHandler } from "./runtime/handler.ts";
import { REPORTERS, toldFolder } from "./runtime/notices.ts";
import { logPath, stateFolderOf } from "./runtime/places.ts";

export const DETECTORS: readonly Detector[] = await Promise.all(
  HOOK_KEYS.map(async (key) => (await import(`./detectors/${key}/detector.ts`)).detector),
);

const config: ConfigFile = {
  ...HOOKS_FILE,
  schemaName: "hooks",
  schema: hooksSchema,
  example: { hooks: Object.fromEntries(DETECTORS.map(({ key }) => [key, true])) },
  setupHint: "--hook recommended",
  isAlwaysInspected: true,
  inspect,
};

function grantsOf(detector: Detector, host: Host): Grants {
  const { log, readsTranscripts, readsCatalog } = detector;
  const logs = log ? clientsOf(detector).map((client) => logPath(log, client, host)) : [];
  const state = [stateFolderOf(detector, host) ?? [], host.isInstalled ? toldFolder(detector.key, host) : []]
    .flat();
  const read = [
    ...state,
    ...readsTranscripts ? clientFiles(CLIENTS, "transcripts", host) : [],
    ...readsCatalog ? [locate(CATALOG_FILE, host)] : [],
  ];
  return mergeGrants(logGrants(logs), { read, write: state }, detector.grants?.(host) ?? {});
}

/** What a variable can move of a log: each client's folder, and the log itself in some. */
function logPlaces(name: string, clients: readonly Client[]): Place[] {
  const own = clients.map(({ home, logVariables }) => ({
    standard: `${home.standard}/${name}`,
    variable: logVariables?.[name],
  }));
  return [...clients.map(({ home }) => home), ...own];
}

/** The files that it reports on, whether it has a catalog to lose, and the places that it protects. */
function notesOf({ key, readsCatalog }: Detector, host: Host): Record<string, readonly string[]> {
  const file = loadHooksConfig(host);
  const reports = Object.entries(REPORTERS)
    .filter(([, keys]) => keys.find((one) => isWanted(file, one, host)) === key).map(([name]) => name);
  const catalog = locate(CATALOG_FILE, host);
  const hasCatalog = readsCatalog && (host.drafts?.has(catalog) || exists(catalog));
  const entry = fieldsOf(file.state === "loaded" && file.value.entries[key]);
  const places = ["roots", "files"].filter((name) => name in entry).map((
    name,
  ) => [name, stringsIn(entry[name])]);
  return { reports, needs: hasCatalog ? ["catalog"] : [], ...Object.fromEntries(places) };
}

function concernsOf({ key, concerns }: Detector, host: Host): Concerns | undefined {
  const file = loadHooksConfig(host);
  const entry = fieldsOf(entryOf(file, key, host));
  return concerns?.(validOptions(key, entry, host.home).options, host);
}

export function programOf(detector: Detector): Program {
  const { key, summary, helpers, log, readsCatalog, places = [] } = detector;
  const name = programName(key);
  const isConfigured = (host: Host): boolean => isWanted(loadHooksConfig(host), key, host);
  return {
    name,
    summary,
    status: { part: "hooks", items: (host) => isConfigured(host) ? [{ name }] : [] },
    entry: `hooks/detectors/${key}/main.ts`,
    onFailure: "allow",
    canPause: true,
    denies: detector.denies,
    asks: detector.asks,
    rules: detector.rules,
    causes: detector.causes,
    config,
    helpers,
    judges: detector.readsActs ? undefined : [],
    places: [
      ...log ? logPlaces(log, clientsOf(detector)) : [],
      ...readsCatalog ? [CATALOG_FILE] : [],
      ...places,
    ],
    hasSelfChecks: true,
    records: (host) => grantsOf(detector, host).write!,
    subscriptions: (host, client) =>
      subscriptionsIn(client, detector).map((one) => ({ ...one, concerns: concernsOf(detector, host) })),
    isConfigured,
    notes: (host) => notesOf(detector, host),
    grants: (host) => grantsOf(detector, host),
    handler: (host) => isConfigured(host) ? detectorHandler(detector, host) : undefined,
  };
}

export const HOOK_PROGRAMS: readonly Program[] = DETECTORS.map(programOf);
