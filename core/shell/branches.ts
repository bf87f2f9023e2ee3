/** Where a command stands among the `&&`, `||`, `if` and `case` of its line, and so what has surely run before it. */

/** One of the parts of a chain or a conditional. The first always runs. */
export interface Branch {
  /** Tells this pass over the chain from every other. */
  readonly of: number;
  readonly at: number;
  /** The parts from this one on have all succeeded, up to `at`. */
  readonly since: number;
}

/** What is sure of an earlier command when a later one runs, given the branches that each is in, outermost first. */
export function certainty(
  earlier: readonly Branch[] = [],
  later: readonly Branch[] = [],
): "succeeded" | "ran" | undefined {
  const fork = earlier.findIndex(({ of, at }, depth) => of !== later[depth]?.of || at !== later[depth].at);
  if (fork < 0) return "ran";
  const [own, other] = [earlier[fork], later[fork]];
  if (earlier.slice(fork + 1).some(({ at }) => at > 0)) return undefined;
  if (own.of === other?.of) return own.at >= other.since ? "succeeded" : undefined;
  return own.at === 0 ? "ran" : undefined;
}
