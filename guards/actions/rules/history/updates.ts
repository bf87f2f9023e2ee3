/** The refs that a push would force or delete. */
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { Move, Pushed } from "../../../../core/acts/lib/act.ts";
import type { Git } from "../../../../core/git/git.ts";
import {
  branchName,
  type Checkout,
  configuredRefspec,
  EVERY_REF,
  impliedRefspecs,
  isMirror,
  spelledOut,
} from "../../../../core/git/refspecs.ts";
import { defaultRemote, remotesIn } from "../../../../core/git/remotes.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";

export interface Update {
  readonly remote: string;
  /** A branch's name, or any other ref in full. With a `*`, it stands for many. */
  readonly ref: string;
  readonly deletes?: boolean;
  /** The revision that it is set to, if that is known before the line runs. */
  readonly source?: string;
  /** Whether git refuses it if the remote has moved since the last fetch. */
  readonly isLeased?: boolean;
  /** Whether a local branch goes to the remote under its own name. */
  readonly isNamesake?: boolean;
}

/** Stands for a ref that cannot be told. No ref can have this name. */
export const UNKNOWN = "?";

/** A rebase leaves HEAD detached until it ends. */
function rebasedBranch(gitDir: string): string | undefined {
  for (const folder of ["rebase-merge", "rebase-apply"]) {
    try {
      return branchName(Deno.readTextFileSync(`${gitDir}/${folder}/head-name`).trim());
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  }
}

/** The branch that is checked out once these steps have run. */
async function branchAfter(
  moves: readonly Move[],
  { repo }: Checkout,
  git: Git,
): Promise<string | undefined> {
  const last = moves.findLast(({ switches, to }) => switches && to !== "HEAD");
  if (!last) return repo.branch ?? (moves.length > 0 ? rebasedBranch(repo.gitDir) : undefined);
  if (last.creates || !last.to) return last.creates ?? UNKNOWN;
  // The operand of a checkout may also be a file or a commit.
  const exists = await git.commitOf(repo, `refs/heads/${last.to}`) ??
    await git.commitOf(repo, `refs/remotes/origin/${last.to}`);
  return exists ? last.to : UNKNOWN;
}

export async function updatesOf(push: Pushed, checkout: Checkout, git: Git): Promise<Update[]> {
  const { repo, config } = checkout;
  const { destination, refspecs: given, flags } = readPushArguments(push.git.words);
  const has = (pattern: RegExp): boolean => flags.some((flag) => pattern.test(flag));
  const moves = push.moves.filter(({ dir }) =>
    !dir.known || isInside(resolve(dir.text), repo.root ?? "/") || dir.text === push.git.dir.text
  );
  const branch = await branchAfter(moves, checkout, git);
  const named = destination?.text ?? defaultRemote(config, branch);
  const [forces, leases, deletes] = [
    has(/^(-f|--force)$/),
    has(/^--force-w/) || !!push.isJj,
    has(/^(-d|--de)/),
  ];

  async function updateOf(remote: string, refspec: string): Promise<Update[]> {
    const [source, target] = refspec.replace(/^\+/, "").split(/:(?=[^:]*$)/);
    const isBare = forces || refspec[0] === "+";
    if (source === "" && !target) return isBare || leases ? [{ remote, ref: "*" }] : [];
    if (source !== "" && !isBare && !leases) return [];
    const isHead = /^(HEAD|@)$/.test(source);
    const name = (target ?? (isHead ? branch ?? UNKNOWN : source)).replace(/^tags\//, "refs/tags/");
    if (/[$`]/.test(name)) return [{ remote, ref: UNKNOWN, deletes: source === "" }];
    const isTag = !/^(refs|heads)\/|[*?]/.test(name) && !isHead &&
      !await git.commitOf(repo, `refs/heads/${name}`) &&
      (!!await git.commitOf(repo, `refs/tags/${name}`) ||
        (push.followsTag && !push.newBranches?.includes(name)));
    const ref = isTag ? `refs/tags/${name}` : branchName(name);
    return [{
      remote,
      ref,
      deletes: source === "",
      source: moves.length === 0 && /^[^-$`*][^$`*]*$/.test(source) ? source : undefined,
      isLeased: leases && !isBare,
      isNamesake: ref === (isHead ? branch : branchName(source)),
    }];
  }

  const each = remotesIn(named, config).map(async (remote): Promise<Update[]> => {
    if (isMirror(flags, remote, config)) return [{ remote, ref: EVERY_REF }];
    if (push.hidesBranches && !push.isJj) return [{ remote, ref: UNKNOWN }];
    const texts = given.map(({ text }) => text);
    const implied = impliedRefspecs({ repo: { ...repo, branch }, config }, remote);
    const refspecs = [
      ...spelledOut(texts)
        .map((text) => deletes ? `:${text.replace(/^:/, "")}` : configuredRefspec(text, remote, config)),
      ...has(/^--(al|b)/) ? ["*"] : [],
      ...has(/^--ta/) ? ["refs/tags/*"] : [],
    ];
    if (refspecs.length === 0) {
      refspecs.push(...Array.isArray(implied) ? implied : [implied.kind === "push_default" ? ":" : "HEAD"]);
    }
    const pruned = has(/^--pru/) ? refspecs.filter((one) => /\*|^\+?:$/.test(one)) : [];
    return [
      ...pruned.map((one) => ({ remote, ref: one.includes("tags/") ? "refs/tags/*" : "*", deletes: true })),
      ...(await Promise.all(refspecs.map((one) => updateOf(remote, one)))).flat(),
    ];
  });
  return (await Promise.all(each)).flat();
}
