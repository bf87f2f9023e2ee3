import { createHash } from "node:crypto";
import { unlessAbsent } from "../../core/lib/errors.ts";
import type { Bundle } from "./files.ts";

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

export function bundleHash(bundle: Bundle): string {
  return sha256(JSON.stringify([...bundle].map(([name, bytes]) => [name, sha256(bytes)]).sort()));
}

const known = new Map<string, string>();

/** A file's hash, or undefined if it is missing. Remembered, since every script shares one large runtime. */
export function fileHash(path: string): string | undefined {
  const info = unlessAbsent(() => Deno.statSync(path));
  if (!info?.isFile) return undefined;
  const identity = JSON.stringify([path, info.ino, info.size, info.mtime, info.ctime]);
  if (!known.has(identity)) known.set(identity, sha256(Deno.readFileSync(path)));
  return known.get(identity);
}
