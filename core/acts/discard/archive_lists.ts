/** The files in a tar or a zip. */
import { createTarDecoder } from "../../deps/tar.ts";
import { unzipRaw } from "../../deps/zip.ts";
import { countWork } from "../../lib/deadline.ts";
import { bytesAt } from "../../lib/lines.ts";
import type { Stamp } from "../lib/losses.ts";

export type Member = Stamp & { readonly name: string };

/** No more of an archive is read than this. */
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_MEMBERS = 5000;

export async function tar(path: string): Promise<Member[]> {
  const isPacked = bytesAt(path, 0, 1)[0] === 0x1f;
  const { readable } = await Deno.open(path);
  const plain = isPacked ? readable.pipeThrough(new DecompressionStream("gzip")) : readable;
  const members: Member[] = [];
  let total = 0;
  for await (const { header: { name, size, type, mtime }, body } of plain.pipeThrough(createTarDecoder())) {
    if (type === "file") members.push({ name, size, time: Number(mtime) });
    if ((total += 512 + size) > MAX_BYTES || members.length === MAX_MEMBERS) break;
    countWork(512 + size);
    await body.cancel();
  }
  return members;
}

export async function zip(path: string): Promise<Member[]> {
  const { entries } = await unzipRaw({
    getLength: async () => (await Deno.stat(path)).size,
    read: (start, length) => Promise.resolve(bytesAt(path, start, Math.min(length, MAX_BYTES))),
  });
  return entries.filter(({ isDirectory }) => !isDirectory).slice(0, MAX_MEMBERS)
    .map(({ name, size, lastModDate }) => ({ name, size, time: Number(lastModDate) }));
}
