/** Whether forcing or deleting a ref takes something from other people, as of the last fetch. */
import type { Git } from "../../../../core/git/git.ts";
import type { Loss, Repository } from "../../../../core/git/reader/protocol.ts";
import { counted } from "../../../../core/lib/text.ts";
import { UNKNOWN, type Update } from "./updates.ts";

export interface Harm {
  /** The kind of ref, in words that follow "delete" or "overwrite". */
  readonly what: string;
  readonly lines: readonly string[];
  readonly tip?: string;
}

/** Others build on these, whichever of them is the default. */
export const LONG_LIVED = /^(main|master|trunk|develop(ment)?|prod(uction)?|staging|stable|release(\/.*)?)$/;
const NOT_FETCHED = "It has not been fetched, so any commit may be lost.";

function linesOf(loss: Loss | null, isExact: boolean): string[] {
  if (!loss) return [NOT_FETCHED];
  if (!isExact && loss.commits === 0) return ["What it loses is not known until it runs."];
  if (loss.commits === 0) return ["Loses only what was pushed since your last fetch."];
  return [
    `${isExact ? "Loses" : "May lose"} ${counted(loss.commits, "commit")}: ${
      loss.subjects.slice(0, 5).join("; ")
    }`,
    `Lost work is by: ${loss.otherAuthors.join(", ") || "you"}`,
  ];
}

/** `dropsLocal`: whether the line also discards local commits, which then cannot be counted on. */
export async function harmOf(
  update: Update,
  repo: Repository,
  git: Git,
  dropsLocal: boolean,
): Promise<Harm | undefined> {
  const { remote, ref, deletes, source, isLeased, isNamesake } = update;
  if (ref === UNKNOWN) return { what: "a ref", lines: ["Which one is not known until it runs."] };
  if (ref === "refs/*") {
    return { what: "every branch and tag", lines: ["Those that are not here are deleted."] };
  }
  if (ref.startsWith("refs/tags/")) {
    return {
      what: ref.includes("*") ? "tags" : "a tag",
      lines: ["Others may have fetched or built from it."],
    };
  }
  if (ref.includes("*")) return { what: "many branches", lines: [] };
  const { gitDir } = repo;
  const tracking = `refs/remotes/${remote}/${ref}`;
  const head = new Map((await git.ask("refs", { gitDir })).symbolic).get(`refs/remotes/${remote}/HEAD`);
  const commit = source && await git.commitOf(repo, source);
  const lossTo = (commit?: string): Promise<Loss | null> =>
    git.ask("loss", { gitDir, ref: tracking, commit });
  const harm = (what: string, loss: Loss | null): Harm => (
    { what, lines: linesOf(loss, !!(deletes || commit)), tip: loss?.tip }
  );
  if (head === tracking || LONG_LIVED.test(ref)) {
    const what = head === tracking ? "the default branch" : "a shared branch";
    return harm(what, await lossTo(deletes ? undefined : commit || await git.commitOf(repo, tracking)));
  }
  const base = head && await git.commitOf(repo, head);
  const own = await lossTo(base);
  if (!own) {
    // A pull request's branch may be checked out with nothing that tracks it.
    const local = await git.ask("loss", { gitDir, ref: `refs/heads/${ref}`, commit: base });
    if (base && local?.otherAuthors.length) return harm("a branch with other people's commits", null);
    // A branch that is only here is new to the remote, and a lease fails on one that is only there.
    const isSafe = deletes ? local : isLeased || isNamesake;
    return isSafe ? undefined : harm("a branch or tag", null);
  }
  const isShared = own.otherAuthors.length > 0;
  const what = isShared ? "a branch with other people's commits" : "an unmerged branch";
  if (deletes) {
    const gone = isShared ? ["*"] : dropsLocal ? [ref] : [];
    const { count } = await git.ask("unsavedCommits", {
      gitDir,
      tip: own.tip,
      gone,
      goneRemote: `${remote}/${ref}`,
    });
    return count > 0 ? harm(what, own) : undefined;
  }
  if (!isShared) return undefined;
  const loss = commit ? await lossTo(commit) : own;
  // Without a lease, what the others have pushed since the last fetch goes too.
  return isLeased && loss?.otherAuthors.length === 0 ? undefined : harm(what, loss);
}
