/** An approved push changes only the refs that its question lists. */
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Facts } from "../../lib/facts.ts";
import type { Fault } from "../../lib/faults.ts";
import { PAGES_BRANCH } from "../../../../core/acts/deploy/pages_tools.ts";
import type { Plan } from "../../lib/publish.ts";
import { defaultRemote, pushUrls, shownAddress } from "../../../../core/git/remotes.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import { type PushArguments, readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf, GitCall, Named } from "../../../../core/acts/lib/act.ts";
import {
  configuredRefspec,
  EVERY_REF,
  followsTags,
  impliedRefspecs,
  isMirror,
  spelledOut,
} from "../../../../core/git/refspecs.ts";
import { withoutMasked } from "../lib/typed.ts";
import { hashOfRefs } from "../../lib/ledger.ts";
import { type Manner, type Sent, updateOf } from "./updates.ts";
import {
  asLastFetched,
  deletions,
  expanded,
  followedTags,
  MATCHING,
  WILDCARDS,
  withTips,
} from "./wildcards.ts";

/** Each ref that a command names costs runs of git. Those that a wildcard fits cost only room. */
const MAX_NAMED = 20;
const MAX_REFS = 2000;

const FORCES = ["-f", "--force", "--force-with-lease"];
const DELETES = ["-d", "--delete"];
/** The remote's hooks read these, so the question shows them. */
const PUSH_OPTIONS = ["-o", "--push-option"];
/** These change only what git prints. */
const OUTPUT_FLAGS = "-q -v --quiet --verbose --porcelain --progress --no-progress".split(" ");
const ALLOWED_FLAGS = [
  ...[...OUTPUT_FLAGS, ...PUSH_OPTIONS, "-u", "--set-upstream", "--atomic", "--no-atomic"],
  ..."-4 -6 --ipv4 --ipv6 --thin --no-thin --signed --no-signed --verify --prune".split(" "),
  ...["--no-follow-tags", "--force-if-includes", ...FORCES, ...DELETES],
];
const ADDS_REFS = [...Object.keys(WILDCARDS), "--mirror", "--follow-tags"];
/** No plain command does the same as one with such an option, unless that can be approved. */
const CHANGES_WHAT_IS_PUSHED = /^--(no-)?(force|del|mirror|prune|all|branches|tags)/;
const ALLOWED_OVERRIDES = ["user.name", "user.email"];

const NAME_EACH =
  "run `git push` as a command of its own, and name each branch or tag that it should change, as in " +
  "`git push origin main v1.2`. That can be approved, also with `--force-with-lease` or `--delete`.";
const WRITE_OUT = "run `git push` as a command of its own, with the value of each push option written out.";
const SPLIT_FIRST = "run `git subtree split --prefix FOLDER`, which prints a commit. Then run " +
  "`git push REMOTE COMMIT:refs/heads/BRANCH` as a command of its own. That can be approved.";

function optionFault(git: GitCall, flags: string[], allowed: readonly string[]): Fault | undefined {
  const flag = flags.find((flag) => !allowed.includes(flag));
  const override = git.overrides.find(([key]) => !ALLOWED_OVERRIDES.includes(key));
  if (git.words[0].text !== "push") return { kind: "git_verb", detail: git.words[0].text };
  if (flag) return { kind: "git_option", detail: flag };
  if (override) return { kind: "git_setting", detail: override[0] };
}

/** A script may have changed any other branch by the time that it pushes. */
function checkingOut(source: string): string {
  const byTool = " (or have the tool that builds it push it, as `ghp-import --push` does)";
  return `check out ${quoted(source)}, if it is what should go live${source === PAGES_BRANCH ? byTool : ""}`;
}

const SPELLINGS: Record<string, string> = {
  "--set-upstream": "-u",
  "-f": "--force",
  "-d": "--delete",
  "-o": "--push-option",
};

/** The options of a push that its plain form keeps. What `--prune` deletes is named there. */
function keptOptions(options: PushArguments["options"], allowed: readonly string[]): string[] {
  return options.filter(([flag]) => allowed.includes(flag) && ![...OUTPUT_FLAGS, "--prune"].includes(flag))
    .map(([flag, value]) => (SPELLINGS[flag] ?? flag) + (value ? `=${withoutMasked(value.text)}` : ""));
}

