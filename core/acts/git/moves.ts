/** The commands that move HEAD, or change which branch a push goes to. */
import { hasOption, optionValue, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { programOf } from "../../shell/word.ts";
import type { GitCall, Move } from "../lib/act.ts";

const COMMITTING = /^((npm|pnpm|yarn|bun|lerna) version|standard-version|commit-and-tag-version)(?= |$)/;
const SWITCHING =
  /^(gh (pr checkout|co)|glab mr checkout|jj (new|commit|edit|next|prev|squash|rebase))(?= |$)/;
const VALUED = "-b -B -c -C -m -s -X -x --exec --onto --orphan --strategy";

export function moveByGit({ dir, words: [verb, ...args] }: GitCall): Move | undefined {
  const move = { dir, command: `git ${verb.text}` };
  const dashes = args.findIndex(({ text }) => text === "--");
  const parsed = splitArguments(dashes < 0 ? args : args.slice(0, dashes), {
    valued: VALUED,
    anywhere: true,
  });
  const [first, second] = parsed.operands;
  const creates = /^(checkout|switch)$/.test(verb.text)
    ? optionValue(parsed, "-b", "-B", "-c", "-C")?.text
    : undefined;
  const switching = (does: unknown, to?: string): Move | undefined =>
    does ? { ...move, switches: true, creates, to } : undefined;
  switch (verb.text) {
    case "commit":
      return { ...move, keepsFiles: true };
    case "pull":
    case "merge":
    case "cherry-pick":
    case "revert":
    case "am":
    case "update-ref":
      return move;
    case "reset":
      return first && first.text !== "HEAD" ? move : undefined;
    case "rebase":
      return switching(second, second?.text) ??
        switching(hasOption(parsed, "--root", "--continue", "--abort", "--skip"), "HEAD") ?? move;
    case "checkout":
      // With paths, it only restores files.
      return switching(!(dashes >= 0 && dashes < args.length - 1) && first?.text !== ".", first?.text);
    case "switch":
      return switching(true, first?.text);
    case "bisect":
      return switching(true);
    case "symbolic-ref":
      return switching(second);
    case "stash":
      return switching(first?.text === "branch");
    case "branch":
      return switching(
        parsed.options.some(([name]) => /^(-[mMuft]|--(mo|set-up|force|track).*)$/.test(name)),
        hasOption(parsed, "-m", "-M", "--move") ? undefined : "HEAD",
      );
  }
}

export function moveByTool({ words: [program, ...args], cwd: dir }: Invocation): Move | undefined {
  const start = [programOf(program), ...args.slice(0, 2).map(({ text }) => text)].join(" ");
  const [command] = COMMITTING.exec(start) ?? SWITCHING.exec(start) ?? [];
  return command === undefined ? undefined : { dir, command, switches: SWITCHING.test(start) };
}
