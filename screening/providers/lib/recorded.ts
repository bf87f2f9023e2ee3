/** What the audit may keep of a reply. Any text in one may quote the content, so only named labels stay. */
import { isObject } from "../../../core/lib/json.ts";

const LABEL = /^[\w/.:@-]{1,100}$/;
const ERROR_LABELS = ["code", "type", "status", "error_type"];

export interface Kept {
  /** The keys, at any depth, whose value is one word of the vendor's, such as an enum's. */
  readonly labels: readonly string[];
  /** The keys whose value is a name that the owner chose, which may have spaces. */
  readonly names?: readonly string[];
  /** The keys of which nothing is kept. */
  readonly omitted?: readonly string[];
}

/** A copy with the numbers, the booleans and the strings that `kept` names; undefined if there are none. */
export function labelsIn(value: unknown, kept: Kept, key: string = ""): unknown {
  if (typeof value === "string") {
    if (kept.names?.includes(key)) return value.slice(0, 100);
    return kept.labels.includes(key) && LABEL.test(value) ? value : undefined;
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => labelsIn(item, kept, key)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (!isObject(value)) return value ?? undefined;
  const entries = Object.entries(value)
    .filter(([key]) => LABEL.test(key) && !kept.omitted?.includes(key))
    .map(([key, inner]) => [key, labelsIn(inner, kept, key)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** An error's codes, without its message. */
export const errorCodesIn = (body: unknown): unknown => labelsIn(body, { labels: ERROR_LABELS });
