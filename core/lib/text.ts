// Control characters drive terminals, and the rest reorder or break the lines around them.
// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Someone else's text as one harmless line, cut to `limit` characters. */
export function printable(text: string, limit: number = Infinity): string {
  const cut = text.length > limit ? text.slice(0, limit) + "…" : text;
  return cut.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** As {@link printable}, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\n\t]+/g, (run) => printable(run));
}

/** Someone else's text, short and in double quotes, for a message. */
export function quoted(text: string, limit: number = 200): string {
  return `"${printable(text, limit)}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first items with commas between them, and a count of the rest. */
export function firstOf(items: readonly string[], limit: number): string {
  return items.slice(0, limit).join(", ") + (items.length > limit ? ` and ${items.length - limit} more` : "");
}

/** A regex's source that matches exactly `text`. */
export const escapeRegex = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
