export const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

export function base64url(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? utf8(content) : content;
  return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
}

/** Undefined if it is not JSON. The parser's own complaint would quote the content. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
