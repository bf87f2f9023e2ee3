export const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

export function base64url(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? utf8(content) : content;
  return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
}

/** A copy of a JSON value with each string changed, keys included. */
export function withStrings<T>(value: T, change: (text: string, isKey: boolean) => string): T {
  if (typeof value === "string") return change(value, false) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withStrings(item, change)) as T;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [change(key, true), withStrings(member, change)]),
  ) as T;
}
