import { isKind } from "../../../core/clients/tools.ts";
import { CONFIG_FILES } from "../../../core/config/places.ts";
import { stringsIn } from "../../../core/lib/json.ts";
import { failure } from "../../../core/program/handler.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { newSkillVerdict } from "../../lib/install/new_skills.ts";
import { editTargets } from "../../lib/install/protection.ts";
import { realPathsFor, wideRead } from "../../lib/install/real_paths.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";
import { Artifacts } from "./artifacts.ts";
import { shellVerdict } from "./shell.ts";

const unchecked = (cause: string): Verdict => failure("installed-artifact-guard", cause);

export const detector: Detector = {
  key: "installed_artifact_guard",
  summary: "Refuses edits and shell writes to installed skills, instructions and programs.",
  isRecommended: true,
  subscriptions: () => [{ event: "pre_tool", tools: ["shell", "edit"], timeoutSeconds: TIMEOUT_SECONDS }],
  stateFolder: false,
  denies: true,
  asks: true,
  hasInstalledEntry: true,
  protects: true,
  places: CONFIG_FILES,
  grants: (host) => ({ ...wideRead(host), env: ["CDPATH"] }),
  health: (host, options) => ({ figures: { protected_roots: new Artifacts(options, host).roots } }),
  detect({ call, acts, host, options }) {
    if (!isKind(call!, "edit")) return shellVerdict(acts, new Artifacts(options, host));
    const artifacts = new Artifacts(options, host, realPathsFor(call!));
    const targets = editTargets(call!, host);
    const isWhole = targets.length > 0 &&
      stringsIn(call!.input).some((text) =>
        /\*\*\* End Patch/.test(text.split("*** Begin Patch").slice(1).join())
      );
    if (call!.tool.endsWith("apply_patch") && !isWhole) {
      return unchecked("the patch is incomplete, so the files that it changes are not known");
    }
    const made: string[] = [];
    for (const path of targets) {
      const skill = artifacts.newSkillAt(path, false);
      const denial = skill ? undefined : artifacts.denialOf(path, "content");
      if (denial) return denial;
      if (skill) made.push(skill);
    }
    return made.length > 0 ? newSkillVerdict(made, made.length === targets.length) : undefined;
  },
  onFailure: (cause, isBadPayload) => isBadPayload ? unchecked(cause) : undefined,
};