function refFault(refspecs: readonly string[] | Fault, prunes: boolean): Fault | undefined {
  if ("kind" in refspecs) return refspecs;
  if (refspecs.some((one) => /^\+?$|^\^|^\+?:.*\*/.test(one))) return { kind: "unnamed_refs" };
  if (refspecs.some((one) => MATCHING.test(one) || (prunes && one.includes("*")))) {
    return { kind: "remote_refs" };
  }
  if (refspecs.length > MAX_NAMED) return { kind: "many_refs", detail: String(MAX_NAMED) };
}

interface Sending {
  readonly sent: readonly Sent[];
  /** The tags among them that go only if the remote lacks them. */
  readonly followed?: readonly Sent[];
  /** Set if other refs in the repository would make it another push. */
  readonly refs?: string;
  readonly fault?: Fault;
}

async function sendingOf(
  refspecs: readonly string[],
  manner: Manner,
  takesTags: boolean,
  checkout: Checkout,
  facts: Pick<Facts, "commitOf" | "ask">,
): Promise<Sending> {
  const { remote, mirrors } = manner;
  const isNamed = (refspec: string): boolean => !refspec.includes("*");
  const tips = takesTags || !refspecs.every(isNamed)
    ? await facts.ask("tips", { gitDir: checkout.repo.gitDir })
    : undefined;
  const known = tips ? withTips(facts, tips) : facts;
  const updatesOf = (all: readonly string[], how: Manner): Promise<Sent[]> =>
    Promise.all(all.map((one) => updateOf(one, how, checkout, known)));
  if (tips === undefined) return { sent: await updatesOf(refspecs, manner) };
  const all = refspecs.flatMap((one) => isNamed(one) ? one : expanded(one, remote, checkout, tips));
  if (mirrors) all.unshift(...deletions(EVERY_REF, remote, tips));
  const sent = await updatesOf(all, manner);
  const tags = takesTags
    ? await followedTags(sent.flatMap(({ commit }) => commit ?? []), remote, checkout, tips, facts)
    : [];
  const followed = await updatesOf(tags.filter((tag) => !sent.some(({ ref }) => tag === ref)), {
    ...manner,
    isForced: false,
  });
  const count = sent.length + followed.length;
  const fault: Fault | undefined = count > MAX_REFS
    ? { kind: "many_refs", detail: String(MAX_REFS) }
    : sent.length === 0
    ? { kind: "unnamed_refs" }
    : undefined;
  return { sent: [...sent, ...followed], followed, refs: hashOfRefs(tips), fault };
}

function shownRefs({ sent, followed = [] }: Sending): Named[] {
  return [
    ...sent.slice(0, sent.length - followed.length).map(({ ref, source, isBranch }) => (
      { noun: !source ? "deleting" : isBranch ? "branch" : "ref", name: ref }
    )),
    ...followed.map(({ ref }, at) => (
      { noun: at === 0 ? "and each tag that it lacks:" : undefined, name: ref.replace("refs/tags/", "") }
    )),
  ];
}

