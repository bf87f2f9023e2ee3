/** `jj git push`, as the git push that it amounts to. */
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { joinWords, literal, pathFrom } from "../../shell/word.ts";

const VALUED =
  "-R --repository --at-operation --at-op --color --config --config-file --remote -b --bookmark " +
  "--branch -t --tag -r --revisions --revision -c --change --named -o --option";
const CHOOSES_MORE = "--all --tracked --deleted -r --revisions --revision -t --tag".split(" ");

export interface JjPush {
  readonly asGit: Invocation;
  /** Whether its arguments name every bookmark that it pushes. */
  readonly namesBranches: boolean;
}

export function readJjPush(invocation: Invocation): JjPush | undefined {
  const parsed = splitArguments(invocation.words.slice(1), { valued: VALUED, anywhere: true });
  const [group, verb] = parsed.operands;
  if (group?.text !== "git" || verb?.text !== "push") return undefined;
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
  const dir = optionValue(parsed, "-R", "--repository");
  const flags = hasOption(parsed, "--dry-run", "-h", "--help") ? [literal("--dry-run")] : [];
  const remote = optionValue(parsed, "--remote") ?? literal("origin");
  return {
    asGit: {
      ...invocation,
      words: [literal("git"), literal("push"), ...flags, remote, ...refspecs],
      cwd: dir ? pathFrom(invocation.cwd, dir) : invocation.cwd,
    },
    namesBranches: refspecs.length > 0 && bookmarks.every(isName) && parsed.operands.length === 2 &&
      !hasOption(parsed, ...CHOOSES_MORE),
  };
}
