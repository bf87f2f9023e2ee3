/** What doctor says of each workspace's folder. Only the command may look at those. */
import { pathMeant } from "../../core/config/slips.ts";
import { type Check, failed, warned } from "../../core/lib/check.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";

export function rootChecks(root: string, roots: readonly string[]): Check[] {
  const info = unlessAbsent(() => Deno.statSync(root));
  if (!info) {
    const meant = pathMeant(root);
    if (meant === undefined || roots.includes(meant) || !Deno.statSync(meant).isDirectory) {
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
