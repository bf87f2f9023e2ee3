import { messageOf, Refusal } from "../../../core/lib/errors.ts";
import { textOf } from "../../../core/lib/json.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { UsageError } from "../../../core/program/arguments.ts";
import { quoted } from "../../../core/lib/text.ts";
import { writeLog } from "../../../core/log/record.ts";
import type { PublishConfig } from "../config/read.ts";
import { remoteNames } from "../../../core/git/remotes.ts";
import { checkedOutSites, type Checkout, siteOf } from "../lib/checkouts.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import type { Approval } from "../lib/ledger.ts";
import { QUOTE_PLACEHOLDER, summaryOf } from "./rules.ts";
import { filesOf } from "./terms.ts";
import { realFolder, siteHolding } from "../lib/sites.ts";

export interface ApprovalRequest {
  /** Any folder in the checkout, absolute. */
  readonly dir: string;
  readonly summary?: string;
  readonly rapid?: boolean;
  readonly quote?: string;
  /** The folder whose files the approval is bound to, absolute. */
  readonly artifact?: string;
  /** The start of the commit that HEAD must be at. */
  readonly commit?: string;
  /** The action that is approved in place of HEAD, as a block named it. */
  readonly action?: string;
  /** The id of the terms that a block or the terminal showed. */
  readonly covers?: string;
  readonly isDeployOnly?: boolean;
  /** The commit that those terms send, which may not be HEAD's. */
  readonly sends?: string;
  /** The owner gives it in person, so nobody has to say what they approved, or quote them. */
  readonly isInPerson?: boolean;
}

async function boundArtifact(
  dir: string,
  facts: Pick<Facts, "host" | "listed" | "inspect" | "isGranted" | "hashFolder">,
): Promise<Approval["artifact"]> {
  const [path, option] = [await realFolder(dir, facts), `--artifact ${quoted(dir, Infinity)}`];
  if (!siteHolding(path, facts) || !facts.isGranted(path)) {
    throw new Refusal(`${option} is not inside a configured site, and the guard may read nothing else.`);
  }
  try {
    return { path, sha256: await facts.hashFolder(path) };
  } catch (error) {
    throw new Refusal(`Cannot read ${option}: ${messageOf(error)}`);
  }
}

/** What a request lacks, unless the owner gives it in person. */
export function missingFrom({ summary, rapid, quote }: ApprovalRequest): string | undefined {
  if (!textOf(summary)) return "--summary must say what the owner approved";
  if (rapid && (!textOf(quote) || quote === QUOTE_PLACEHOLDER)) {
    return "--rapid-redeploy needs --quote with the owner's own words";
  }
}

/** An action is approved in the site's own checkout, since it may run from anywhere. */
async function siteFor(request: ApprovalRequest, checkout: Checkout, facts: SiteFacts): Promise<Repository> {
  if (request.commit !== undefined || request.artifact !== undefined) {
    throw new UsageError("--action goes with neither --commit nor --artifact.");
  }
  if (!textOf(request.action)) throw new UsageError("--action takes the name that the block gave.");
  const sites = await checkedOutSites(facts);
  const match = sites.find(({ repo }) => repo.root === checkout.repo.root) ??
    await siteOf(checkout, remoteNames(checkout.config), sites, facts);
  if (!match) throw new Refusal(`${quoted(request.dir, Infinity)} is not a configured site.`);
  return match.repo;
}

/** The checkout that a request is about, which has a commit. */
export async function checkoutOf(
  request: ApprovalRequest,
  facts: SiteFacts,
): Promise<{ repo: Repository; config: PublishConfig }> {
  const { dir, commit, covers } = request;
  if (covers !== undefined && !/^[\da-f]{16}$/.test(covers)) {
    throw new UsageError("--covers takes the ID that the block gave.");
  }
  const file = facts.config();
  if (file.state === "broken") throw new Refusal(`${file.problem}\nPlease ${file.fix}`);
  if (file.state === "absent") {
    throw new Refusal(
      `There is no config at ${quoted(file.path, Infinity)}. Run \`gatehouse setup --site DIR\`.`,
    );
  }
  const { repository: repo, config } = await facts.inspect({ dir });
  if (repo?.root === undefined) throw new Refusal(`${quoted(dir, Infinity)} is not in a git checkout.`);
  if (repo.head === undefined) throw new Refusal(`${quoted(repo.root, Infinity)} has no commit to approve.`);
  if (request.action !== undefined) {
    return { repo: await siteFor(request, { repo, config }, facts), config: file.value };
  }
  if (commit !== undefined && !/^[\da-f]{7,}$/.test(commit)) {
    throw new UsageError("--commit takes at least the first 7 digits of a commit's hash.");
  }
  if (commit !== undefined && !repo.head.startsWith(commit)) {
    const now = repo.head.slice(0, 12);
    throw new Refusal(
      `HEAD is now at ${now}, not ${commit}. To see that commit and approve it, leave out --commit.`,
    );
  }
  return { repo, config: file.value };
}

/** Records that the principal has said yes to publishing the commit at HEAD, or to one action. */
export async function approve(
  request: ApprovalRequest,
  facts: SiteFacts & Pick<Facts, "now" | "ledger" | "isGranted" | "hashFolder" | "ask">,
): Promise<Approval> {
  const { summary, rapid, quote, artifact, action, covers, isDeployOnly, sends, isInPerson } = request;
  const missing = missingFrom(request);
  if (missing && !isInPerson) throw new UsageError(`${missing}, unless they run this at a terminal.`);
  if (!rapid && quote !== undefined) throw new UsageError("--quote goes with --rapid-redeploy.");
  const { repo } = await checkoutOf(request, facts);
  const approval: Approval = {
    version: 1,
    repo: repo.root!,
    ...(action === undefined ? { head_sha: sends ?? repo.head! } : { action }),
    git_common_dir: repo.commonDir,
    created_at: new Date(facts.now()).toISOString(),
    summary: textOf(summary) ?? summaryOf(sends && sends !== repo.head ? { head: sends } : repo, action),
    approved_via: "in-chat",
    covers,
    // Files that cannot be hashed are no reason to refuse a push, and no deploy will match them.
    files: covers ?? action
      ? undefined
      : (await filesOf(repo, undefined, facts).catch(() => ({ checkout: "unread" }))).checkout,
    ...(isDeployOnly && { only_deploy: true }),
    ...(isInPerson && { confirmed_by: "terminal" }),
    ...(rapid && { rapid_redeploy: true, rapid_redeploy_quote: quote }),
    ...(artifact !== undefined && { artifact: await boundArtifact(artifact, facts) }),
  };
  await facts.ledger.exclusively(() => facts.ledger.grant(approval));
  writeLog(facts.host.log, [{
    event: "approval",
    cause: isInPerson ? "terminal" : "approve_command",
    subject: repo.root,
    commit: approval.head_sha,
  }]);
  return approval;
}
