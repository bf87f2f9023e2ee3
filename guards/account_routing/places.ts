/** Which workspace an act is in, and which it may be in if a path in the config is wrong. */
import type { Sending } from "../../core/acts/lib/act.ts";
import { basename, isInside } from "../../core/lib/paths.ts";
import { nearMiss } from "../../core/lib/suggest.ts";
import { canonicalFolder, type RoutingConfig, type Workspace } from "./config.ts";
import type { Surroundings } from "./surroundings.ts";

export interface Placement {
  readonly cwd: string;
  readonly here?: Workspace;
}

/** A folder is in the innermost workspace that holds it, its real path or its place in the main checkout. */
export function placementOf(
  act: Sending,
  session: string,
  config: RoutingConfig,
  seen?: Surroundings,
): Placement {
  const inner = (best: Placement, other: Placement): Placement =>
    other.here && other.here !== best.here && isInside(other.here.root, best.here?.root ?? "/")
      ? other
      : best;
  // A command that steps into a workspace is in it, and one that steps out of the session's is still in that.
  const [outer, own = outer] = [session, act.program?.cwd ?? []].flat().map((folder) =>
    [folder, ...seen?.alsoAt[folder] ?? []].map((path): Placement => {
      const cwd = canonicalFolder(path, config);
      return { cwd, here: config.workspaces.find(({ root }) => isInside(cwd, root)) };
    }).reduce(inner)
  );
  return inner(outer, own);
}

/** Whether a root leads to a folder but for a slip in its names. `client1` is no slip for `client2`. */
function isSlipFor(root: string, cwd: string): boolean {
  const names = cwd.split("/");
  const letters = (name: string): string => name.replace(/\d/g, "");
  return root.split("/").every((name, at) =>
    name === names[at] ||
    (at < names.length && letters(name) !== letters(names[at]) && nearMiss(name, [names[at]]) !== undefined)
  );
}

/** Whether one of a folder's names is like a root's last, as after a move or a change to `acme-2027`. */
function isNamedLike(root: string, cwd: string): boolean {
  const name = basename(root).toLowerCase();
  const names = cwd.toLowerCase().split("/").flatMap((one) => [one, ...one.split(/[-_. ]/)]);
  return nearMiss(name, names.filter(Boolean)) !== undefined;
}

/**
 * The workspaces whose folder is not where the config says, and may be this one. One that has gone since setup may
 * be any folder that is in no other. `absentAtSetup` is undefined if setup did not install the guard.
 */
export function lostWorkspaces(
  { cwd, here }: Placement,
  { workspaces, home }: RoutingConfig,
  seen?: Surroundings,
  absentAtSetup?: readonly string[],
): Workspace[] {
  return workspaces.filter(({ key, root, oddity }) => {
    const isThere = seen?.isThere[key];
    if (seen === undefined || isThere || oddity || isInside(cwd, root)) return false;
    const isPossible = !here || isInside(root, here.root);
    if (isThere === undefined) return isPossible && isSlipFor(root, cwd);
    const own = isInside(cwd, home) ? cwd.slice(home.length) : cwd;
    return (isPossible && isNamedLike(root, own)) || (!here && absentAtSetup?.includes(key) === false);
  });
}
