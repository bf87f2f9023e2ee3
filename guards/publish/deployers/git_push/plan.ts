/** An approved push changes only the refs that it names. */
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Facts } from "../../lib/facts.ts";
import type { Fault } from "../../lib/faults.ts";
import { PAGES_BRANCH } from "../../../../core/acts/deploy/pages_tools.ts";
import { MAX_REFS } from "../../lib/ledger.ts";
import type { Plan } from "../../lib/publish.ts";
import { type Config, defaultRemote, pushUrls, shownAddress } from "../../../../core/git/remotes.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf, GitCall } from "../../../../core/acts/lib/act.ts";
import {
  configuredRefspec,
  impliedRefspecs,
  isOn,
  refspecsOfKinds,
  WHOLE_KINDS,
} from "../../../../core/git/refspecs.ts";
import { type Sent, updateOf } from "./updates.ts";

const FORCES = ["-f", "--force", "--force-with-lease"];
const DELETES = ["-d", "--delete"];
const ALLOWED_FLAGS = [
  ..."-q -v -u --quiet --verbose --set-upstream --porcelain --atomic --progress --no-progress".split(" "),
  ...["--no-follow-tags", "--force-if-includes", ...FORCES, ...DELETES],
];
/** No plain command does the same as one with such an option, unless that is allowed. */
const CHANGES_WHAT_IS_PUSHED = /^--(no-)?(force|del|mirror|prune|all|branches|tags)/;
const ALLOWED_OVERRIDES = ["user.name", "user.email"];

function optionFault(git: GitCall, flags: string[], config: Config, remote: string): Fault | undefined {
  const flag = flags.find((flag) => !ALLOWED_FLAGS.includes(flag));
  const override = git.overrides.find(([key]) => !ALLOWED_OVERRIDES.includes(key));
  if (git.words[0].text !== "push") return { kind: "git_verb", detail: git.words[0].text };
  if (flag) return { kind: "git_option", detail: flag };
  if (override) return { kind: "git_setting", detail: override[0] };
  if (isOn(config, `remote.${remote}.mirror`)) return { kind: "mirror" };
  if (isOn(config, "push.followtags") && !flags.includes("--no-follow-tags")) return { kind: "follows_tags" };
}

/** A script may have changed any other branch by the time that it pushes. */
function checkingOut(source: string): string {
  const byTool = " (or have the tool that builds it push it, as `ghp-import --push` does)";
  return `check out ${quoted(source)}, if it is what should go live${source === PAGES_BRANCH ? byTool : ""}`;
}

/** The options of a push that its plain form keeps. */
function keptOptions({ words }: GitCall, flags: readonly string[], config: Config): string[] {
  const has = (...names: string[]): boolean => flags.some((flag) => names.includes(flag));
  return [
    ...has("-u", "--set-upstream") ? ["-u"] : [],
    ...has("-f", "--force") ? ["--force"] : [],
    ...words.map(({ text }) => text).filter((text) => text.startsWith("--force-")),
    ...has(...DELETES) ? ["--delete"] : [],
    ...isOn(config, "push.followtags") ? ["--no-follow-tags"] : [],
  ];
}

function refFault(refspecs: readonly string[] | Fault): Fault | undefined {
  if ("kind" in refspecs) return refspecs;
  if (refspecs.length === 0 || refspecs.some((one) => /\*|^\+?:?$|^\^/.test(one))) {
    return { kind: "unnamed_refs" };
  }
  if (refspecs.length > MAX_REFS) return { kind: "many_refs", detail: String(MAX_REFS) };
}

