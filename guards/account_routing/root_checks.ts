/** What doctor says of each workspace's folder. Only the command may look at those. */
import { type Check, failed, warned } from "../../core/lib/check.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { entriesIn, exists } from "../../core/lib/files.ts";
import { resolve } from "../../core/lib/paths.ts";
import { nearMiss } from "../../core/lib/suggest.ts";

/** The folder that a missing root is a slip for, unless that is guarded already. */
function folderMeant(root: string, roots: readonly string[]): string | undefined {
  let meant = "/";
  for (const name of root.split("/")) {
    const folders = (): string[] => entriesIn(meant).flatMap((entry) => entry.isFile ? [] : entry.name);
    const found = exists(resolve(meant, name)) ? name : nearMiss(name, folders());
    if (found === undefined) return undefined;
    meant = resolve(meant, found);
  }
  return roots.includes(meant) ? undefined : meant;
}

export function rootChecks(root: string, roots: readonly string[]): Check[] {
  const info = unlessAbsent(() => Deno.statSync(root));
  if (!info) {
    const meant = folderMeant(root, roots);
    if (meant === undefined) {
      return [warned("workspace", `${root} does not exist`, "correct the path if it is mistyped")];
    }
    return [
      failed(
        "workspace",
        `${root} does not exist, and ${meant} is not guarded`,
        "correct the path, or make that folder",
      ),
    ];
  }
  return info.isDirectory
    ? []
    : [failed("workspace", `${root} is a file, so no session is in it`, "name its folder")];
}
