/** The `.gatehouse.json` of the checkout that doctor or status is run in. */
import { type Check, warned } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { projectPolicy, SETUP_HINT } from "../../guards/actions/config/load.ts";
import { policyChecks } from "../../guards/actions/inspect.ts";
import { PROJECT_FILE, rootsAbove } from "../../guards/actions/lib/project_files.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { ownCommand } from "../lib/self.ts";

export async function checkProjectRules(folder: string, host: Host): Promise<Check[]> {
  const [roots, checks] = [rootsAbove([folder], host), [] as Check[]];
  if (exists(`${folder}/${PROJECT_FILE}`) && !roots.includes(folder)) {
    const detail = `${folder}/${PROJECT_FILE} has no effect, since it is not at the root of a git checkout`;
    checks.push(warned("config", detail, "move it there"));
  }
  for (const root of roots) {
    const policy = projectPolicy(root, host);
    if (actionGuard.isConfigured(host)) checks.push(...await policyChecks(policy, host));
    else {
      const detail = `${policy.path} has no effect, since the action guard is off`;
      checks.push(warned("config", detail, `run \`${ownCommand()} setup ${SETUP_HINT}\``));
    }
  }
  return checks;
}