export async function planPush(
  { git, builtBranch, mayRewrite }: ActOf<"push">,
  checkout: Checkout,
  facts: Pick<Facts, "host" | "commitOf" | "ask">,
  isInScript: boolean = false,
): Promise<Plan> {
  const { repo, config } = checkout;
  const { destination, refspecs: given, flags } = readPushArguments(git.words);
  const remote = destination?.known ? destination.text : defaultRemote(config, repo.branch);
  const deletes = flags.some((flag) => DELETES.includes(flag));
  // A script may make more refs before it pushes them.
  const kinds = isInScript || deletes ? [] : flags.filter((flag) => Object.hasOwn(WHOLE_KINDS, flag));
  const refspecs = given.length + kinds.length > 0
    ? [
      ...given.map(({ text }) => deletes ? `:${text}` : configuredRefspec(text, remote, config)),
      ...kinds.length > 0 ? await refspecsOfKinds(kinds, checkout, facts) : [],
    ]
    : deletes
    ? [":"]
    : impliedRefspecs(checkout, remote);
  const isSplit = isInScript && git.words[0].text === "subtree" && given.length === 1 &&
    !given[0].text.includes(":");
  const isBuilt = (source: string): boolean => isSplit || (isInScript && builtBranch === source);
  const manner = { remote, isForced: flags.some((flag) => FORCES.includes(flag)), isBuilt };
  const unnamed = refFault(refspecs);
  const sent = await Promise.all(
    (unnamed ? [] : refspecs as string[]).map((one) => updateOf(one, manner, checkout, facts)),
  );
  const isKnown = given.every(({ known }) => known);
  const sourceOf = (one: Sent): string => one.source!.replace(/\^\{commit\}$/, "");
  const odd = sent.find(({ source, commit }) =>
    source && (!isKnown || !commit || (isInScript && commit !== repo.head))
  );
  const oddFault: Fault | undefined = odd
    ? { kind: isInScript ? "not_head" : "no_commit", detail: sourceOf(odd) }
    : isKnown
    ? undefined
    : { kind: "unnamed_refs" };

  const options = keptOptions(git, flags, config);
  const overwrites = deletes || manner.isForced || given.some(({ text }) => /^[+:]/.test(text));
  const hasPlainForm = git.words[0].text === "push" && !(unnamed && (deletes || given.length > 0)) &&
    !flags.some((flag) => CHANGES_WHAT_IS_PUSHED.test(flag) && !ALLOWED_FLAGS.includes(flag)) &&
    // What is not known is taken for HEAD, which is no guess to force or delete by.
    (git.words.every(({ known }) => known) || (!overwrites && given.length <= 1));
  // What is implied is left implied, since an earlier step may switch the branch.
  const named = given.length > 0
    ? given.map(({ known, text }) => known ? text : "HEAD")
    : unnamed || odd
    ? [repo.branch ? "HEAD" : "HEAD:main"]
    : [];
  const addresses = pushUrls(remote, config).map((url) => shownAddress(url, repo.root!, facts.host.home));
  const first = sent.find(({ commit }) => commit);
  const isPlain = sent.length === 1 && !sent[0].overwrites && sent[0].commit === repo.head;
  return {
    destination: [
      ...addresses.map((name) => ({ name })),
      ...sent.map(({ ref, source, isBranch }) => (
        { noun: !source ? "deleting" : isBranch ? "branch" : "ref", name: ref }
      )),
    ],
    source: first?.source,
    updates: isPlain ? undefined : sent.map(({ ref, source, commit, overwrites, replaces }) => (
      // What was fetched from one address says nothing of the others.
      { ref, source, commit, overwrites, replaces: addresses.length === 1 ? replaces : undefined }
    )),
    fault: mayRewrite
      ? { kind: "jj" }
      : (isSplit
        ? undefined
        : optionFault(git, flags.filter((flag) => !kinds.includes(flag)), config, remote)) ??
        unnamed ?? oddFault,
    plainForm: hasPlainForm
      ? shellLine(["git", "-C", repo.root!, "push", ...options, remote, ...named])
      : undefined,
    firstStep: isInScript && odd && isKnown ? checkingOut(sourceOf(odd)) : undefined,
    advice: () =>
      "run `git push` as a command of its own, and name each branch or tag that it should change, as in " +
      "`git push origin main v1.2`. That can be approved, also with `--force-with-lease` or `--delete`.",
    datesFrom: !isSplit && sent.some(({ isBuilt }) => isBuilt) ? "disk" : "commit",
    remote,
    trackingRef: first?.trackingRef,
  };
}
