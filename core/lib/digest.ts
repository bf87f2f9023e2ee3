import { sha256 as hash } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** In hex. WebCrypto would cost each call a trip to another thread, and `node:crypto` more than a whole start. */
export function sha256(content: string | Uint8Array): string {
  return bytesToHex(hash(typeof content === "string" ? new TextEncoder().encode(content) : content));
}
