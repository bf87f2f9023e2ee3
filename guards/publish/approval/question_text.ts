/** The facts of a publish, laid out for the owner. Each line starts with our words or with a quotation mark. */
import type { Named } from "../../../core/acts/lib/act.ts";
import { counted } from "../../../core/lib/text.ts";
import type { ChangeReport } from "../content/changes.ts";

export interface Proposal {
  /** The site's label, or its folder. */
  readonly site: string;
  /** What a yes is for, if not the commit. `fetched` is the remote branch that the commit was read from. */
  readonly action?: { readonly name: string; readonly fetched?: string };
  /** These three are unknown for an action whose content is not on this machine. */
  readonly commit?: string;
  readonly subject?: string;
  readonly changes?: ChangeReport;
  readonly destination: readonly Named[];
  /** Since the last publish, if that was recent. */
  readonly minutes?: number;
  readonly isByScript?: boolean;
}

export interface Space {
  readonly columns: number;
  readonly rows: number;
}

export const TERMINAL: Space = { columns: 100, rows: 40 };

/** Characters that do not show, or that change how others do. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/u;
const MORE = " …";

/** A bound: every script from Hangul on is taken to be wide. */
function widthOf(text: string): number {
  return [...text].reduce((width, char) => width + (char >= "\u1100" && char !== "…" ? 2 : 1), 0);
}

function escaped(char: string): string {
  if (INVISIBLE.test(char)) return `\\u${char.codePointAt(0)!.toString(16).padStart(4, "0")}`;
  return char.replace(/["\\]/, "\\$&");
}

/** Someone else's text in quotation marks that it cannot close. A subject loses its end, and a name its middle. */
function quotedIn(columns: number, text: string, cut: "end" | "middle" = "middle"): string {
  const pieces = [...text.replace(/\p{Zs}+/gu, " ")].map(escaped);
  if (widthOf(pieces.join("")) + 2 <= columns) return `"${pieces.join("")}"`;
  const take = (from: string[], room: number): string[] =>
    from.slice(0, Math.max(0, room)).filter((piece) => (room -= widthOf(piece)) >= 0);
  const tail = cut === "end" ? 0 : Math.floor((columns - 3) * 0.6);
  return `"${take(pieces, columns - 3 - tail).join("")}…${
    take(pieces.toReversed(), tail).reverse().join("")
  }"`;
}

interface List {
  readonly heading: string;
  readonly items: readonly Named[];
  /** Whether there are more than `items` holds. */
  readonly isPartial?: boolean;
  readonly cut?: "end";
}

/** As many items as fit, and a mark if any is left out. */
function linesOf({ heading, items, isPartial, cut }: List, { columns, rows }: Space): string[] {
  const room = columns - MORE.length;
  const lines = [`${heading}:`];
  const withMark = (): string[] => lines.with(-1, lines.at(-1) + MORE);
  for (const [index, { noun, name }] of items.entries()) {
    const start = index === 0 ? `${lines[0]} ` : "";
    const lead = noun === undefined ? "" : `${noun} `;
    const item = name === undefined ? noun! : lead + quotedIn(room - start.length - lead.length, name, cut);
    const joined = `${lines.at(-1)}${index === 0 ? "" : ","} ${item}`;
    if (widthOf(joined) <= room) lines[lines.length - 1] = joined;
    else if (lines.length < rows) lines.push(item);
    else return withMark();
  }
  return isPartial ? withMark() : lines;
}

function listsOfChanges(changes: ChangeReport, subject: string | undefined): List[] {
  const { commits, subjects, newPosts, deleted, changed, uncommitted } = changes;
  const list = (noun: string, names: readonly string[], count = names.length): List => (
    { heading: counted(count, noun), items: names.map((name) => ({ name })), isPartial: count > names.length }
  );
  const history = commits > 0
    ? list("commit", subjects, commits)
    : { heading: "No new commit since", items: subject === undefined ? [] : [{ name: subject }] };
  return [
    { ...history, cut: "end" as const },
    list("new post", newPosts.map(({ path }) => path)),
    list("uncommitted file", uncommitted.some, uncommitted.count),
    list("deleted file", deleted),
    list("changed file", changed),
  ];
}

/** In order of importance. */
function listsOf({ action, destination, subject, changes }: Proposal): List[] {
  const named = (name?: string): Named[] => name === undefined ? [] : [{ name }];
  const unchecked = [{ noun: "not checked, since what goes live is not known here" }];
  return [
    { heading: "Action", items: named(action?.name) },
    { heading: "To", items: destination },
    { heading: "Dates", items: changes ? [] : unchecked },
    { heading: "Dates checked as last fetched", items: named(action?.fetched) },
    ...changes ? listsOfChanges(changes, subject) : [],
  ].filter(({ items }) => items.length > 0);
}

/**
 * In a narrower window one client drops the last rows and another the first, so the site, the commit and a recent
 * publish are at both ends.
 */
export function questionText(proposal: Proposal, { columns, rows }: Space): string {
  const { site, action, minutes } = proposal;
  const commit = proposal.commit?.slice(0, 7);
  const naming = (before: string, after: string): string =>
    before + quotedIn(columns - before.length - after.length, site) + after;
  const again = minutes === undefined ? "" : " again";
  const head = [
    naming(
      `Gatehouse: ${proposal.isByScript ? "let a script " : ""}publish `,
      `${action ? "" : ` at ${commit}`}${again}?`,
    ),
    ...minutes === undefined ? [] : [`The last publish was only ${counted(minutes, "minute")} ago.`],
  ];
  const foot = naming(
    action ? "A yes lets that action publish " : `A yes puts ${commit} live on `,
    `${again}, once.`,
  );

  // Each list has a row, and the spare ones go round those that can use them.
  const lists = listsOf(proposal).slice(0, rows - head.length - 1);
  const shown = lists.map((list) => linesOf(list, { columns, rows: 1 }));
  for (let height = 2; height < rows; height++) {
    for (const [index, list] of lists.entries()) {
      const hasRoom = head.length + shown.flat().length + 1 < rows;
      if (hasRoom) shown[index] = linesOf(list, { columns, rows: height });
    }
  }
  return [...head, ...shown.flat(), foot].join("\n");
}
