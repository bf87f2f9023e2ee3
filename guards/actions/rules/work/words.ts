/** How a question lists what would be lost. */
import type { UnsavedCommits } from "../../../../core/git/reader/protocol.ts";
import { isInside } from "../../../../core/lib/paths.ts";
import { counted } from "../../../../core/lib/text.ts";
import type { Word } from "../../../../core/shell/word.ts";
import { DIALOG } from "../../../../core/verdict.ts";
import { type Lost, MAX_LISTED } from "./unsaved.ts";

export const unknownLine = ({ text }: Word): string =>
  `${text === "$_" ? "Its target" : text} is not known until it runs.`;

export function commitsLine({ count, newest, subjects }: UnsavedCommits, where: string): string[] {
  const quotes = subjects.map((subject) => `"${subject}"`).join(", ");
  return count === 0 ? [] : [`${counted(count, "commit")} ${where} (${newest!.slice(0, 7)}): ${quotes}`];
}

/** A label, as many items as two rows hold, and a count of the rest. */
function listed(label: string, items: readonly string[], isCut: boolean): string[] {
  const line = (count: number): string =>
    `${label}: ${items.slice(0, count).join(", ")}${
      count < items.length ? `, and ${isCut ? "over " : ""}${items.length - count} more` : ""
    }`;
  let count = 1;
  while (count < items.length && line(count + 1).length < 2 * DIALOG.columns) count++;
  return items.length > 0 ? [line(count)] : [];
}

/** Paths are given from `base` where they can be. */
export function fileLines(lost: readonly Lost[], base: string, home: string): string[] {
  const short = (path: string): string =>
    path !== base && isInside(path, base) && base !== home
      ? path.slice(base.length + 1)
      : isInside(path, home)
      ? `~${path.slice(home.length)}`
      : path;
  const { note = [], edited = [], new: added = [] } = Object.groupBy(lost, ({ kind }) => kind);
  const isCut = lost.length >= MAX_LISTED;
  return [
    ...note.map(({ path, detail }) => `${short(path)}: ${detail}`),
    ...listed(
      "Uncommitted edits",
      edited.map(({ path, detail }) => `${short(path)}${detail ? ` (${detail})` : ""}`),
      isCut,
    ),
    ...listed("Files that are nowhere else", [...new Set(added.map(({ path }) => short(path)))], isCut),
  ];
}
