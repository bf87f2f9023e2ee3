/** `jj git push`, as the git push that it amounts to. */
import { jjWorkspace } from "../../git/worktrees.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Effects, Invocation } from "../../shell/types.ts";
import { joinWords, literal, pathFrom, type Word } from "../../shell/word.ts";
import type { Machine } from "../lib/machine.ts";
import { setOf } from "../lib/words.ts";
import { jjAlias } from "./jj_config.ts";

const VALUED =
  "-R --repository --at-operation --at-op --color --config --config-file --remote -b --bookmark " +
  "--branch -t --tag -r --revisions --revision -c --change --named -o --option";
const CHOOSES_MORE = "--all --tracked --deleted -r --revisions --revision -t --tag".split(" ");

/** An alias cannot take any of these names. */
const COMMANDS = setOf(
  `abandon absorb arrange backout bench bisect bookmark commit config debug describe diff diffedit duplicate edit evolog
  file fix gerrit git help interdiff log metaedit new next op operation parallelize prev rebase redo resolve restore
  revert root run show sign simplify-parents sparse split squash status tag undo unsign util version workspace`,
);
const MAX_ALIAS_DEPTH = 10;

export interface JjPush {
  readonly asGit: Invocation;
  /** Whether its arguments name every bookmark that it pushes. */
  readonly namesBranches?: boolean;
  /** Set if it is a push only in that this word may be an alias for one. */
  readonly unknownVerb?: string;
}

/** The push that a run of jj amounts to, or the command that it starts. */
export function readJj(
  invocation: Invocation,
  machine: Machine,
  depth: number = 0,
): JjPush | Required<Pick<Effects, "launches">> | undefined {
  const { words, cwd, env } = invocation;
  const parsed = splitArguments(words.slice(1), { valued: VALUED, anywhere: true });
  const [group, verb] = parsed.operands;
  if (group === undefined) return undefined;
  if (group.text === "util" && verb?.text === "exec") {
    return { launches: [{ words: parsed.operands.slice(2) }] };
  }
  if (COMMANDS.has(group.text) && (group.text !== "git" || verb?.text !== "push")) return undefined;

  const dir = pathFrom(cwd, optionValue(parsed, "-R", "--repository") ?? literal("."));
  const workspace = dir.known ? jjWorkspace(dir.text, (path) => machine.readText(path)) : undefined;
  const asGit = (...args: Word[]): Invocation => ({
    ...invocation,
    words: [literal("git"), literal("push"), ...args],
    cwd: workspace ? literal(workspace.checkout) : dir,
    env: workspace ? env.with("GIT_DIR", literal(workspace.gitDir)) : env,
  });
  if (group.text !== "git") {
    const alias = depth < MAX_ALIAS_DEPTH && jjAlias(group.text, parsed, workspace, invocation, machine);
    if (!alias) return { asGit: asGit(), unknownVerb: group.text };
    const expanded = words.flatMap((word) => word === group ? alias.map(literal) : word);
    return readJj({ ...invocation, words: expanded }, machine, depth + 1);
  }
  const bookmarks = optionValues(parsed, "-b", "--bookmark", "--branch");
  const made = [
    ...optionValues(parsed, "--named").map((word) => ({ ...word, text: word.text.split("=")[0] })),
    ...optionValues(parsed, "-c", "--change").map(() => literal("push-change")),
  ];
  const isName = ({ text }: { text: string }): boolean => /^[\w./-]+$/.test(text);
  const refspecs = [
    ...bookmarks.filter(isName).map((name) => joinWords([name, name], ":")),
    ...made.map((name) => joinWords([literal("HEAD"), name], ":")),
  ];
  const flags = hasOption(parsed, "--dry-run", "-h", "--help") ? [literal("--dry-run")] : [];
  const remote = optionValue(parsed, "--remote") ?? literal("origin");
  return {
    asGit: asGit(...flags, remote, ...refspecs),
    namesBranches: refspecs.length > 0 && bookmarks.every(isName) && parsed.operands.length === 2 &&
      !hasOption(parsed, ...CHOOSES_MORE),
  };
}
