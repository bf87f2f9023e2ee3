import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { CONFIG_FILES } from "../../../core/config/own_places.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { ProtectedPlace } from "../../../core/lib/protected_place.ts";
import { failure } from "../../../core/program/handler.ts";
import { wideRead } from "../../../core/program/wide_read.ts";
import type { Options } from "../../config/schema.ts";
import { INSTALL_RULES } from "../../lib/install/denials.ts";
import { listedOr, placed, rootsIn, skillRoots } from "../../lib/install/places.ts";
import { installVerdict } from "../../lib/install/rules.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";

const placesOf = ({ roots, files }: Options, host: Pick<Host, "home">): ProtectedPlace[] => [
  { kind: "built", path: "manifest.json", isBeside: true },
  { kind: "built", path: "gatehouse-runtime/" },
  ...placed("installed folder", listedOr(skillRoots(host), roots, host), host),
  ...placed(
    "installed file",
    listedOr(["~/AGENTS.md", ...standardFiles(CLIENTS, "instructions", host)], files, host),
    host,
  ),
  ...CLIENTS.flatMap(({ files: { instructions, instructionsImport } }) =>
    instructionsImport ? [{ kind: "import", path: instructions! } as const] : []
  ),
];

export const detector: Detector = {
  key: "installed_artifact_guard",
  summary: "Refuses edits and shell writes to installed skills, instructions and programs.",
  isRecommended: true,
  subscriptions: () => [{ event: "pre_tool", timeoutSeconds: TIMEOUT_SECONDS }],
  concerns: (options, host) => ({ places: placesOf(options, host) }),
  stateFolder: false,
  denies: true,
  readsActs: true,
  asks: true,
  ...INSTALL_RULES,
  protects: true,
  places: CONFIG_FILES,
  grants: (host) => ({ ...wideRead(host), env: ["CDPATH"] }),
  health: (host, options) => ({ figures: rootsIn(placesOf(options, host)) }),
  detect: ({ acts, host, options }) => installVerdict(acts, placesOf(options, host), options, host),
  onFailure: (cause, isBadPayload) => isBadPayload ? failure("installed-artifact-guard", cause) : undefined,
};
