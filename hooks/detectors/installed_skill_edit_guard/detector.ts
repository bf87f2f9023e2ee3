import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { ProtectedPlace } from "../../../core/lib/protected_place.ts";
import { wideRead } from "../../../core/program/wide_read.ts";
import type { Options } from "../../config/schema.ts";
import { INSTALL_RULES } from "../../lib/install/denials.ts";
import { listedOr, placed, rootsIn, skillRoots } from "../../lib/install/places.ts";
import { installVerdict } from "../../lib/install/rules.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";

const placesOf = ({ roots }: Options, host: Pick<Host, "home">): ProtectedPlace[] =>
  placed(
    "installed folder",
    listedOr([...skillRoots(host), ...standardFiles(CLIENTS, "otherSkills", host)], roots, host),
    host,
  );

export const detector: Detector = {
  key: "installed_skill_edit_guard",
  summary: "Refuses an edit tool's change to an installed skill, and points to its source.",
  isRecommended: true,
  subscriptions: () => [{ event: "pre_tool", tools: ["edit"], timeoutSeconds: TIMEOUT_SECONDS }],
  concerns: (options, host) => ({ places: placesOf(options, host) }),
  stateFolder: false,
  denies: true,
  readsActs: true,
  asks: true,
  ...INSTALL_RULES,
  grants: wideRead,
  health: (host, options) => ({ figures: rootsIn(placesOf(options, host)) }),
  detect({ acts, host, options }) {
    const edits = acts.filter(({ kind, command }) => kind === "write" && command === undefined);
    return installVerdict(edits, placesOf(options, host), options, host);
  },
};
