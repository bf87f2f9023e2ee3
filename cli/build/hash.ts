import { hash } from "node:crypto";
import { sha256 } from "../../core/lib/digest.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import type { Bundle } from "./files.ts";

export function bundleHash(bundle: Bundle): string {
  return sha256(JSON.stringify([...bundle].map(([name, bytes]) => [name, sha256(bytes)]).sort()));
}

const known = new Map<string, string>();

/** A file's hash, or undefined if it is missing. Remembered, since every script shares one large runtime. */
export function fileHash(path: string): string | undefined {
  const info = unlessAbsent(() => Deno.statSync(path));
  if (!info?.isFile) return undefined;
  const identity = JSON.stringify([path, info.ino, info.size, info.mtime, info.ctime]);
  // Native code, since a binary is 80 MB.
  if (!known.has(identity)) known.set(identity, hash("sha256", Deno.readFileSync(path)));
  return known.get(identity);
}
