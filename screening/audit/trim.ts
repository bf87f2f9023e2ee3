/** Takes the oldest entries off the chain. The rest stay byte for byte, and a last entry says what went. */
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { syncFolder } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { readRange } from "../../core/lib/lines.ts";
import { writeAll } from "../../core/lib/stdio.ts";
import { type AuditChain, writeEntry } from "./chain.ts";
import { auditPaths, type Entry, type Pruned, START } from "./entry.ts";
import { verifyChain } from "./verify.ts";

const BLOCK = 1024 * 1024;

export interface Cut extends Pick<Pruned, "through" | "hash"> {
  /** How many entries go. */
  readonly entries: number;
  /** The bytes from `start` to `end` stay, and have been verified. */
  readonly start: number;
  readonly end: number;
  /** The items that the entries which stay are about. */
  readonly mentioned: ReadonlySet<string>;
  /** The entry that stays though older ones follow it, which therefore stay too. */
  readonly obstacle?: Pick<Entry, "seq" | "at">;
}

/** Refuses a chain that does not verify, since trimming it could remove the sign of that. */
export async function findCut(host: UserEnv, before: number): Promise<Cut> {
  const mentioned = new Set<string>();
  const cut = { through: 0, hash: START.hash, entries: 0, start: 0, end: 0, mentioned };
  let [firstKept, obstacle, count]: [Cut["obstacle"], Cut["obstacle"], number] = [undefined, undefined, 0];
  const { ok, problem } = await verifyChain(host, ({ seq, at, id, prev }, line, hash) => {
    if (line.offset === 0) Object.assign(cut, { through: seq - 1, hash: prev });
    if (line.isFinished) cut.end = line.end;
    count++;
    const isOld = line.isFinished && Date.parse(at) < before;
    if (isOld && !firstKept) {
      Object.assign(cut, { through: seq, hash, entries: count, start: line.end });
      return mentioned.clear();
    }
    if (id) mentioned.add(id);
    if (isOld) obstacle = firstKept;
    // A date in the future is a wrong clock's, so that entry is as old as the next one.
    else if (Date.parse(at) <= Date.now()) firstKept ??= { seq, at };
  });
  if (ok) return { ...cut, obstacle };
  throw new Refusal(
    `Nothing was pruned, since the audit does not verify: ${problem}.\n` +
      `Find out who changed it, then move ${auditPaths(host).dir} aside to start a new chain.`,
  );
}

function copy(from: Deno.FsFile, start: number, end: number, to: Deno.FsFile): void {
  for (let at = start; at < end; at += BLOCK) writeAll(to, readRange(from, at, Math.min(at + BLOCK, end)));
}

/** Only one may run at a time. Others go on appending until the long copy is done. */
export async function trimChain(audit: AuditChain, cut: Cut, pruned: Pruned, reason: string): Promise<void> {
  const { chain: path, dir } = audit.paths;
  const draft = `${path}.new`;
  const old = Deno.openSync(path, { read: true, append: true, create: true, mode: 0o600 });
  const kept = Deno.openSync(draft, { write: true, create: true, truncate: true, mode: 0o600 });
  try {
    copy(old, cut.start, cut.end, kept);
    kept.syncDataSync();
    await audit.open((chain) => {
      copy(chain.file, cut.end, chain.head.size, kept);
      const last = { ...chain.head, size: chain.head.size - cut.start };
      const head = writeEntry(kept, last, { action: "prune", reason, pruned });
      kept.syncDataSync();
      Deno.renameSync(draft, path);
      syncFolder(dir);
      chain.moveHead(head);
    });
  } finally {
    [old, kept].forEach((file) => file.close());
    unlessAbsent(() => Deno.removeSync(draft));
  }
}
