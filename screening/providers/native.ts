import { fieldsOf, isObject, textOf } from "../../core/lib/json.ts";
import { type Assessment, NOTHING_FOUND, unscreened } from "../model/finding.ts";
import { isVerdict, type Message } from "../model/message.ts";
import { bearerKey } from "./lib/auth.ts";
import type { Dialect } from "./lib/dialect.ts";

const SUPPLIED_REASONS = {
  pass: NOTHING_FOUND.reason,
  flag: "The provider found it suspicious, and gave no reason.",
  hold: "The provider says that it needs your review, and gave no reason.",
};

export function wireRequest(message: Message, policy: string | undefined): unknown {
  const { direction, call_site, subject, counterparty, content } = message;
  const parts = content.map((part) => ({ ...part, bytes: undefined }));
  return { screening: "v1", direction, call_site, policy, subject, counterparty, content: parts };
}

export function readVerdict(reply: unknown): Assessment {
  if (!isObject(reply)) return unscreened("the provider's answer is not a JSON object");
  const { verdict, detail } = reply;
  if ("screening" in reply && reply.screening !== "v1") {
    return { ...unscreened("the provider answered in another version than v1"), mayQuote: true };
  }
  if (!isVerdict(verdict)) {
    return { ...unscreened("the provider's verdict is not pass, flag or hold"), detail, mayQuote: true };
  }
  const { id, policy, version } = fieldsOf(reply.provider);
  const label = (value: unknown): string | undefined =>
    typeof value === "number" ? String(value) : textOf(value);
  return {
    outcome: verdict,
    reason: textOf(reply.reason) ?? SUPPLIED_REASONS[verdict],
    source: { id: label(id), policy: label(policy), version: label(version) },
    detail,
    mayQuote: reply.reason !== undefined || detail !== undefined,
  };
}

export const native: Dialect = {
  auth: [bearerKey],
  windowChars: () => 32_000,
  takesSeveral: true,
  request: (piece, url, { policy }) => ({ url, body: wireRequest(piece, policy) }),
  read: readVerdict,
  // The protocol has this field for the audit, which takes out only what quotes the content.
  recorded: (body) => readVerdict(body).detail,
};
