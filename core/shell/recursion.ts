/** How far a script or function that calls itself is followed. */
import type { State } from "./state.ts";
import type { Scope } from "./types.ts";
import { sameWord, unknown } from "./word.ts";

const EXACT_LEVELS = 5;

function isSameCall(a: State, b: State): boolean {
  return sameWord(a.cwd, b.cwd) && a.args.length === b.args.length &&
    a.args.every((word, index) => sameWord(word, b.args[index])) && a.env.equals(b.env, sameWord);
}

/**
 * The state to read code in, or undefined if that would add nothing. Other arguments may lead down another
 * branch, so they are followed for a few levels, and then once more as if they could be anything.
 */
export function stateOnEntry(
  code: unknown,
  state: State,
  { active }: Scope,
  atLeast: number,
): State | undefined {
  const earlier = active.filter((one) => one.code === code);
  if (earlier.length < atLeast) return state;
  if (earlier.length > EXACT_LEVELS || earlier.some((one) => isSameCall(one.state, state))) return undefined;
  if (earlier.length >= 2 && !(state.cwd.known && state.args.every(({ known }) => known))) return undefined;
  if (earlier.length < EXACT_LEVELS) return state;
  return { ...state, args: [state.args[0], unknown("$@", state.args)] };
}
