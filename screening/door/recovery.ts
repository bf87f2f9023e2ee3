/** Finishes what a killed process left half done: a hold's temporary file, or a move with no entry in the audit. */
import { unlessRefused } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import type { AuditChain } from "../audit/chain.ts";
import { itemEvent } from "../audit/events.ts";
import { entriesOf } from "../audit/read.ts";
import { readItem } from "../model/item.ts";
import { hasChanged, readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { ACTIONS, ID, type Items, type State, STATES } from "./items.ts";
import { migrate, TEXT_FOLDERS, wasMigratedIn } from "./migration.ts";

/** Entries are not quite in order of time, since the clock can be set back. */
const CLOCK_SLACK_MS = 86_400_000;

/** What the audit says of a send, in the words that it has for mail. */
const AS_INBOUND: Record<string, string> = { refuse: "hold", send: "deliver" };

interface Placed {
  readonly state: State;
  readonly id: string;
}

const strayFiles = (items: Items): string[] =>
  STATES.flatMap((state) =>
    items.names(state).filter((name) => /^\..*\.tmp$/.test(name)).map((name) =>
      `${items.dir}/${state}/${name}`
    )
  );

/** A whole item is kept. Half of one was never acknowledged, so its sender still has it. A migration's copy goes. */
function settle(path: string, items: Items): void {
  const id = unlessRefused(() => readItem(path))?.id ?? "";
  const isNew = ID.test(id) && !STATES.some((state) => exists(items.path(state, id)));
  if (isNew) Deno.renameSync(path, items.path("held", id));
  else Deno.removeSync(path);
}

/** The items that were moved since then, and of which the audit's last word is something else. */
function unrecorded(items: Items, since: number, host: UserEnv): Placed[] {
  const placed = STATES.flatMap((state) => items.ids(state).map((id) => ({ state, id })));
  // An earlier release could hold an item again under the id of one that it had delivered. The later one counts.
  const current = [...Map.groupBy(placed, ({ id }) => id).values()].map(([first]) => first);
  const open = new Map<string, State>();
  let oldest = Infinity;
  for (const { state, id } of current.filter(({ state, id }) => hasChanged(items.path(state, id), since))) {
    const item = items.readIfSound(state, id);
    if (item === undefined) continue;
    open.set(id, state);
    oldest = Math.min(oldest, Math.min(Date.parse(item.at), Date.now()) - CLOCK_SLACK_MS);
  }
  const wrong: Placed[] = [];
  let prunedAt: number | undefined;
  for (const { id, at, action: given } of entriesOf(host, "newest")) {
    const action = AS_INBOUND[given] ?? given;
    if (open.size === 0 || Date.parse(at) < oldest) break;
    if (action === "prune") prunedAt ??= Date.parse(at);
    const state = open.get(id ?? "");
    // Content that is read again is held or delivered under its item's id, which moves nothing.
    const isRead = (action === "hold" && state !== "held") || (action === "deliver" && state === "released");
    if (!id || !state || isRead) continue;
    if (state !== "held" && action !== ACTIONS[state]) wrong.push({ state, id });
    open.delete(id);
  }
  // A prune may have removed the entry of a move that came before it.
  const missing = [...open].filter(([id, state]) =>
    hasChanged(items.path(state, id), prunedAt ?? 0) && !wasMigratedIn(state, id, items)
  );
  return [...wrong, ...missing.map(([id, state]) => ({ state, id }))];
}

export async function recoverDoor(items: Items, audit: AuditChain, host: UserEnv): Promise<void> {
  const since = readCheckpoint(items.dir);
  if (!TEXT_FOLDERS.some((name) => hasChanged(`${items.dir}/${name}`, since))) return;
  const started = Date.now();
  const isSound = strayFiles(items).length === 0 && unrecorded(items, since, host).length === 0;
  // What was seen may be another process at work. Under both locks it cannot be.
  const isDone = isSound || await audit.open((chain) => {
    const holds = items.openHoldLock();
    try {
      const isQuiet = holds.tryLockSync(true);
      if (isQuiet) strayFiles(items).forEach((path) => settle(path, items));
      for (const { state, id } of unrecorded(items, since, host)) {
        if (state === "held" && !isQuiet) continue;
        const cause = `recorded late: the item was found ${state}, and the audit had no entry for that`;
        const event = itemEvent(items.read(state, id)!, ACTIONS[state]);
        chain.append({ reason: `It was ${cause}.`, ...event, cause });
      }
      return isQuiet;
    } finally {
      holds.close();
    }
  });
  if (!isDone) return;
  await migrate(items, audit, since);
  writeCheckpoint(items.dir, started);
}
