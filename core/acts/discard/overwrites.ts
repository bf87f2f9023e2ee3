/** The quick look at the disk that spares most copies, moves and redirections any further reading. */
import type { Invocation } from "../../shell/types.ts";
import { programOf } from "../../shell/word.ts";
import { writesOf } from "../../shell/writes.ts";
import type { Machine } from "../lib/machine.ts";

/** Past this many, a listing of the folder costs less than a look at each. */
const MAX_LOOKS = 64;

/** Whether something may already be where a command empties a file, or puts a copy. */
export function mayOverwrite(invocation: Invocation, machine: Machine): boolean {
  const { empties, words } = invocation;
  if (empties) return machine.holdsData(empties);
  const isCut = /^(truncate|dd)$/.test(programOf(words[0]));
  const writes = writesOf(invocation)?.filter(({ change }) => isCut || /^(copy|move|link)$/.test(change)) ??
    [];
  // A folder that is copied into loses nothing itself.
  return writes.some(({ path, deep }, at) =>
    !path.known ? deep || isCut : at > MAX_LOOKS || machine.holdsData(path, deep)
  );
}
