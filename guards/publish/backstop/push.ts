/** A push, as git describes it to a `pre-push` hook. */
import { Refusal } from "../../../core/lib/errors.ts";
import { literal } from "../../../core/shell/word.ts";
import { type PushArguments, readPushArguments } from "../../../core/acts/git/arguments.ts";

export interface Update {
  /** The remote's ref, in full. */
  readonly ref: string;
  /** The object that it is to point at. Undefined for a deletion. */
  readonly object?: string;
  /** The object that it points at now. Undefined if the remote has no such ref. */
  readonly replaces?: string;
}

export interface Push {
  readonly dir: string;
  readonly gitDir: string;
  /** The remote's name, or the URL again if it has none. */
  readonly remote: string;
  readonly url: string;
  readonly updates: readonly Update[];
  /** The command line of the git that runs the hook, if the system shows it. */
  readonly command: string;
  /** That of a pass, from the environment. */
  readonly token?: string;
  /** The processes that it runs in, as the hook lists them. */
  readonly ancestry?: string;
}

export function readUpdates(input: string): Update[] {
  return input.split("\n").filter(Boolean).map((line) => {
    // The first field is the source as it was typed, which may hold spaces.
    const [, object, ref, old] = / ([\da-f]{40,64}) (\S+) ([\da-f]{40,64})$/.exec(line) ?? [];
    if (ref === undefined) throw new Refusal("its input is not what git gives a pre-push hook");
    const [sent, replaces] = [object, old].map((id) => /^0+$/.test(id) ? undefined : id);
    return { ref, object: sent, replaces };
  });
}

/** Git does not tell the hook of a dry run or a mirror. Undefined if its command line is not known. */
export function argumentsOf({ command }: Push): PushArguments | undefined {
  const words = command.trim().split(/\s+/);
  const at = words.indexOf("push");
  if (at < 0 || !/(^|\/)git$/.test(words[0])) return undefined;
  return readPushArguments(words.slice(at).map((word) => literal(word)));
}

export const branchOf = ({ ref }: Update): string | undefined => /^refs\/heads\/(.+)/.exec(ref)?.[1];
