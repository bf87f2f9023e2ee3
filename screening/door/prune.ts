/** Removes old entries of the audit, and old items that have been delivered. No other item is ever removed. */
import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { counted } from "../../core/lib/text.ts";
import { QueuedLock } from "../audit/queued_lock.ts";
import { type Cut, findCut, trimChain } from "../audit/trim.ts";
import type { Door } from "./door.ts";
import { keepReleases } from "./pruned_releases.ts";

/** What a prune removed, or would. */
export interface Removal {
  readonly before: string;
  readonly entries: number;
  readonly items: readonly string[];
  readonly obstacle?: Cut["obstacle"];
}

export function removalText({ before, entries, items }: Removal): string {
  const lines = `${entries} audit ${entries === 1 ? "entry" : "entries"}`;
  return `${lines} and ${counted(items.length, "delivered item")} from before ${before}`;
}

export async function prune(door: Door, before: Date, isDryRun: boolean, host: UserEnv): Promise<Removal> {
  const { items, audit } = door;
  const work = async (): Promise<Removal> => {
    const cut = await findCut(host, before.getTime());
    // An item stays for as long as an entry is about it, so one that was released or read lately is kept.
    const old = items.ids("delivered").filter((id) => !cut.mentioned.has(id)).flatMap((id) => {
      const item = items.readIfSound("delivered", id);
      return item && (new Date(item.at) < before || new Date(item.at) > new Date())
        ? { id, key: item.key }
        : [];
    });
    const removal = { before: before.toISOString(), entries: cut.entries, items: old.map(({ id }) => id) };
    const told = { ...removal, ...cut.obstacle && { obstacle: cut.obstacle } };
    if (isDryRun || cut.entries + old.length === 0) return told;
    const pruned = { through: cut.through, hash: cut.hash, ...removal };
    await trimChain(audit, cut, pruned, `Removed ${removalText(removal)}.`);
    if (old.length > 0) keepReleases(items.dir, old);
    for (const { id } of old) unlessAbsent(() => Deno.removeSync(items.path("delivered", id)));
    return told;
  };
  if (isDryRun || ![audit.paths.dir, items.dir].some(exists)) return await work();
  await door.recover();
  return await new QueuedLock(`${audit.paths.dir}/.pruning`).run(work);
}
