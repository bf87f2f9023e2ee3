import type { Client } from "../core/clients/lib/client.ts";
import type { Concerns } from "../core/clients/lib/event.ts";
import { clientFiles } from "../core/clients/lib/places.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import { CATALOG_FILE, HOOKS_FILE } from "../core/config/places.ts";
import { type Check, failed, passed } from "../core/lib/check.ts";
import { type Host, isBeside, locate, type Place } from "../core/lib/host.ts";
import { exists } from "../core/lib/files.ts";
import { fieldsOf, stringsIn } from "../core/lib/json.ts";
import { counted } from "../core/lib/text.ts";
import type { ConfigFile, Program } from "../core/program/declaration.ts";
import { type Grants, logGrants, mergeGrants } from "../core/program/grants.ts";
import { faultsIn } from "./config/faults.ts";
import { hooksSchema } from "./config/published_schema.ts";
import { entryOf, isEnabled, isWanted, loadHooksConfig, programName } from "./config/read.ts";
import { HOOK_KEYS } from "./config/keys.ts";
import { carriedNotes, programHandler } from "./runtime/carrying.ts";
import { clientsOf, type Detector, logPath, stateFolderOf, subscriptionsIn } from "./runtime/detector.ts";
import { REPORTERS, toldFolder } from "./runtime/notices.ts";

export const DETECTORS: readonly Detector[] = await Promise.all(
  HOOK_KEYS.map(async (key) => (await import(`./detectors/${key}/detector.ts`)).detector),
);

function inspect(host: Host): Check[] {
  const file = loadHooksConfig(host);
  if (file.state !== "loaded") {
    return file.state === "broken" ? [failed("config", file.problem, file.fix)] : [];
  }
  const enabled = DETECTORS.filter(({ key }) => isEnabled(file, key));
  const fix = `correct or remove it in ${file.path}`;
  const faults = faultsIn(file.value, host.home).map(({ message }) => failed("entry", message, fix));
  return [passed("config", `${counted(enabled.length, "hook")} enabled in ${file.path}`), ...faults];
}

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
function notesOf({ key, readsCatalog, carries }: Detector, host: Host): Record<string, readonly string[]> {
  const file = loadHooksConfig(host);
  const reports = Object.entries(REPORTERS)
    .filter(([, keys]) => keys.find((one) => isWanted(file, one, host)) === key).map(([name]) => name);
  const catalog = locate(CATALOG_FILE, host);
  const hasCatalog = readsCatalog && (host.drafts?.has(catalog) || exists(catalog));
  const entry = fieldsOf(file.state === "loaded" && file.value.entries[key]);
  const places = ["roots", "files"].filter((name) => name in entry).map((
    name,
  ) => [name, stringsIn(entry[name])]);
  const carried = carries && isWanted(file, carries.key, host) &&
    carriedNotes(carries.key, notesOf(carries, host));
  return { reports, needs: hasCatalog ? ["catalog"] : [], ...Object.fromEntries(places), ...carried };
}

/** A hook that was wired by hand may count on every call, and the one that reports a faulty config needs them. */
function concernsOf(detector: Detector, host: Host): Concerns | undefined {
  if (!host.isInstalled || !detector.concerns || notesOf(detector, host).reports.length > 0) return undefined;
  return detector.concerns(fieldsOf(entryOf(loadHooksConfig(host), detector.key, host)));
}

export function programOf(detector: Detector): Program {
  const { key, summary, helpers, log, readsCatalog, places = [] } = detector;
  const [carrier] = DETECTORS.filter(({ carries }) => carries === detector).map(({ key }) =>
    programName(key)
  );
  return {
    name: programName(key),
    summary,
    entry: `hooks/detectors/${key}/main.ts`,
    variant: detector.hasInstalledEntry
      ? { entry: `hooks/detectors/${key}/installed_main.ts`, isNeeded: ({ isInstalled }) => !!isInstalled }
      : undefined,
    onFailure: "allow",
    canPause: true,
    denies: detector.denies,
    asks: detector.asks,
    config,
    helpers,
    carrier,
    places: [
      ...log ? logPlaces(log, clientsOf(detector)) : [],
      ...readsCatalog ? [CATALOG_FILE] : [],
      ...places,
    ],
    hasSelfChecks: true,
    records: (host) => grantsOf(detector, host).write!,
    subscriptions(host, client) {
      if (carrier && isBeside(carrier, host)) return [];
      return subscriptionsIn(client, detector)
        .map((one) => ({ ...one, concerns: concernsOf(detector, host) }));
    },
    isConfigured: (host) => isWanted(loadHooksConfig(host), key, host),
    notes: (host) => notesOf(detector, host),
    grants: (host) => grantsOf(detector, host),
    handler(host) {
      const file = loadHooksConfig(host);
      return isWanted(file, key, host) || host.notes?.carries
        ? programHandler(detector, file, host)
        : undefined;
    },
  };
}

export const HOOK_PROGRAMS: readonly Program[] = DETECTORS.map(programOf);
