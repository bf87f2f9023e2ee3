/** Fits lists of someone else's text into a space. Each line starts with our words or with a quotation mark. */
import type { Named } from "../../../core/acts/lib/act.ts";

export interface Space {
  readonly columns: number;
  readonly rows: number;
}

export const TERMINAL: Space = { columns: 100, rows: 40 };

/** Characters that do not show, or that change how others do. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/u;
const MORE = " …";
/** The nouns of an item that says more about the one before it. */
const CONTINUES = ["in", "dated"];

/** A bound: every script from Hangul on is taken to be wide. */
function widthOf(text: string): number {
  return [...text].reduce((width, char) => width + (char >= "\u1100" && char !== "…" ? 2 : 1), 0);
}

function escaped(char: string): string {
  if (INVISIBLE.test(char)) return `\\u${char.codePointAt(0)!.toString(16).padStart(4, "0")}`;
  return char.replace(/["\\]/, "\\$&");
}

/** Someone else's text in quotation marks that it cannot close. A subject loses its end, and a name its middle. */
export function quotedIn(columns: number, text: string, cut: "end" | "middle" = "middle"): string {
  const pieces = [...text.replace(/\p{Zs}+/gu, " ")].map(escaped);
  if (widthOf(pieces.join("")) + 2 <= columns) return `"${pieces.join("")}"`;
  const take = (from: string[], room: number): string[] =>
    from.slice(0, Math.max(0, room)).filter((piece) => (room -= widthOf(piece)) >= 0);
  const tail = cut === "end" ? 0 : Math.floor((columns - 3) * 0.6);
  return `"${take(pieces, columns - 3 - tail).join("")}…${
    take(pieces.toReversed(), tail).reverse().join("")
  }"`;
}

export interface List {
  readonly heading: string;
  readonly items: readonly Named[];
  /** Whether there are more than `items` holds. */
  readonly isPartial?: boolean;
  readonly cut?: "end";
  /** A longer form of the items, for where all of it fits. */
  readonly inFull?: readonly Named[];
}

/** As many items as fit, and a mark if any is left out. */
function linesOf({ heading, items, isPartial, cut, inFull }: List, { columns, rows }: Space): string[] {
  const full = inFull && linesOf({ heading, items: inFull }, { columns, rows });
  if (full && !full.join().includes("…")) return full;
  const room = columns - MORE.length;
  const lines = [`${heading}:`];
  const withMark = (): string[] => lines.with(-1, lines.at(-1) + MORE);
  for (const [index, { noun, name }] of items.entries()) {
    const start = index === 0 ? `${lines[0]} ` : "";
    const lead = noun === undefined ? "" : `${noun} `;
    const item = name === undefined ? noun! : lead + quotedIn(room - start.length - lead.length, name, cut);
    const joined = `${lines.at(-1)}${index === 0 || CONTINUES.includes(noun!) ? "" : ","} ${item}`;
    if (widthOf(joined) <= room) lines[lines.length - 1] = joined;
    else if (lines.length < rows) lines.push(item);
    else return withMark();
  }
  return isPartial ? withMark() : lines;
}

/** Each list has a row, in order for as long as there are rows, and the spare ones go round those that can use them. */
export function laidOut(all: readonly List[], { columns, rows }: Space): string[] {
  const lists = all.slice(0, rows);
  const shown = lists.map((list) => linesOf(list, { columns, rows: 1 }));
  for (let height = 2; height <= rows; height++) {
    for (const [index, list] of lists.entries()) {
      const spare = rows - shown.flat().length;
      const lines = linesOf(list, { columns, rows: height });
      if (lines.length - shown[index].length <= spare) shown[index] = lines;
    }
  }
  return shown.flat();
}
