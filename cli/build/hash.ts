import { createHash, hash } from "node:crypto";
import { unlessAbsent } from "../../core/lib/errors.ts";
import type { Bundle } from "./files.ts";

/** SHA-256 in hex. A build hashes megabytes, which repays loading native code as a guard's call would not. */
export const contentHash = (content: string | Uint8Array): string => hash("sha256", content);

export function bundleHash(bundle: Bundle): string {
  return contentHash(JSON.stringify([...bundle].map(([name, bytes]) => [name, contentHash(bytes)]).sort()));
}

const buffer = new Uint8Array(256 * 1024);

/** In pieces, since finding memory for all of Deno takes longer than hashing it. */
function readHash(path: string): string {
  using file = Deno.openSync(path);
  const digest = createHash("sha256");
  for (let length; (length = file.readSync(buffer)) !== null;) digest.update(buffer.subarray(0, length));
  return digest.digest("hex");
}

const known = new Map<string, string>();

/** A file's hash, or undefined if it is missing. Remembered, since every script shares one large runtime. */
export function fileHash(path: string): string | undefined {
  const info = unlessAbsent(() => Deno.statSync(path));
  if (!info?.isFile) return undefined;
  const identity = JSON.stringify([path, info.ino, info.size, info.mtime, info.ctime]);
  if (!known.has(identity)) known.set(identity, readHash(path));
  return known.get(identity);
}
