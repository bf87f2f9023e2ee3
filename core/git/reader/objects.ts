/** Reads blobs with one git process, holding one of them at a time. */
import { Refusal } from "../../lib/errors.ts";
import type { RunGit } from "./run_git.ts";

const NEWLINE = 10;

function joined(chunks: readonly Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Takes the output of `cat-file --batch` as it comes, and calls `found` for each object that is there. */
function batchParser(found: (id: string, content: Uint8Array) => void): (chunk: Uint8Array) => void {
  const decoder = new TextDecoder();
  let [chunks, length, needed]: [Uint8Array[], number, number] = [[], 0, 0];
  return (chunk) => {
    chunks.push(chunk);
    length += chunk.length;
    if (length < needed) return;
    let bytes = joined(chunks, length);
    needed = 0;
    for (let end; (end = bytes.indexOf(NEWLINE)) >= 0;) {
      const [id, , size] = decoder.decode(bytes.subarray(0, end)).split(" ");
      const next = end + 1 + (size === undefined ? 0 : Number(size) + 1);
      if (next > bytes.length) {
        needed = next;
        break;
      }
      if (size !== undefined) found(id, bytes.subarray(end + 1, next - 1));
      bytes = bytes.subarray(next);
    }
    [chunks, length] = [[bytes], bytes.length];
  };
}

/** What `read` makes of each blob, or null for one of the commit's that a partial clone has not fetched. */
export async function readBlobs<T>(
  ids: readonly string[],
  commit: string | undefined,
  git: RunGit,
  read: (content: Uint8Array) => T,
): Promise<(T | null)[]> {
  if (ids.length === 0) return [];
  const results = new Map<string, T>();
  const batch = (wanted: readonly string[]): ReturnType<RunGit> =>
    git(["cat-file", "--batch", "--buffer"], wanted, {
      onOutput: batchParser((id, content) => results.set(id, read(content))),
    });
  // Git gives up at the first blob that it may not fetch, and older ones try to fetch each in turn.
  const isPartial = commit !== undefined &&
    (await git(["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"])).code ===
      0;
  const listing = ["rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", commit!, "--"];
  const missing = new Set(isPartial ? (await git(listing)).expect().text.match(/(?<=^\?)\w+/gm) : []);
  const present = ids.filter((id) => !missing.has(id));
  if (present.length > 0) (await batch(present)).expect();
  const lost = present.find((id) => !results.has(id));
  if (lost !== undefined) throw new Refusal(`object ${lost} is not in the repository, and is never fetched`);
  return ids.map((id) => results.get(id) ?? null);
}
