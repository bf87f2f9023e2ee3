import { type Arguments, optionValue, splitArguments } from "../../shell/options.ts";
import { literal, type Word } from "../../shell/word.ts";

export interface PushArguments {
  readonly flags: string[];
  /** The same, with their values. */
  readonly options: Arguments["options"];
  /** The remote or URL, if one is named. */
  readonly destination?: Word;
  readonly refspecs: readonly Word[];
  /** A dry run, or a request for help. */
  readonly changesNothing: boolean;
}

const VALUED = "-o --push-option --repo --receive-pack --exec --recurse-submodules --remote -P --prefix";

/** A token from a variable does not change where a URL leads. */
function withoutSecret(url: Word): Word {
  const [, scheme, rest] = /^(\w+:\/\/)[^/]*@([\w.:/~-]+)$/.exec(url.text) ?? [];
  return url.known || rest === undefined ? url : literal(scheme + rest);
}

/** Reads what follows `git`, from `push` or one of its kin. */
export function readPushArguments([verb, ...args]: readonly Word[]): PushArguments {
  const parsed = splitArguments(args, { valued: VALUED, anywhere: true });
  const operands = parsed.operands.slice(verb.text === "subtree" ? 1 : 0);
  const [destination = optionValue(parsed, "--repo"), ...refspecs] = operands;
  const flags = parsed.options.map(([name]) => name);
  // Git takes any unambiguous start of an option's name, so a shortened one may swallow or cancel the dry run.
  const isShortened = (flag: string): boolean =>
    flag.length > 3 &&
    `${VALUED} --no-dry-run`.split(" ").some((full) => full !== flag && full.startsWith(flag));
  const isCertain =
    args.every(({ known, quoted, text }) => known || quoted || /^\$\(git (branch|rev-parse)/.test(text)) &&
    !flags.some((flag) => isShortened(flag) || flag === "--no-dry-run");
  return {
    flags,
    options: parsed.options,
    destination: destination && withoutSecret(destination),
    refspecs,
    changesNothing: isCertain && flags.some((flag) => ["-n", "--dry-run", "-h", "--help"].includes(flag)),
  };
}
