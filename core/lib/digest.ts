import { sha256 as hash } from "../deps/hashes_sha2.ts";
import { bytesToHex } from "../deps/hashes_utils.ts";

/** In hex. WebCrypto would cost each call a trip to another thread, and `node:crypto` more than a whole start. */
export function sha256(content: string | Uint8Array): string {
  return bytesToHex(hash(typeof content === "string" ? new TextEncoder().encode(content) : content));
}
