/** Held items as a terminal may be shown them: nothing of a sender's is anything but text. */
import { counted, printable, printableLines } from "../../core/lib/text.ts";
import { isTextual } from "../model/digests.ts";
import type { Part } from "../model/message.ts";
import { type HeldItem, senderOf } from "../model/item.ts";
import type { DescriptionChange } from "../tools/known_servers.ts";

function bodyOf({ text, bytes, media_type = "" }: Part): string {
  if (text !== undefined) return text;
  if (bytes === undefined) return "(no content)";
  const content = Uint8Array.fromBase64(bytes as string);
  return isTextual(media_type)
    ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(content)
    : `(${counted(content.length, "byte")}; --json has them in base64)`;
}

export function isAllText({ content }: HeldItem): boolean {
  return content.every(({ text, bytes, media_type = "" }) => !bytes || (!text && isTextual(media_type)));
}

/** Every line is marked, so the content cannot pass for a prompt or another item. */
function partLines(part: Part, limit: number): string {
  const body = bodyOf(part);
  const heading = [part.role, part.name, part.media_type].flatMap((word) => word ? visible(word, 200) : []);
  const rest = body.length > limit
    ? `\n(${counted(body.length - limit, "more character")}; \`show\` prints them all)`
    : "";
  return `[${heading.join(", ")}]\n${
    revealed(printableLines(body.slice(0, limit))).replace(/^/gm, "| ")
  }${rest}`;
}

/** A model reads the characters that a terminal does not draw, so whoever reviews must see them too. */
function revealed(text: string): string {
  const letterOf = (tag: string): string => String.fromCharCode(tag.codePointAt(0)! - 0xe0000);
  return text.replace(/[\u{e0020}-\u{e007e}]+/gu, (run) => `[hidden: ${[...run].map(letterOf).join("")}]`)
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu, (char) => {
      const hex = char.codePointAt(0)!.toString(16);
      return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
    });
}

/** Someone else's text as one harmless line, in which nothing is invisible. */
export const visible = (text: string, limit?: number): string => revealed(printable(text, limit));

export function changesText(changes: readonly DescriptionChange[]): string {
  return changes.flatMap(({ at, kind, name = "", before = "", after }) => [
    visible(`${at}: ${kind} ${name}`, 200),
    partLines({ role: "before", text: before }, Infinity),
    partLines({ role: "after", text: after }, Infinity),
  ]).join("\n") || "No change is on record under that id. `gatehouse doctor` lists those that are.";
}

export function itemText(item: HeldItem, state: string, limit: number = Infinity): string {
  return [
    `Item ${printable(item.id)}, ${state}`,
    `From:    ${visible(senderOf(item), 200)}`,
    `Held:    ${printable(`${item.at}, at ${item.call_site}`)}`,
    `Verdict: ${printable(item.outcome)}`,
    `Reason:  ${visible(item.reason, 2000)}`,
    ...item.content.map((part) => partLines(part, limit)),
  ].join("\n");
}
