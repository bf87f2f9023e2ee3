/** Shows the owner an item that screening has held, with the same keys as a request. */
import type { Door } from "../../screening/door/door.ts";
import { itemText } from "../../screening/door/display.ts";
import { applyChoice, type Summary } from "../../screening/door/review.ts";
import { isSend } from "../../screening/model/item.ts";
import { keyFrom, show } from "./owner.ts";

const PREVIEW_CHARS = 800;

export async function answerItem(door: Door, id: string, isYes: boolean): Promise<void> {
  show(await applyChoice(door, isYes ? "release" : "block", id));
}

/** Returns the key that ended the question: y, n, s or q. */
export async function reviewItem(door: Door, { id, damaged, reason }: Summary, place = ""): Promise<string> {
  const item = damaged ? undefined : door.items.read("held", id);
  if (item === undefined) {
    show(`${place}${damaged ? reason : `Item ${id} has been answered already.`}`);
    return "s";
  }
  show(place + itemText(item, "held", PREVIEW_CHARS).replace(/; `show` prints them all\)$/gm, ")"));
  const choices = isSend(item) ? "[y]es, send it once, [n]o" : "[y]es, release it, [n]o, block the sender";
  while (true) {
    const key = await keyFrom(`${choices}, show [a]ll, [s]kip or [q]uit?`, "ynas");
    if (key === "y" || key === "n") await answerItem(door, id, key === "y");
    if (key !== "a") return key;
    show(itemText(item, "held"));
  }
}