export async function planPush(
  { git, builtBranch, mayRewrite }: ActOf<"push">,
  checkout: Checkout,
  facts: Pick<Facts, "host" | "commitOf" | "ask">,
  isInScript: boolean = false,
): Promise<Plan> {
  const { repo, config } = checkout;
  const { destination, refspecs: given, flags, options: typed } = readPushArguments(git.words);
  const remote = destination?.known ? destination.text : defaultRemote(config, repo.branch);
  const deletes = flags.some((flag) => DELETES.includes(flag));
  const mirrors = isMirror(flags, remote, config);
  const takesTags = git.words[0].text === "push" && followsTags(flags, config) && !mirrors;
  const written = [
    ...spelledOut(given.map(({ text }) => text))
      .map((text) => deletes ? `:${text}` : configuredRefspec(text, remote, config)),
    ...flags.filter((flag) => Object.hasOwn(WILDCARDS, flag)).map((flag) => WILDCARDS[flag]),
    ...mirrors ? [`+${EVERY_REF}`] : [],
  ];
  const refspecs = written.length > 0 ? written : deletes ? [""] : impliedRefspecs(checkout, remote);
  const isSplit = isInScript && git.words[0].text === "subtree" && given.length === 1 &&
    !given[0].text.includes(":");
  const isBuilt = (source: string): boolean => isSplit || (isInScript && builtBranch === source);
  const manner = { remote, isForced: flags.some((flag) => FORCES.includes(flag)), mirrors, isBuilt };
  const prunes = flags.includes("--prune") && !mirrors;
  const refused = refFault(refspecs, prunes);
  const spelt = refused?.kind === "remote_refs" && !mirrors
    ? asLastFetched(
      refspecs as string[],
      prunes,
      remote,
      checkout,
      await facts.ask("tips", { gitDir: repo.gitDir }),
    )
    : [];
  const isSpelt = spelt.length > 0 && spelt.length <= MAX_NAMED;
  const sending = refused
    ? { sent: [] }
    : await sendingOf(refspecs as string[], manner, takesTags, checkout, facts);
  const { sent, refs } = sending;
  const unnamed = refused ?? sending.fault;
  // A script may make more refs before it pushes them.
  const unlisted: Fault | undefined = isInScript && refs ? { kind: "later_refs" } : undefined;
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

  const allowed = [...ALLOWED_FLAGS, ...ADDS_REFS];
  const options = keptOptions(typed, allowed).filter((one) => !isSpelt || !Object.hasOwn(WILDCARDS, one));
  const pushOptions = typed.flatMap(([flag, value]) => PUSH_OPTIONS.includes(flag) && value || []);
  const overwrites = deletes || manner.isForced || given.some(({ text }) => /^[+:]/.test(text));
  const unread: Fault | undefined = pushOptions.every(({ known }) => known)
    ? undefined
    : { kind: "unknown_option" };
  const hasPlainForm = git.words[0].text === "push" && !unlisted && !unread &&
    (isSpelt || !(unnamed && (deletes || prunes || written.length > 0))) &&
    !flags.some((flag) => CHANGES_WHAT_IS_PUSHED.test(flag) && !allowed.includes(flag)) &&
    // What is not known is taken for HEAD, which is no guess to force or delete by.
    (git.words.every(({ known }) => known) || (!overwrites && !prunes && given.length <= 1));
  // What is implied is left implied, since an earlier step may switch the branch.
  const named = isSpelt
    ? spelt
    : given.length > 0
    ? given.map(({ known, text }) => known ? text : "HEAD")
    : written.length === 0 && (unnamed || odd)
    ? [repo.branch ? "HEAD" : "HEAD:main"]
    : [];
  const addresses = pushUrls(remote, config).map((url) => shownAddress(url, repo.root!, facts.host.home));
  const first = sent.find(({ commit }) => commit);
  const isPlain = !mirrors && sent.length === 1 && !sent[0].overwrites && sent[0].commit === repo.head;
  return {
    destination: [
      ...addresses.map((name) => ({ name })),
      ...mirrors ? [{ noun: "as a mirror, which deletes every other ref" }] : [],
      ...shownRefs(sending),
      ...pushOptions.map(({ text }) => ({ noun: "push option", name: withoutMasked(text) })),
    ],
    addresses,
    refs,
    source: first?.source,
    updates: isPlain ? undefined : [
      ...sent.map(({ ref, source, commit, overwrites, replaces }) => (
        // What was fetched from one address says nothing of the others.
        { ref, source, commit, overwrites, replaces: addresses.length === 1 ? replaces : undefined }
      )),
      ...mirrors ? [{ ref: EVERY_REF, overwrites: true }] : [],
    ],
    fault: mayRewrite
      ? { kind: "jj" }
      : (isSplit ? undefined : optionFault(git, flags, allowed)) ?? unread ?? unlisted ?? unnamed ?? oddFault,
    plainForm: hasPlainForm
      ? shellLine(["git", "-C", repo.root!, "push", ...options, remote, ...named])
      : undefined,
    leavesOut: [
      ...flags.filter((flag) => !allowed.includes(flag) && flag !== "--repo"),
      ...git.overrides.map(([key]) => key).filter((key) =>
        !ALLOWED_OVERRIDES.includes(key) && !key.startsWith("alias.")
      ),
    ],
    firstStep: isInScript && odd && isKnown ? checkingOut(sourceOf(odd)) : undefined,
    advice: () => git.words[0].text === "subtree" ? SPLIT_FIRST : unread ? WRITE_OUT : NAME_EACH,
    datesFrom: !isSplit && sent.some(({ isBuilt }) => isBuilt) ? "disk" : "commit",
    remote,
    trackingRef: first?.trackingRef,
  };
}
