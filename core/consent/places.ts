/** Where an act happens, for a standing yes that holds in one folder. */
import type { Act, GitCall } from "../acts/lib/act.ts";
import type { Target } from "../acts/lib/targets.ts";
import { countWork } from "../lib/deadline.ts";
import type { Host } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";
import { isVisible, RealPaths } from "../lib/real_paths.ts";

/** Joins a path to a folder and keeps each `..`, since a link may come before it. */
const from = (folder: string, path: string): string => path.startsWith("/") ? path : `${folder}/${path}`;

const placeOf = ({ real, rest = "", mayBeAnywhere }: Target): string | null =>
  mayBeAnywhere || /[$`]|\.\.|\/./.test(rest) ? null : real;

/** Git acts on a whole checkout, from whichever of its folders it is run. */
function checkoutOf({ location }: GitCall, paths: RealPaths): (string | null)[] {
  if (location === undefined) return [null];
  const { dir, gitDir, workTree } = location;
  let root = paths.of(dir);
  while (root !== "/" && !isVisible(`${root}/.git`)) root = dirname(root);
  return [root, ...[gitDir, workTree].flatMap((path) => path ? paths.of(from(dir, path)) : [])];
}

function placesOfOne(act: Act, paths: RealPaths): (string | null)[] {
  const { folder, command } = act;
  if (command?.host !== undefined) return [null];
  if (act.kind === "write") return act.targets.map(placeOf);
  if (act.kind === "discard" && act.loss.of === "files") return act.loss.targets.map(placeOf);
  if ("git" in act && act.git) return checkoutOf(act.git, paths);
  if (!folder.known) return [null];
  // Any argument may move the work elsewhere, as `-chdir=../prod` does.
  const named = (command?.words.slice(1) ?? []).map(({ text }) => {
    countWork(text.length);
    return paths.of(from(folder.text, text.replace(/^-[\w-]+=|^-\w(?=[./])/, "")));
  });
  return [paths.of(folder.text), ...named.filter((path) => !path.startsWith("/dev/") && isVisible(path))];
}

/** Real paths. Null stands for another machine, or a place that is not known until the call runs. */
export function placesOf(acts: readonly Act[], host: Pick<Host, "links" | "readable">): (string | null)[] {
  const paths = new RealPaths(host);
  return [...new Set(acts.flatMap((act) => placesOfOne(act, paths)))];
}
