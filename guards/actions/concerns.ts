/** Whether a listed rule may name a call. The dispatcher asks this, so it must be quick and may err towards yes. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { type ConfigSource, readConfig } from "../../core/config/read.ts";
import { changesFile, folderIfNamed } from "./lib/matching.ts";
import type { ListedRule } from "./lib/policy.ts";
import { PROJECT_FILE } from "./lib/project_files.ts";
import { salvage } from "./lib/salvage.ts";

/** `owners` are the rules that the build remembered, and `roots` the checkouts that have a file of their own. */
export function mayBeListed(
  acts: readonly Act[],
  owners: readonly string[],
  roots: readonly string[],
  host: ConfigSource,
): boolean {
  const isNamed = (rule: ListedRule): boolean => acts.some((act) => folderIfNamed(rule, act, host.home));
  return owners.some((json) => isNamed(JSON.parse(json))) || roots.some((root) => {
    const file = readConfig({ standard: `${root}/${PROJECT_FILE}` }, host, salvage);
    return file.state !== "loaded" || !file.value.isJson || file.value.rules.some(isNamed) ||
      ofKind(acts, "write").some((act) => changesFile(act, root));
  });
}
