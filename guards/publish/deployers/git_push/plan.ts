/** An approved push sends HEAD's commit to one ref, and nothing else. */
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Facts } from "../../lib/facts.ts";
import type { Plan } from "../lib/deployer.ts";
import {
  type Config,
  defaultRemote,
  pushUrls,
  remoteNames,
  shownAddress,
  valueOf,
  valuesOf,
} from "../lib/remotes.ts";
import type { Checkout } from "../lib/site_match.ts";
import { readPushArguments } from "./arguments.ts";
import type { GitCall } from "./call.ts";

const ALLOWED_FLAGS =
  "-q -v -u --quiet --verbose --set-upstream --porcelain --atomic --progress --no-progress".split(" ");
const CHANGES_WHAT_IS_PUSHED = /^(-[fd]$|--(force|del|mirror|prune|all|branches|tags))/;
const ALLOWED_OVERRIDES = ["user.name", "user.email"];

/** The refspecs that git uses when none is given, or why they are not one branch. */
function impliedRefspecs({ repo: { branch }, config }: Checkout, remote: string): string[] | string {
  const configured = valuesOf(config, `remote.${remote}.push`);
  const mode = valueOf(config, "push.default") ?? "simple";
  if (configured.length > 0) return configured;
  if (mode === "matching" || mode === "nothing") return `names no branch, and push.default is ${mode}`;
  if (branch === undefined) return "names no branch, and HEAD is on none";
  const upstream = /^(upstream|tracking)$/.test(mode) ? valueOf(config, `branch.${branch}.merge`) : undefined;
  return [`HEAD:${upstream ?? branch}`];
}

function optionFault(git: GitCall, flags: string[], config: Config, remote: string): string | undefined {
  const flag = flags.find((flag) => !ALLOWED_FLAGS.includes(flag));
  const override = git.overrides.find(([key]) => !ALLOWED_OVERRIDES.includes(key));
  if (git.words[0].text !== "push") return `uses git ${git.words[0].text}`;
  if (flag) return `uses ${quoted(flag)}, which only the principal may do, by hand`;
  if (override) return `sets git's ${quoted(override[0])}`;
  if (/^(true|yes|on|1|)$/i.test(valueOf(config, `remote.${remote}.mirror`) ?? "no")) {
    return "goes to a mirror, which takes every ref";
  }
}

function trackingRefOf(ref: string | undefined, remote: string, config: Config): string | undefined {
  const branch = ref?.replace(/^refs\/heads\//, "");
  const rules = valuesOf(config, `remote.${remote}.fetch`).map((rule) => rule.replace("+", ""));
  const isTracked = remoteNames(config).includes(remote) && branch?.startsWith("refs/") === false &&
    rules.includes(`refs/heads/*:refs/remotes/${remote}/*`);
  return isTracked ? `refs/remotes/${remote}/${branch}` : undefined;
}

export async function planPush(git: GitCall, checkout: Checkout, facts: Facts): Promise<Plan> {
  const { repo, config } = checkout;
  const { destination, refspecs: given, flags } = readPushArguments(git.words);
  const remote = destination?.known ? destination.text : defaultRemote(config, repo.branch);
  const refspecs = given.length > 0 ? given.map(({ text }) => text) : impliedRefspecs(checkout, remote);
  const [refspec = "", second] = typeof refspecs === "string" ? [] : refspecs;
  const [source, ref = /^(HEAD|@)$/.test(source) ? repo.branch : source] = refspec.replace(/^\+/, "").split(
    ":",
  );
  const isOneRef = second === undefined && source !== "" && !refspec.includes("*");
  const isHead = isOneRef && given.every(({ known }) => known) &&
    (source === "HEAD" || await facts.commitOf(repo, source) === repo.head);
  const refFault = (): string | undefined => {
    if (typeof refspecs === "string") return refspecs;
    if (!isOneRef) return "deletes a ref, or pushes more than one";
    if (refspec.startsWith("+")) return "forces the push, which only the principal may do, by hand";
    const hint = "check that out first if it is what should go live";
    if (!isHead) return `pushes ${quoted(source)}, which is not the commit at HEAD; ${hint}`;
  };

  const isOwnerOnly = git.words[0].text !== "push" ||
    flags.some((flag) => CHANGES_WHAT_IS_PUSHED.test(flag)) ||
    (given.length > 0 && (!isOneRef || refspec.startsWith("+")));
  const keepsUpstream = flags.includes("-u") || flags.includes("--set-upstream");
  const plain = ["git", "-C", repo.root!, "push", ...keepsUpstream ? ["-u"] : [], remote];
  // What is implied is left implied, since an earlier step may switch the branch.
  if (given.length > 0) plain.push(given[0].known ? refspec : "HEAD");
  else if (!isHead) plain.push(repo.branch ? "HEAD" : "HEAD:main");
  const namesBranch = refspec.includes(":") || [repo.branch, "HEAD", "@"].includes(source);
  const addresses = pushUrls(remote, config).map((url) => shownAddress(url, repo.root!, facts.host.home));
  const branch = ref?.replace(/^refs\/heads\//, "");
  return {
    destination: [
      ...addresses.map((name) => ({ name })),
      ...branch
        ? [{ noun: namesBranch && !branch.startsWith("refs/") ? "branch" : "ref", name: branch }]
        : [],
    ],
    source: [repo.branch, "HEAD"].includes(source) ? source : `${source}^{commit}`,
    fault: optionFault(git, flags, config, remote) ?? refFault(),
    plainForm: isOwnerOnly ? undefined : shellLine(plain),
    advice: (principal) =>
      `only a plain push of one branch can be approved. For anything else, ask ${principal} to do it by hand.`,
    datesFrom: "commit",
    remote,
    trackingRef: namesBranch ? trackingRefOf(ref, remote, config) : undefined,
  };
}
