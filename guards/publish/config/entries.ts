/** The entries of `live_branches` and `publish_commands`, as people write them. */
import { commandStart } from "../../../core/acts/deploy/listed.ts";

/** A key that can only have been meant as `publish_commands`. */
export const COMMANDS_KEY = /^pub.*c\w*[md]|^(?![_$#/]).*(comm?ands?|cmds?)$/i;

/** What git refuses in a branch's name, but for the `*` of a pattern, and what only a regex or a paste would have. */
const NOT_A_BRANCH = /[~^:?[\\|{}()"'`‘’“”\p{C}]|\.\.|(?<!\d)\.\*|\/\/|^[-./!]|[./$]$|^HEAD$/u;

/** One entry may list several. */
export const branchesIn = (entry: string): string[] => entry.split(/[\s,;]+/).filter(Boolean);

export function isBranchList(entry: string): boolean {
  const names = branchesIn(entry);
  return names.length > 0 && !names.some((name) => NOT_A_BRANCH.test(name));
}

/** An operator, a variable, an assignment, a placeholder or a second entry would keep it from ever matching. */
export function isCommandStart(entry: string): boolean {
  const start = commandStart(entry);
  const unquoted = start.replace(/"[^"$`]*"|'[^']*'|\\./g, "x");
  return /^[^\s=*"']+(\s|$)|^(["'])[^=]*\/.*\2/.test(start) &&
    !/[;&|<>$`{}()"'‘’“”\p{C}]|(^|\s)[#^![?]|,(\s|$)|[a-z]\.$/u.test(unquoted.replaceAll("\t", " "));
}

/** The commands that a faulty entry may have meant, which are blocked until it is corrected. */
export function commandsMeant(entry: string): string[] {
  if (isCommandStart(entry)) return [entry];
  return entry.replace(/["'‘’“”^]|\p{Cf}|^\s*`|(?<=\w)\.\s*$/gu, "").split(/[;&|,\n]/)
    .map((part) => part.replace(/^[\s$]*(\w+=\S*\s+)*/, "").replace(/[<>$`[{(?#].*/s, "").trim())
    .filter((command) => isCommandStart(command) && !/^cd\b/.test(command));
}
