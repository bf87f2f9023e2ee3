import { messageOf } from "../../core/lib/errors.ts";
import { linesOf } from "../../core/lib/lines.ts";
import { print, writeAll } from "../../core/lib/stdio.ts";
import { counted, printable } from "../../core/lib/text.ts";
import { isSend, senderOf } from "../model/item.ts";
import { namesOf } from "../model/message.ts";
import { itemText, visible } from "./display.ts";
import type { Door } from "./door.ts";
import type { State } from "./items.ts";

export const NOTHING_WAITS = "Nothing is waiting for review.";
const PREVIEW_CHARS = 4000;

export interface Summary {
  readonly id: string;
  readonly state: State;
  readonly at: string;
  readonly sender: string;
  readonly outcome?: string;
  readonly call_site?: string;
  readonly reason: string;
  readonly damaged?: true;
}

/** An item that cannot be read is listed as that, and does not hide the others. */
function summaryOf(door: Door, state: State, id: string): Summary | undefined {
  try {
    const item = door.items.read(state, id);
    if (item === undefined) return undefined;
    const { at, outcome, call_site, reason } = item;
    return { id, state, at, sender: senderOf(item), outcome, call_site, reason };
  } catch (error) {
    return { id, state, at: "", sender: "an unknown sender", reason: messageOf(error), damaged: true };
  }
}

/** Oldest first. */
export function summariesOf(door: Door, states: readonly State[]): Summary[] {
  const all = states.flatMap((state) => door.ids(state).flatMap((id) => summaryOf(door, state, id) ?? []));
  return all.sort((a, b) => a.at.localeCompare(b.at));
}

export async function applyChoice(door: Door, choice: "release" | "block", id: string): Promise<string> {
  const item = await door[choice](id);
  if (isSend(item)) {
    return choice === "release"
      ? `Released ${id}. Nothing has gone out yet: tell the agent to make the same send again within a day, and it will go once.`
      : `Blocked ${id}. That send stays refused. Nothing was deleted.`;
  }
  if (choice === "release") {
    return `Released ${id}. The agent can now read it again, or take it from \`screening inbox\`.`;
  }
  const later = namesOf(item.counterparty).length > 0
    ? `Later mail from ${visible(senderOf(item), 200)} will be held for review.`
    : "It has no verified sender to block.";
  return `Blocked ${id}. ${later} Nothing was deleted.`;
}

/** Shows each waiting item and asks what to do with it. */
export async function review(door: Door): Promise<void> {
  const waiting = summariesOf(door, ["held"]);
  print(waiting.length === 0 ? NOTHING_WAITS : `${counted(waiting.length, "item")} to review.`);
  const answers = linesOf(Deno.stdin.readable);
  try {
    for (const { id, damaged, reason } of waiting) {
      const item = damaged ? undefined : door.items.read("held", id);
      if (damaged) print(`\n${printable(reason)}`);
      if (item === undefined) continue;
      print(`\n${itemText(item, "held", PREVIEW_CHARS)}`);
      while (true) {
        const choices = isSend(item)
          ? "[r]elease this send once, [b]lock it"
          : "[r]elease, [b]lock the sender";
        writeAll(Deno.stdout, `\n${choices}, [s]kip, show [a]ll or [q]uit? `);
        const { value = "q" } = await answers.next();
        const answer = value.trim().toLowerCase();
        if (/^q(uit)?$/.test(answer)) return print("");
        if (/^(a(ll)?|show)$/.test(answer)) print(itemText(item, "held"));
        const choice = (["release", "block"] as const).find((word) => answer === word || answer === word[0]);
        if (choice) print(await applyChoice(door, choice, id));
        if (choice || /^(s(kip)?)?$/.test(answer)) break;
      }
    }
  } finally {
    await answers.return(undefined);
  }
}
