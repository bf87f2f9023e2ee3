import { CLIENTS } from "../core/clients/mod.ts";
import { CATALOG_FILE, HOOKS_FILE } from "../core/config/places.ts";
import { type Host, locate } from "../core/lib/host.ts";
import { type Check, failed, passed } from "../core/program/check.ts";
import type { ConfigFile, Program } from "../core/program/declaration.ts";
import { type Grants, mergeGrants } from "../core/program/grants.ts";
import { counted } from "../core/lib/text.ts";
import { detector as bareFilename } from "./detectors/bare_filename_detector/detector.ts";
import { faultsIn } from "./config/faults.ts";
import { hooksSchema } from "./config/published_schema.ts";
import { isEnabled, loadHooksConfig } from "./config/read.ts";
import { detector as installedArtifact } from "./detectors/installed_artifact_guard/detector.ts";
import { detector as installedSkillEdit } from "./detectors/installed_skill_edit_guard/detector.ts";
import { detector as lazyShortcut } from "./detectors/lazy_shortcut_detector/detector.ts";
import { detector as longSession } from "./detectors/long_session_detector/detector.ts";
import { detector as temporalReminder } from "./detectors/pre_tool_temporal_reminder/detector.ts";
import { detector as quoteProvenance } from "./detectors/quote_provenance_checker/detector.ts";
import { detector as repoGuardStop } from "./detectors/repo_guard_stop/detector.ts";
import type { Detector } from "./runtime/detector.ts";
import { CLIENT_HOMES, logPath, stateFolderOf, transcriptFolders } from "./runtime/folders.ts";
import { rotatedPath } from "./runtime/log.ts";
import { detector as sessionEnd } from "./detectors/session_end_checkpoint/detector.ts";
import { detector as briefScanner } from "./detectors/sub_agent_brief_scanner/detector.ts";

export const DETECTORS: readonly Detector[] = [
  bareFilename,
  lazyShortcut,
  briefScanner,
  quoteProvenance,
  longSession,
  temporalReminder,
  installedSkillEdit,
  installedArtifact,
  repoGuardStop,
  sessionEnd,
];

function inspect(host: Host): Check[] {
  const file = loadHooksConfig(host);
  if (file.state !== "loaded") {
    return file.state === "broken" ? [failed("config", file.problem, file.fix)] : [];
  }
  return [
    passed(
      "config",
      `${
        counted(DETECTORS.filter(({ key }) => isEnabled(file, key)).length, "hook")
      } enabled in ${file.path}`,
    ),
    ...faultsIn(file.value).map(({ message }) =>
      failed("entry", message, `correct or remove it in ${file.path}`)
    ),
  ];
}

const config: ConfigFile = {
  ...HOOKS_FILE,
  schemaName: "hooks",
  schema: hooksSchema,
  example: { hooks: Object.fromEntries(DETECTORS.map(({ key }) => [key, true])) },
  setupHint: "--hook all",
  isAlwaysInspected: true,
  inspect,
};

function grantsOf(detector: Detector, host: Host): Grants {
  const { log, readsTranscripts, readsCatalog } = detector;
  const logs = log ? CLIENTS.map(({ name }) => logPath(log, name, host)) : [];
  const state = [stateFolderOf(detector, host) ?? []].flat();
  // Rotation is a rename, which needs read on its source.
  const read = [
    ...logs,
    ...state,
    ...readsTranscripts ? Object.values(transcriptFolders(host)) : [],
    ...readsCatalog ? [locate(CATALOG_FILE, host)] : [],
  ];
  return mergeGrants(
    { read, write: [...logs, ...logs.map(rotatedPath), ...state] },
    detector.grants?.(host) ?? {},
  );
}

export function programOf(detector: Detector): Program {
  const { key, summary, helpers, log, readsCatalog, places = [] } = detector;
  return {
    name: key.replaceAll("_", "-"),
    summary,
    entry: `hooks/detectors/${key}/main.ts`,
    onFailure: "allow",
    config,
    helpers,
    places: [
      ...log ? CLIENT_HOMES : [],
      ...log?.codexVariable ? [{ standard: `~/.codex/${log.name}`, variable: log.codexVariable }] : [],
      ...readsCatalog ? [CATALOG_FILE] : [],
      ...places,
    ],
    hasSelfChecks: true,
    subscriptions: (_, client) => detector.subscriptions(client),
    isConfigured: (host) => isEnabled(loadHooksConfig(host), key),
    grants: (host) => grantsOf(detector, host),
  };
}

export const HOOK_PROGRAMS: readonly Program[] = DETECTORS.map(programOf);
