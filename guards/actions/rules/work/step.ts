/** A step of a line, and how what it would lose becomes a finding. */
import type { ActOf } from "../../../../core/acts/lib/act.ts";
import type { Loss } from "../../../../core/acts/lib/losses.ts";
import { comesFromScratch, isPrecious } from "../../../../core/acts/lib/scratch.ts";
import { linkInfo, realPath } from "../../../../core/lib/files.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";
import { originOf, type Word } from "../../../../core/shell/word.ts";
import type { Facts, Finding } from "../../lib/finding.ts";
import type { Earlier } from "./earlier.ts";
import { isGenerated } from "./generated.ts";
import { type Lost, MAX_LISTED, type Unsaved } from "./unsaved.ts";
import { fileLines, unknownLine } from "./words.ts";

/** One step, and all that is known by the time that it runs. */
export interface Step {
  readonly act: ActOf<"discard">;
  readonly earlier: Earlier;
  readonly unsaved: Unsaved;
  readonly facts: Facts;
  /** Whether the same command also moves the branch, as `git reset --hard HEAD~1` does. */
  readonly dropsCommits: boolean;
  /** Whether a later step of the line writes this file, so that emptying or deleting it only starts a rewrite. */
  isRefilled(path: string): boolean;
}

export type StepOf<Of> = Step & { readonly act: { readonly loss: Extract<Loss, { of: Of }> } };

const SAFER: Readonly<Record<Loss["of"], string>> = {
  files: "leave those files, or move them to a folder outside the project and tell the owner where",
  contents:
    "first move the old file to another name, as in `mv FILE FILE.old`, and tell the owner where it is",
  records: "leave the repository's history as it is, and do this in a fresh clone if it is needed",
  edits: "save the edits with `git stash`, run this again, and tell the owner of the stash",
  submodules:
    "save that work with `git stash -u` inside the submodule, run this again, and tell the owner of the stash",
  untracked:
    "save the files with `git stash -u`, which also clears them away, and tell the owner of the stash",
  stash: "keep the stash, which is in nobody's way",
  commits: "keep the commits under another name with `git branch NAME COMMIT`, and run this again",
};

/** One stash saves both edits and untracked files. */
export function withOneStash(found: Finding[]): Finding[] {
  const both = [SAFER.edits, SAFER.untracked];
  if (!both.every((advice) => found.some(({ safer }) => safer === advice))) return found;
  const safer = "save it all with `git stash -u`, run this again, and tell the owner of the stash";
  return found.map((one) => both.includes(one.safer!) ? { ...one, safer } : one);
}

export const finding = ({ act }: Step, lines: string[], more: Partial<Finding> = {}): Finding[] =>
  lines.length > 0 ? [{ act, does: act.does, lines, safer: act.safer ?? SAFER[act.loss.of], ...more }] : [];

/** A stash takes no ignored file, and a whole checkout or home is not for the agent to move. */
function saferFor({ safer, loss: { of } }: Step["act"], lost: readonly Lost[]): string | undefined {
  if (safer || of === "contents") return safer ?? SAFER[of];
  if (lost.some(({ kind }) => kind === "note")) return undefined;
  return SAFER[lost.some(({ isIgnored }) => isIgnored) ? "files" : of];
}

/** Today's files say nothing of what a past call lost. */
export const leaveUnchecked = ({ past }: Facts): void => void past!.unchecked.set("work", "lost work");

export async function aboutFiles(step: Step, all: readonly Lost[], more: string[] = []): Promise<Finding[]> {
  const { earlier, facts, unsaved, dropsCommits, act } = step;
  const keepsRepository = !all.some(({ kind }) => kind === "note");
  const spares = {
    commits: keepsRepository && !dropsCommits,
    stashes: keepsRepository && act.loss.of !== "stash",
  };
  // A list that was cut short may leave out a file of the owner's.
  const isCut = all.length >= MAX_LISTED;
  const isRemade = ({ path }: Lost): boolean =>
    !isCut && !!unsaved.checkout && isInside(path, unsaved.checkout) && !isPrecious(path, unsaved.home) &&
    isGenerated(path);
  const unkept = all.filter((file) => !earlier.hasSaved(file, spares) && !isRemade(file)).slice(
    0,
    MAX_LISTED,
  );
  const made = isCut ? [] : await facts.madeInSession(
    unkept.filter(({ kind }) => kind !== "edited").map(({ path }) => path),
  );
  const lost = unkept.filter(({ path, kind }) => kind === "edited" || !made.includes(path));
  const covers = lost.map(({ path }) => [path, linkInfo(path)?.size, linkInfo(path)?.mtime]);
  const base = act.folder.known ? realPath(resolve(act.folder.text)) : facts.cwd;
  return finding(step, [...fileLines(lost, base, unsaved.home), ...more], {
    covers,
    safer: saferFor(act, lost),
  });
}

/** A line for each path that is not known and gives no sign of being scratch. The folder that it starts in is no sign. */
export function unlessScratch(words: readonly Word[], unsaved: Unsaved): string[] {
  return words.flatMap((word) => {
    const cut = word.text.lastIndexOf("/", word.text.search(/[$`*]|$/)) + 1;
    const [start, text] = [word.text.slice(0, cut), word.text.slice(cut)];
    const isScratch = comesFromScratch(text) ||
      comesFromScratch(originOf([word]).replaceAll(unsaved.home, "")) ||
      (cut > 0 && unsaved.isTemporary(resolve(start, "_")));
    return isScratch && !/\/\.\.(\/|$)/.test(text) ? [] : unknownLine({ ...word, text });
  });
}
