import { messageOf } from "../../core/lib/errors.ts";
import { linesOf } from "../../core/lib/lines.ts";
import { print, writeAll } from "../../core/lib/stdio.ts";
import { counted, printable } from "../../core/lib/text.ts";
import { namesOf } from "../model/message.ts";
import { itemText } from "./display.ts";
import type { Door, State } from "./door.ts";
import { type HeldItem, senderOf } from "../model/item.ts";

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

/** Oldest first. An item that cannot be read is listed as that, and does not hide the others. */
export function summariesOf(door: Door, states: readonly State[]): Summary[] {
  const summaryOf = (state: State, id: string): Summary[] => {
    try {
      const item = door.read(state, id);
      return item
        ? [{
          id,
          state,
          at: item.at,
          sender: senderOf(item),
          outcome: item.outcome,
          call_site: item.call_site,
          reason: item.reason,
        }]
        : [];
    } catch (error) {
      return [{ id, state, at: "", sender: "an unknown sender", reason: messageOf(error), damaged: true }];
    }
  };
  return states.flatMap((state) => door.ids(state).flatMap((id) => summaryOf(state, id))).sort((a, b) =>
    a.at.localeCompare(b.at)
  );
}

export async function decide(door: Door, choice: "release" | "block", id: string): Promise<string> {
  const item: HeldItem = await door[choice](id);
  if (choice === "release") {
    return `Released ${id}. It is delivered once: by \`screening inbox\`, or when it is next read.`;
  }
  const later = namesOf(item.counterparty).length > 0
    ? `Later mail from ${printable(senderOf(item), 200)} will wait at the door.`
    : "It has no verified sender to block.";
  return `Blocked ${id}. ${later} Nothing was deleted.`;
}

/** Shows each waiting item and asks what to do with it. */
export async function review(door: Door): Promise<void> {
  const waiting = summariesOf(door, ["held"]);
  print(
    waiting.length === 0
      ? "Nothing is waiting at the door."
      : `${counted(waiting.length, "item")} at the door.`,
  );
  const answers = linesOf(Deno.stdin.readable);
  try {
    for (const { id, damaged, reason } of waiting) {
      const item = damaged ? undefined : door.read("held", id);
      if (damaged) print(`\n${printable(reason)}`);
      if (item === undefined) continue;
      print(`\n${itemText(item, "held", PREVIEW_CHARS)}`);
      while (true) {
        writeAll(Deno.stdout, "\n[r]elease, [b]lock the sender, [s]kip, show [a]ll or [q]uit? ");
        const { value = "q" } = await answers.next();
        const answer = value.trim().toLowerCase();
        if (/^q(uit)?$/.test(answer)) return print("");
        if (/^(a(ll)?|show)$/.test(answer)) print(itemText(item, "held"));
        const choice = /^r(elease)?$/.test(answer)
          ? "release"
          : /^b(lock)?$/.test(answer)
          ? "block"
          : undefined;
        if (choice) print(await decide(door, choice, id));
        if (choice || /^(s(kip)?)?$/.test(answer)) break;
      }
    }
  } finally {
    await answers.return(undefined);
  }
}
