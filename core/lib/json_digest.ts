/** SHA-256 of these values as a JSON array, in hex. WebCrypto adds no code to a program's start, and few calls need a hash. */
export async function digestOf(...parts: unknown[]): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
