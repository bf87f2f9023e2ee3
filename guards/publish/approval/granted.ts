/** A yes from `--approve` is a request that the terminal has granted before any call. */
import { granted, newRequest, type Request } from "../../../core/consent/request.ts";
import { fieldsOf, type JsonObject } from "../../../core/lib/json.ts";
import type { Approval } from "../lib/ledger.ts";
import { RULE } from "./attempt.ts";

/** The guard says which publishes fit it. No question has this digest, and each worktree has one such request. */
const DIGEST = "in advance";

export async function requestFor(approval: Approval): Promise<Request> {
  const { repo: scope, summary, head_sha: commit } = approval;
  const followUp = { guard: "publish-guard", details: { approval } };
  const question = {
    rule: RULE,
    scope,
    digest: DIGEST,
    text: summary,
    summary,
    subject: scope,
    commit,
    followUp,
  };
  return granted(await newRequest([question], "terminal", ""), "terminal");
}

/** The approval that a request holds, unless that is spent. It is not checked. */
export function approvalIn(
  { state, questions: [{ rule, digest, followUp }] }: Request,
): JsonObject | undefined {
  const isApproval = state === "granted" && rule === RULE && digest === DIGEST;
  return isApproval ? fieldsOf(followUp?.details?.approval) : undefined;
}
