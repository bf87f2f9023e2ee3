import { Refusal } from "../../core/lib/errors.ts";
import { fieldsOf, isObject } from "../../core/lib/json.ts";
import type { CallSite, Counterparty, Part, Screening, Subject } from "./message.ts";
import { unscrambled } from "./scrambled.ts";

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
  /** Who sent it or, for a send, whom it is for. */
  readonly counterparty?: Counterparty;
  /** The digest that it has in the audit. */
  readonly digest: string;
  /** Equal for a later read of the same content from the same sender. */
  readonly key: string;
  /** The whole of it; a file's bytes are in base64. */
  readonly content: readonly Part[];
}

export function readItem(path: string): HeldItem {
  const item = fieldsOf(unscrambled(Deno.readTextFileSync(path)));
  const hasParts = Array.isArray(item.content) && item.content.every(isObject);
  if (item.version === 1 && isObject(item.subject) && hasParts) return item as unknown as HeldItem;
  throw new Refusal(`${path} is damaged, or is from a later Gatehouse`);
}

/** Whether it is the agent's own, and was stopped on its way out. */
export const isSend = ({ call_site }: Pick<HeldItem, "call_site">): boolean => call_site === "send";

export function senderOf(item: HeldItem): string {
  const { counterparty, subject: { tool } } = item;
  const [name, through] = [
    counterparty?.handle || counterparty?.key,
    typeof tool === "string" && `the tool ${tool}`,
  ];
  if (isSend(item)) return `your agent${name ? `, to ${name}` : through ? `, through ${through}` : ""}`;
  return name || through || "an unknown sender";
}
