/**
 * Changing the entries of a client that trusts a hook by its content and its position, and skips any other. A new
 * entry goes at the end, and the one that it replaces stays until the owner has trusted the new one.
 */
import { isDeepStrictEqual } from "node:util";
import { ENTRY_FLAG } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { handlersIn, type PlacedHandler, type TrustReader } from "../../core/clients/lib/handlers.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import type { Program } from "../../core/program/declaration.ts";
import { valueIn } from "./document.ts";
import type { Entry, Group } from "./entries.ts";
import { findWired, type Wired } from "./find.ts";
import { removeValue, setValue } from "./jsonc_edit.ts";
import { withoutHandler } from "./removal.ts";
import { respelled } from "./spelling.ts";

const NUMBER = new RegExp(` ${ENTRY_FLAG}(\\d+)`);

/** Each holds the position of an entry that has gone, and does nothing. */
const EMPTY_GROUP = { hooks: [] };
const IDLE_HANDLER = { type: "command", command: "true" };

/** Whether a handler is that entry, whatever its number. */
export function isEntry({ event, group, handler, isAlone }: Wired, entry: Entry): boolean {
  const hooks = [{ ...handler, command: handler.command.replace(NUMBER, "") }];
  return isAlone && event === entry.event && isDeepStrictEqual({ ...group, hooks }, entry.group);
}

/** With a number that no other entry has, so that a program can tell two entries for one call from two calls. */
function numbered(group: Group, others: readonly Wired[]): Group {
  const number = 1 + Math.max(...others.map(({ handler }) => Number(NUMBER.exec(handler.command)?.[1] ?? 1)));
  const hooks = group.hooks.map((handler) => (
    { ...handler, command: String(handler.command).replace(/ --client \w+/, `$& ${ENTRY_FLAG}${number}`) }
  ));
  return { ...group, hooks };
}

/** Without the handler, and with every other that the owner has reviewed still in its position. */
function withoutShift(text: string, gone: Wired, client: Client, trustOf: TrustReader): string {
  const { event, groupIndex, handlerIndex, isAlone } = gone;
  const wouldMove = (other: PlacedHandler): boolean =>
    other.event === event &&
    (isAlone
      ? other.groupIndex > groupIndex
      : other.groupIndex === groupIndex && other.handlerIndex > handlerIndex);
  const path = ["hooks", event, groupIndex];
  if (handlersIn(valueIn(text), client).some((other) => wouldMove(other) && trustOf(other) !== "none")) {
    return isAlone
      ? setValue(text, path, EMPTY_GROUP)
      : setValue(text, [...path, "hooks", handlerIndex], IDLE_HANDLER);
  }
  if (!isAlone) return withoutHandler(text, gone, client);
  // The empty groups just before it hold no position any more.
  const groups = fieldsOf(valueIn(text).hooks)[event] as unknown[];
  let at = groupIndex;
  while (isDeepStrictEqual(groups[at - 1], EMPTY_GROUP)) text = removeValue(text, ["hooks", event, --at]);
  return withoutHandler(text, { ...gone, groupIndex: at }, client);
}

/** A settings text with `entries`, and of our other hooks only those that still guard in their place. */
export function handedOver(
  text: string,
  entries: readonly Entry[],
  programs: readonly Program[],
  client: Client,
  trustOf: TrustReader,
): string {
  const before = findWired(valueIn(text), client);
  const wanted = entries.map((entry) => respelled(entry, before));
  const current = wanted.map((entry) => {
    const same = before.filter((wired) => isEntry(wired, entry));
    return same.find((wired) => trustOf(wired) === "trusted") ?? same[0];
  });
  const waiting = wanted.filter((_, index) => !current[index] || trustOf(current[index]) !== "trusted");
  const old = before.filter((wired) => !current.includes(wired));
  // Any entry for the event may be taking over. What the owner has turned off is replaced by nothing.
  const kept = old.filter((wired) =>
    ["trusted", "unsure"].includes(trustOf(wired)) && programs.includes(wired.program) &&
    waiting.some(({ event }) => event === wired.event)
  );
  // From the end, so that each is still where it was found.
  for (const wired of old.filter((wired) => !kept.includes(wired)).reverse()) {
    text = withoutShift(text, wired, client, trustOf);
  }
  for (const { program, event, group } of wanted.filter((_, index) => !current[index])) {
    const twins = kept.filter((wired) => wired.program === program && wired.event === event);
    text = setValue(text, ["hooks", event, Infinity], twins.length > 0 ? numbered(group, twins) : group);
  }
  return text;
}
