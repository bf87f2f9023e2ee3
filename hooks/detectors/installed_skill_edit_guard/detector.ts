import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { isInside } from "../../../core/lib/paths.ts";
import { holdsSkills, newSkillAt, newSkillVerdict } from "../../lib/install/new_skills.ts";
import { editTargets, installedCopy, placed, skillRoots } from "../../lib/install/protection.ts";
import { realPathsFor, wideRead } from "../../lib/install/real_paths.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";

const usualRoots = (
  host: Host,
): string[] => [...skillRoots(host), ...standardFiles(CLIENTS, "otherSkills", host)];

export const detector: Detector = {
  key: "installed_skill_edit_guard",
  summary: "Refuses an edit tool's change to an installed skill, and points to its source.",
  isRecommended: true,
  subscriptions: () => [{ event: "pre_tool", tools: ["edit"], timeoutSeconds: TIMEOUT_SECONDS }],
  stateFolder: false,
  denies: true,
  asks: true,
  grants: wideRead,
  health: (host, { roots = usualRoots(host) }) => ({ figures: { protected_roots: placed(roots, host) } }),
  detect({ call, host, options: { roots = usualRoots(host) } }) {
    const real = (path: string): string => realPathsFor(call!).of(path);
    const targets = editTargets(call!, host).map(real);
    const made: string[] = [];
    for (const path of targets) {
      const root = placed(roots, host).map(real).find((root) => isInside(path, root));
      if (root === undefined) continue;
      const skill = newSkillAt(path, placed(roots, host).filter(holdsSkills).map(real), false);
      if (skill === undefined) return installedCopy(path, root);
      made.push(skill);
    }
    return made.length > 0 ? newSkillVerdict(made, made.length === targets.length) : undefined;
  },
};
