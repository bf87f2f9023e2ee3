/** An approved push sends HEAD's commit to one ref, and nothing else. */
import { quoted } from "../../../../core/lib/text.ts";
import type { Facts } from "../../lib/facts.ts";
import { readPushArguments } from "./arguments.ts";
import { defaultRemote, remoteNames, valueOf, valuesOf } from "../lib/remotes.ts";
import type { Push } from "../../command/findings.ts";
import type { Live } from "../lib/site_match.ts";

const ALLOWED_FLAGS =
  "-q -v -u --quiet --verbose --set-upstream --porcelain --atomic --progress --no-progress".split(" ");
const CHANGES_WHAT_IS_PUSHED = /^(-[fd]$|--(force|del|mirror|prune|all|branches|tags))/;
const ALLOWED_OVERRIDES = ["user.name", "user.email"];

export interface PushPlan {
  readonly remote: string;
  /** Why an approval cannot cover it, in words that follow "it". */
  readonly fault?: string;
  /** The arguments of the same push in a plain form; undefined if no plain push does what was asked. */
  readonly plainArgs?: readonly string[];
  /** The remote-tracking ref that will show whether it landed. */
  readonly trackingRef?: string;
}

/** The refspecs that git uses when none is given, or why they are not one branch. */
function impliedRefspecs({ repo: { branch }, config }: Live, remote: string): string[] | { fault: string } {
  const configured = valuesOf(config, `remote.${remote}.push`);
  const mode = valueOf(config, "push.default") ?? "simple";
  if (configured.length > 0) return configured;
  if (mode === "matching" || mode === "nothing") {
    return { fault: `names no branch, and push.default is ${mode}` };
  }
  if (branch === undefined) return { fault: "names no branch, and HEAD is on none" };
  const upstream = ["upstream", "tracking"].includes(mode)
    ? valueOf(config, `branch.${branch}.merge`)
    : undefined;
  return [`HEAD:${upstream ?? branch}`];
}

function optionFault({ git }: Push, { config }: Live, remote: string): string | undefined {
  const flag = readPushArguments(git.words).flags.find((flag) => !ALLOWED_FLAGS.includes(flag));
  const override = git.overrides.find(([key]) => !ALLOWED_OVERRIDES.includes(key));
  if (git.words[0].text !== "push") return `uses git ${git.words[0].text}`;
  if (flag) return `uses ${quoted(flag)}, which only the principal may do, by hand`;
  if (override) return `sets git's ${quoted(override[0])}`;
  if (/^(true|yes|on|1|)$/i.test(valueOf(config, `remote.${remote}.mirror`) ?? "no")) {
    return "goes to a mirror, which takes every ref";
  }
}

export async function planPush(push: Push, live: Live, facts: Facts): Promise<PushPlan> {
  const { repo, config } = live;
  const { destination, refspecs: given, flags } = readPushArguments(push.git.words);
  const remote = destination?.known ? destination.text : defaultRemote(config, repo.branch);
  const refspecs = given.length > 0 ? given.map(({ text }) => text) : impliedRefspecs(live, remote);
  const [refspec] = "fault" in refspecs ? [] : refspecs;
  const [source, ref = /^(HEAD|@)$/.test(source) ? repo.branch : source] =
    refspec?.replace(/^\+/, "").split(":") ?? [""];
  const isOneRef = !("fault" in refspecs) && refspecs.length === 1 && source !== "" && !refspec.includes("*");
  const isHead = isOneRef && given.every(({ known }) => known) &&
    (source === "HEAD" || await facts.commitOf(repo, source) === repo.head);

  const refFault = "fault" in refspecs
    ? refspecs.fault
    : !isOneRef
    ? "deletes a ref, or pushes more than one"
    : refspec.startsWith("+")
    ? "forces the push, which only the principal may do, by hand"
    : isHead
    ? undefined
    : `pushes ${
      quoted(source)
    }, which is not the commit at HEAD; check that out first if it is what should go live`;
  const branch = ref?.replace(/^refs\/heads\//, "");
  const keepsUpstream = flags.includes("-u") || flags.includes("--set-upstream");
  const isTracked = remoteNames(config).includes(remote) && branch !== undefined &&
    !branch.startsWith("refs/") &&
    valuesOf(config, `remote.${remote}.fetch`).some((rule) =>
      rule.replace("+", "") === `refs/heads/*:refs/remotes/${remote}/*`
    );
  const isOwnerOnly = push.git.words[0].text !== "push" ||
    flags.some((flag) => CHANGES_WHAT_IS_PUSHED.test(flag)) ||
    (given.length > 0 && (!isOneRef || refspec.startsWith("+")));
  // What is implied is left implied, since an earlier step may switch the branch.
  const plainRefs = given.length > 0
    ? [given[0].known ? refspec : "HEAD"]
    : !isHead
    ? [repo.branch ? "HEAD" : "HEAD:main"]
    : [];
  return {
    remote,
    fault: optionFault(push, live, remote) ?? refFault,
    plainArgs: isOwnerOnly ? undefined : [...keepsUpstream ? ["-u"] : [], remote, ...plainRefs],
    trackingRef:
      isTracked && [repo.branch, "HEAD", "@"].concat(refspec?.includes(":") ? [source] : []).includes(source)
        ? `refs/remotes/${remote}/${branch}`
        : undefined,
  };
}
