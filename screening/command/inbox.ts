import { sleep } from "../../core/lib/deadline.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { print, writeAll } from "../../core/lib/stdio.ts";
import { counted } from "../../core/lib/text.ts";
import { isAllText, itemText } from "../door/display.ts";
import type { Door } from "../door/door.ts";
import type { HeldItem } from "../model/item.ts";

/** Time for a reader such as `head` to take its fill and leave. */
const READER_MS = 200;

/** Whether the reader stayed to the end. A pipe takes what nobody will read, so the last byte is sent apart. */
async function printWhole(items: readonly HeldItem[], asJson: boolean): Promise<boolean> {
  try {
    for (const [index, item] of items.entries()) {
      if (asJson) print((index === 0 ? "[" : ",") + terminalJson(item));
      else print((index === 0 ? "" : "\n") + itemText(item, "released by the owner"));
    }
    if (!Deno.stdout.isTerminal()) await sleep(READER_MS);
    writeAll(Deno.stdout, asJson ? "]\n" : "\n");
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return false;
    throw error;
  }
}

function leftBehind(door: Door, files: number): string[] {
  const damaged = door.ids("released").filter((id) => door.items.isDamaged("released", id));
  return [
    ...files > 0
      ? [`Still waiting, since it has a file that only \`inbox --json\` can give: ${counted(files, "item")}.`]
      : [],
    ...damaged.map((id) => `Item ${id} was released, but its file is damaged. Tell the owner.`),
  ];
}

/** Items are printed first and marked afterwards, so one may be given twice but none is lost. */
export async function inboxAnswer(door: Door, asJson: boolean): Promise<Answer> {
  const nothing = asJson ? "[]" : "Nothing has been released.";
  if (door.ids("released").length === 0) return { code: 0, stdout: nothing };
  return await door.withInbox(async () => {
    const all = door.inbox();
    const items = all.filter((item) => asJson || isAllText(item));
    if (items.length > 0) {
      await door.checkAudit();
      if (!await printWhole(items, asJson)) {
        const kept = `${counted(items.length, "item")} ${items.length === 1 ? "stays" : "stay"} in the inbox`;
        return { code: 2, stderr: `screening: the output was not read to its end, so ${kept}.` };
      }
      for (const item of items) await door.markDelivered(item);
    }
    const left = leftBehind(door, all.length - items.length).join("\n");
    if (asJson) return { code: 0, stdout: items.length > 0 ? undefined : nothing, stderr: left };
    return { code: 0, stdout: left || (items.length > 0 ? undefined : nothing) };
  });
}
