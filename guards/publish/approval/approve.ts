import { messageOf, Refusal } from "../../../core/lib/errors.ts";
import { textOf } from "../../../core/lib/json.ts";
import { UsageError } from "../../../core/program/arguments.ts";
import { quoted } from "../../../core/lib/text.ts";
import { writeLog } from "../../../core/log/record.ts";
import type { Facts } from "../lib/facts.ts";
import type { Approval } from "../lib/ledger.ts";
import { QUOTE_PLACEHOLDER } from "./rules.ts";
import { realFolder, siteHolding } from "../lib/sites.ts";

export interface ApprovalRequest {
  /** Any folder in the checkout, absolute. */
  readonly dir: string;
  readonly summary?: string;
  readonly rapid?: boolean;
  readonly quote?: string;
  /** The folder whose files the approval is bound to, absolute. */
  readonly artifact?: string;
}

async function boundArtifact(dir: string, facts: Facts): Promise<Approval["artifact"]> {
  const [path, option] = [await realFolder(dir, facts), `--artifact ${quoted(dir, Infinity)}`];
  if (!await siteHolding(path, facts) || !facts.isGranted(path)) {
    throw new Refusal(`${option} is not inside a configured site, and the guard may read nothing else.`);
  }
  try {
    return { path, sha256: await facts.hashFolder(path) };
  } catch (error) {
    throw new Refusal(`Cannot read ${option}: ${messageOf(error)}`);
  }
}

/** Records that the principal has said yes to publishing the commit at HEAD. */
export async function approve(request: ApprovalRequest, facts: Facts): Promise<Approval> {
  const { dir, summary, rapid, quote, artifact } = request;
  if (!textOf(summary)) throw new UsageError("--summary must say what the principal approved.");
  if (rapid && (!textOf(quote) || quote === QUOTE_PLACEHOLDER)) {
    throw new UsageError("--rapid-redeploy needs --quote with the principal's own words.");
  }
  if (!rapid && quote !== undefined) throw new UsageError("--quote goes with --rapid-redeploy.");
  const file = await facts.config();
  if (file.state === "broken") throw new Refusal(`${file.problem}\nPlease ${file.fix}`);
  if (file.state === "absent") {
    throw new Refusal(
      `There is no config at ${quoted(file.path, Infinity)}. Run \`gatehouse setup --site DIR\`.`,
    );
  }
  const { repository: repo } = await facts.inspect({ dir });
  if (repo?.root === undefined) throw new Refusal(`${quoted(dir, Infinity)} is not in a git checkout.`);
  if (repo.head === undefined) throw new Refusal(`${quoted(repo.root, Infinity)} has no commit to approve.`);
  const approval: Approval = {
    version: 1,
    repo: repo.root,
    head_sha: repo.head,
    git_common_dir: repo.commonDir,
    created_at: new Date(facts.now()).toISOString(),
    summary: summary!,
    approved_via: "in-chat",
    ...(rapid && { rapid_redeploy: true, rapid_redeploy_quote: quote }),
    ...(artifact !== undefined && { artifact: await boundArtifact(artifact, facts) }),
  };
  const ledger = await facts.ledger();
  await ledger.exclusively(() => ledger.grant(approval));
  writeLog(facts.host.log, [{
    event: "approval",
    cause: "approve_command",
    subject: repo.root,
    commit: repo.head,
  }]);
  return approval;
}
