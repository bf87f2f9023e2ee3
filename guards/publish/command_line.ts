import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import { SITES_FILE, STATE_DIR } from "../../core/config/places.ts";
import { YES_MINUTES } from "../../core/consent/request.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { anyFailed, formatCheck } from "../../core/lib/check.ts";
import { answerPerson, doctorAnswer } from "../../core/program/command_line.ts";
import { type ApprovalRequest, approve, checkoutOf, missingFrom } from "./approval/approve.ts";
import { questionText, TERMINAL } from "./approval/question_text.ts";
import { previewOf, previewOfAction } from "./decision/preview.ts";
import { selfChecks } from "./doctor/self_checks.ts";
import { selfTest } from "./doctor/self_test.ts";
import type { Facts } from "./lib/facts.ts";

const name = "publish-guard";
const help = `Blocks a push, a deploy or a merge that would change a live site without a fresh approval.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --approve REPO [--summary TEXT] [--rapid-redeploy --quote TEXT] [--commit HASH] [--artifact DIR]
  ${name} --approve REPO --action NAME [--summary TEXT] [--rapid-redeploy --quote TEXT]
  ${name} --doctor [--json] | --test

  --approve REPO    record that the owner said yes to publishing REPO's HEAD, once
  --summary TEXT    what they approved; without it, a terminal shows the change and asks
  --rapid-redeploy  allow it soon after the last publish; --quote gives their own words
  --commit HASH     refuse unless HEAD is at that commit
  --artifact DIR    bind the approval to the files in DIR as they are now
  --action NAME     approve a merge, workflow or MCP call in place of HEAD; its block gives the name
  --doctor          check the config, the sites and the ledger, and run controls
  --test            check the rules on a made-up world

It exits 0 to allow or for success, and 2 with the reason otherwise.

Config: ${SITES_FILE.standard}, or $${SITES_FILE.variable}
Ledger: ${STATE_DIR.standard}, or $${STATE_DIR.variable}

Example:
  ${name} --approve ~/site --summary "Post about the spring release"`;

const options = {
  approve: { type: "string" },
  summary: { type: "string" },
  "rapid-redeploy": { type: "boolean" },
  quote: { type: "string" },
  commit: { type: "string" },
  artifact: { type: "string" },
  action: { type: "string" },
  doctor: { type: "boolean" },
  json: { type: "boolean" },
  test: { type: "boolean" },
  client: { type: "string" },
} as const;

/** The terminal that a person runs the command at. */
export interface Terminal {
  show(text: string): void;
  confirm(question: string): boolean;
}

/** The request once the owner has seen the change. One that is complete as it stands is asked nothing. */
async function withOwner(
  request: ApprovalRequest,
  facts: Facts,
  terminal?: Terminal,
): Promise<ApprovalRequest> {
  if (terminal === undefined && (request.commit ?? request.action) === undefined) return request;
  const { repo, config } = await checkoutOf(request, facts);
  const isComplete = missingFrom(request) === undefined;
  // There only the owner may run this, perhaps from a client's own prompt, and they have named what they approve.
  if (terminal === undefined) {
    return { ...request, isInPerson: !isComplete && config.confirm === "principal" };
  }
  const proposal = request.action === undefined
    ? await previewOf(repo, facts)
    : await previewOfAction(repo, request.action, facts);
  terminal.show(questionText(proposal, TERMINAL));
  if (isComplete) return request;
  if (!terminal.confirm("Approve it?")) throw new Refusal("Nothing was approved.");
  return { ...request, isInPerson: true, rapid: request.rapid || proposal.minutes !== undefined };
}

export function commandLine(args: string[], facts: Facts, terminal?: Terminal): Promise<Answer> {
  return answerPerson({ name, help, options }, args, async ({ values, positionals }) => {
    refuseExtra(positionals);
    const modes = [values.approve !== undefined, values.doctor, values.test].filter(Boolean);
    if (modes.length !== 1) {
      throw new UsageError("Expected one of --approve, --doctor and --test.");
    }
    if (values.doctor) return doctorAnswer(name, await selfChecks(facts), values.json);
    if (values.test) {
      const checks = await selfTest();
      const tally = `${checks.filter(({ status }) => status === "ok").length}/${checks.length} passed`;
      const lines = [...checks.map((check) => formatCheck(check)), tally];
      return { code: anyFailed(checks) ? 2 : 0, stdout: lines.join("\n") };
    }
    const path = (typed: string): string => resolve(expandHome(typed, facts.host.home));
    const { summary, quote, commit, action, "rapid-redeploy": rapid } = values;
    const artifact = values.artifact === undefined ? undefined : path(values.artifact);
    const dir = path(values.approve!);
    const request = await withOwner(
      { dir, summary, quote, rapid, commit, artifact, action },
      facts,
      terminal,
    );
    const { repo, head_sha } = await approve(request, facts);
    const what = `${printable(repo)} ${head_sha ? `at ${head_sha.slice(0, 7)}` : `by ${quoted(action!)}`}`;
    return { code: 0, stdout: `Approved one publish of ${what}, within ${YES_MINUTES} minutes.` };
  });
}
