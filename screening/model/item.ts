import { Refusal } from "../../core/lib/errors.ts";
import { fieldsOf, isObject, tryParseJson } from "../../core/lib/json.ts";
import type { CallSite, Counterparty, Part, Screening, Subject } from "./message.ts";

/** A message at the door, as it is stored. */
export interface HeldItem {
  /** The format's version. */
  readonly version: 1;
  /** What the owner releases or blocks it by. */
  readonly id: string;
  /** When it was held. */
  readonly at: string;
  /** The verdict that it had. */
  readonly outcome: Screening["outcome"];
  /** Why it was held. It may be the provider's words. */
  readonly reason: string;
  /** Where it was screened. */
  readonly call_site: CallSite;
  /** What it belongs to. */
  readonly subject: Subject;
  /** Who sent it. */
  readonly counterparty?: Counterparty;
  /** The digest that it has in the audit. */
  readonly digest: string;
  /** Equal for a later read of the same content from the same sender. */
  readonly key: string;
  /** The whole of it; a file's bytes are in base64. */
  readonly content: readonly Part[];
}

export function readItem(path: string): HeldItem {
  const item = fieldsOf(tryParseJson(Deno.readTextFileSync(path)));
  const hasParts = Array.isArray(item.content) && item.content.every(isObject);
  if (item.version === 1 && isObject(item.subject) && hasParts) return item as unknown as HeldItem;
  throw new Refusal(`${path} is damaged, or is from a later Gatehouse`);
}

export function senderOf({ counterparty, subject }: Pick<HeldItem, "counterparty" | "subject">): string {
  return counterparty?.handle || counterparty?.key ||
    (typeof subject.tool === "string" ? `the tool ${subject.tool}` : "an unknown sender");
}
