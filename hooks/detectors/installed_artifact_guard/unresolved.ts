/** Writes to a path that has a wildcard or an unknown variable in it. */
import { isInside } from "../../../core/lib/paths.ts";
import { mayTouch } from "../../../core/shell/possible_writes.ts";
import { originOf, unknown, type Word } from "../../../core/shell/word.ts";
import { block, type Verdict } from "../../../core/verdict.ts";
import type { Artifacts } from "./artifacts.ts";

export const UNREADABLE: Verdict = block([], {
  what: "a command that may change an installed copy",
  why: "It names a protected place, and what it writes cannot be worked out.",
  next: "write it with literal paths. To change an installed copy, change its source and install again.",
  cause: "unreadable_command",
});

/** An expansion that gives a path's last name, and so leads into no other folder. */
const LAST_NAME =
  /\$\(basename (?:[^();&|\n]|\((?:[^()]|\([^()]*\))*\))*\)|`basename [^`;&|\n]*`|\$\{\w+##\*\/\}/g;

/** The folder that the path is known to start with, and the rest. `literals` are folders whose names are only text. */
function knownPart(text: string, literals: readonly string[]): [folder: string, rest: string] {
  const from = Math.max(0, ...literals.map((dir) => text.startsWith(`${dir}/`) ? dir.length : 0));
  const cut = text.lastIndexOf("/", from + text.slice(from).search(/[*?[$`~{(]|$/));
  return [text.slice(0, Math.max(cut, 0)) || "/", text.slice(cut + 1)];
}

export function unresolvedDenial(
  path: Word,
  isWhole: boolean,
  cwd: Word,
  artifacts: Artifacts,
): Verdict | undefined {
  const [spelled, rest] = knownPart(path.text, [...cwd.known ? [cwd.text] : [], artifacts.home]);
  const [folder, { places }] = [artifacts.paths.of(spelled), artifacts];
  const pattern = `${folder}/${rest}`;
  const write = { path: unknown(pattern), deep: isWhole };
  const reached = mayTouch(write, places, {}) && places.find((place) => mayTouch(write, [place], {}));
  if (reached) {
    return isInside(folder, reached)
      ? artifacts.denialOf(pattern, "content")
      : artifacts.denialOf(reached, "tree");
  }
  // A variable at the start may hold any path. Further on, it leads only below the folder.
  const mayLeadThere = (spelled === cwd.text && /^[$`~]/.test(rest)) ||
    places.some((place) => isInside(place, folder));
  if (!/[$`~]/.test(rest) || !mayLeadThere || !artifacts.isNamedIn(`${rest} ${originOf([path])}`)) {
    return undefined;
  }
  const asPattern = rest.replace(LAST_NAME, "*");
  const mayReach = /[$`~]|(^|\/)\.\.(\/|$)/.test(asPattern) ||
    mayTouch({ path: unknown(`${folder}/${asPattern}`), deep: isWhole }, places, {});
  return mayReach ? UNREADABLE : undefined;
}
