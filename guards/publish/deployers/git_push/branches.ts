/** Which of the remote's branches a push changes. */
import type { Facts } from "../../lib/facts.ts";
import {
  branchName,
  configuredRefspec,
  followsTags,
  followsUpstream,
  impliedRefspecs,
  isMirror,
  spelledOut,
} from "../../../../core/git/refspecs.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf, GitCall } from "../../../../core/acts/lib/act.ts";

/** The options that add no branch to those that are named. A shortened option is not among them. */
const KEEPS_BRANCHES =
  /^(-[qvufdo46]|--(no-)?(quiet|verbose|set-upstream|porcelain|atomic|progress|force(-with-lease|-if-includes)?|delete|prune|verify|push-option|follow-tags|signed|thin|ipv[46]|repo|recurse-submodules|prefix|squash|rejoin)|-P|--no-tags)$/;

const deletes = (flags: readonly string[]): boolean => flags.includes("-d") || flags.includes("--delete");

/** The same call, with the destination spelt out for each branch that is a symbolic ref to another. */
export async function withRealBranches(
  git: GitCall,
  { repo, config }: Checkout,
  remote: string,
  facts: Pick<Facts, "ask">,
): Promise<GitCall> {
  const { refspecs, flags } = readPushArguments(git.words);
  const bare = refspecs.filter(({ text }) =>
    !/:|^\+?(HEAD|@)$/.test(configuredRefspec(text, remote, config))
  );
  if (bare.length === 0 || git.words[0].text !== "push" || deletes(flags)) return git;
  const symbolic = new Map((await facts.ask("refs", { gitDir: repo.gitDir })).symbolic);
  const words = git.words.map((word) => {
    const real = bare.includes(word) &&
      symbolic.get(`refs/heads/${branchName(word.text.replace(/^\+/, ""))}`);
    return real ? { ...word, text: `${word.text}:${real}` } : word;
  });
  return { ...git, words };
}

/** The remote's branches that a push changes, or their pattern. Undefined if they cannot be told, or it names another kind of ref. */
export async function branchesPushed(
  { git, hasSwitched, newBranches, followsTag }: ActOf<"push">,
  checkout: Checkout,
  remote: string,
  facts: Pick<Facts, "commitOf" | "ask">,
): Promise<string[] | undefined> {
  const { repo, config } = checkout;
  const { refspecs: given, flags } = readPushArguments(git.words);
  // A switch may fail, or give a branch an upstream, so after one only a name is certain.
  if (hasSwitched && (given.length === 0 || followsUpstream(config))) return undefined;
  // Which tags the remote lacks is not known here.
  if (
    followsTags(flags, config) &&
    (followsTag || (await facts.ask("refs", { gitDir: repo.gitDir })).hasAnnotatedTags)
  ) {
    return undefined;
  }
  const current = hasSwitched ? undefined : repo.branch;
  const isPlain = /^(push|subtree)$/.test(git.words[0].text) && git.words.every(({ known }) => known) &&
    flags.every((flag) => KEEPS_BRANCHES.test(flag)) && !isMirror(flags, remote, config);
  // What is deleted or split off is named as the remote names it.
  const isRemoteName = git.words[0].text === "subtree" || deletes(flags);
  const refspecs = given.length === 0
    ? impliedRefspecs(checkout, remote)
    : spelledOut(given.map(({ text }) => text)).map((text) =>
      isRemoteName ? `:${text.replace(/^.*:|^\+/, "")}` : configuredRefspec(text, remote, config)
    );
  if (!isPlain || !Array.isArray(refspecs)) return undefined;
  const branches: string[] = [];
  for (const refspec of refspecs) {
    const [source, destination] = refspec.replace(/^\+/, "").split(/:(?=[^:]*$)/);
    const isHead = /^(HEAD|@)$/.test(source);
    const branch = branchName(destination ?? (isHead ? current ?? "" : source));
    const isWildcard = branch.includes("*");
    if (isWildcard && !(destination ?? source).startsWith("refs/heads/")) return undefined;
    if (/^(|HEAD|@|(refs|tags|remotes)\/.*)$/.test(branch)) return undefined;
    const mayBeTag = destination === undefined && !isHead && !isWildcard && !newBranches?.includes(branch);
    if (mayBeTag && !await facts.commitOf(repo, `refs/heads/${branch}`)) return undefined;
    if (source === "" && await facts.commitOf(repo, `refs/tags/${branch}`)) return undefined;
    branches.push(branch);
  }
  return branches;
}
