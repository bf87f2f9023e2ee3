/** An approved push sends HEAD's commit to one ref, and nothing else. */
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Facts } from "../../lib/facts.ts";
import type { Fault } from "../../lib/faults.ts";
import { PAGES_BRANCH } from "../../../../core/acts/deploy/pages_tools.ts";
import type { Plan } from "../../lib/publish.ts";
import {
  type Config,
  defaultRemote,
  pushUrls,
  remoteNames,
  shownAddress,
  valuesOf,
} from "../../../../core/git/remotes.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf, GitCall } from "../../../../core/acts/lib/act.ts";
import { configuredRefspec, impliedRefspecs, isOn } from "./refspecs.ts";

const ALLOWED_FLAGS =
  "-q -v -u --quiet --verbose --set-upstream --porcelain --atomic --progress --no-progress --no-follow-tags"
    .split(" ");
const CHANGES_WHAT_IS_PUSHED = /^(-[fd]$|--(force|del|mirror|prune|all|branches|tags))/;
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

function trackingRefOf(ref: string | undefined, remote: string, config: Config): string | undefined {
  const branch = ref?.replace(/^refs\/heads\//, "");
  const rules = valuesOf(config, `remote.${remote}.fetch`).map((rule) => rule.replace("+", ""));
  const isTracked = remoteNames(config).includes(remote) && branch?.startsWith("refs/") === false &&
    rules.includes(`refs/heads/*:refs/remotes/${remote}/*`);
  return isTracked ? `refs/remotes/${remote}/${branch}` : undefined;
}

/** The plain form of a push of another branch is the same push, which can be approved only from that branch. */
function checkingOut(source: string): string {
  const byTool = " (or have the tool that builds it push it, as `ghp-import --push` does)";
  return `check out ${quoted(source)}, if it is what should go live${source === PAGES_BRANCH ? byTool : ""}`;
}

export async function planPush(
  { git, builtBranch, mayRewrite }: ActOf<"push">,
  checkout: Checkout,
  facts: Pick<Facts, "host" | "commitOf">,
  isInScript?: boolean,
): Promise<Plan> {
  const { repo, config } = checkout;
  const { destination, refspecs: given, flags } = readPushArguments(git.words);
  const remote = destination?.known ? destination.text : defaultRemote(config, repo.branch);
  const refspecs = given.length > 0
    ? given.map(({ text }) => configuredRefspec(text, remote, config))
    : impliedRefspecs(checkout, remote);
  const [refspec = "", second] = Array.isArray(refspecs) ? refspecs : [];
  const [source, named] = refspec.replace(/^\+/, "").split(":");
  const ref = named ?? (/^(HEAD|@)$/.test(source) ? repo.branch : source);
  const isOneRef = second === undefined && source !== "" && !refspec.includes("*");
  // A script may send what it makes from HEAD: a branch that it builds, or a folder that it splits off.
  const isBuilt = isInScript && builtBranch === source;
  const isSplit = isInScript && git.words[0].text === "subtree" && given.length === 1 &&
    !given[0].text.includes(":");
  const isHead = isOneRef && given.every(({ known }) => known) &&
    (isBuilt || isSplit || source === "HEAD" || await facts.commitOf(repo, source) === repo.head);
  const isForcedByConfig = refspec.startsWith("+") && !given[0]?.text.startsWith("+");
  const refFault = (): Fault | undefined => {
    if (!Array.isArray(refspecs)) return refspecs;
    if (!isOneRef) return { kind: "not_one_ref" };
    if (isForcedByConfig) return { kind: "forced_by_config", detail: `remote.${remote}.push` };
    if (refspec.startsWith("+")) return { kind: "forced" };
    if (!isHead) return { kind: "not_head", detail: source };
  };

  const isOwnerOnly = git.words[0].text !== "push" ||
    flags.some((flag) => CHANGES_WHAT_IS_PUSHED.test(flag)) ||
    (given.length > 0 && (!isOneRef || given[0].text.startsWith("+")));
  const keepsUpstream = flags.includes("-u") || flags.includes("--set-upstream");
  const noTags = isOn(config, "push.followtags") ? ["--no-follow-tags"] : [];
  const plain = ["git", "-C", repo.root!, "push", ...keepsUpstream ? ["-u"] : [], ...noTags, remote];
  // What is implied is left implied, since an earlier step may switch the branch.
  if (isForcedByConfig && isOneRef) plain.push(`${source}:${ref}`);
  else if (given.length > 0) plain.push(given[0].known ? given[0].text : "HEAD");
  else if (!isHead) plain.push(repo.branch ? "HEAD" : "HEAD:main");
  const namesBranch = isBuilt || isSplit || refspec.includes(":") ||
    [repo.branch, "HEAD", "@"].includes(source);
  const addresses = pushUrls(remote, config).map((url) => shownAddress(url, repo.root!, facts.host.home));
  const branch = ref?.replace(/^refs\/heads\//, "");
  const revision = [repo.branch, "HEAD"].includes(source) ? source : `${source}^{commit}`;
  return {
    destination: [
      ...addresses.map((name) => ({ name })),
      ...branch
        ? [{ noun: namesBranch && !branch.startsWith("refs/") ? "branch" : "ref", name: branch }]
        : [],
    ],
    source: isBuilt || isSplit ? "HEAD" : revision,
    fault: mayRewrite
      ? { kind: "jj" }
      : (isSplit ? undefined : optionFault(git, flags, config, remote)) ?? refFault(),
    plainForm: isOwnerOnly ? undefined : shellLine(plain),
    firstStep: given[0]?.known && !isHead ? checkingOut(source) : undefined,
    advice: (principal) =>
      `only a plain push of one branch can be approved. For anything else, ask ${principal} to do it by hand.`,
    datesFrom: isBuilt ? "disk" : "commit",
    remote,
    trackingRef: namesBranch && !isBuilt && !isSplit ? trackingRefOf(ref, remote, config) : undefined,
  };
}
