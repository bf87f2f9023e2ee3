/** The quick look at the disk that spares most copies, moves and redirections any further reading. */
import type { Invocation } from "../../shell/types.ts";
import { originOf, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { writesOf } from "../../shell/writes.ts";
import type { Machine } from "../lib/machine.ts";
import { type Rewrite, rewritesBy } from "./redirections.ts";

/** Past this many, a listing of the folder costs less than a look at each. */
const MAX_LOOKS = 64;

/** Whether something may already be where a command rewrites a file, or puts a copy. */
export function mayOverwrite(invocation: Invocation, machine: Machine): boolean {
  const { words, cwd, parent } = invocation;
  const isTaken = ({ path }: Rewrite): boolean =>
    path.known ? machine.holdsData(pathFrom(cwd, path)) : !invocation.replaces;
  if (rewritesBy(invocation, machine.host.home).some(isTaken)) return true;
  const writes = writesOf(invocation)?.filter(({ change }) => /^(copy|move|link)$/.test(change)) ?? [];
  const isFound = (word: Word): boolean =>
    !word.known && (programOf(parent?.words[0]) === "find" || /\bfind\b/.test(originOf([word])));
  if (writes.length > 0 && words.some(isFound)) return true;
  // A folder that is copied into loses nothing itself.
  return writes.some(({ path, deep }, at) =>
    !path.known ? deep : at > MAX_LOOKS || machine.holdsData(path, deep)
  );
}
