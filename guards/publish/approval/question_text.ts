/** The facts of a publish, laid out for the owner. Each line starts with our words or with a quotation mark. */
import type { Named } from "../../../core/acts/lib/act.ts";
import type { Loss, Question } from "../../../core/git/reader/protocol.ts";
import { counted } from "../../../core/lib/text.ts";
import type { ChangeReport } from "../content/changes.ts";
import { timeAgo } from "./last_publish.ts";

export interface Proposal {
  /** The site's label, or its folder. */
  readonly site: string;
  /** What a yes is for, if not the commit. `fetched` is the remote branch that the commit was read from. */
  readonly action?: { readonly name: string; readonly fetched?: string; readonly takesDown?: boolean };
  /** These three are unknown for an action whose content is not on this machine. */
  readonly commit?: string;
  readonly subject?: string;
  readonly changes?: ChangeReport;
  readonly destination: readonly Named[];
  /** Since the last publish, if that was recent. */
  readonly minutes?: number;
  readonly isByScript?: boolean;
  /** The refs that it forces or deletes, each with what it had when last fetched. */
  readonly overwritten?: readonly { readonly ref: string; readonly commit?: string; readonly loss?: Loss }[];
  readonly onlyDeletes?: boolean;
  /** Changed files whose date has not come, and which may or may not be built. */
  readonly doubtful?: readonly { readonly path: string; readonly date: string }[];
  /** Set if it goes to a side branch, and the config does not say which branches go live. */
  readonly mayNotGoLive?: boolean;
  readonly diff?: Question<"diff">;
}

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
    {
      ...list("new post", newPosts.map(({ path, title }) => title ?? path)),
      inFull: newPosts.flatMap(({ path, title }) =>
        title ? [{ name: title }, { noun: "in", name: path }] : { name: path }
      ),
    },
    list("uncommitted file", uncommitted.some, uncommitted.count),
    list("deleted file", deleted),
    list("changed file", changed),
  ];
}

function listsOfLosses(overwritten: NonNullable<Proposal["overwritten"]>): List[] {
  const losses = overwritten.flatMap(({ loss }) => loss ?? []);
  const count = losses.reduce((sum, { commits }) => sum + commits, 0);
  const items = losses.flatMap(({ subjects }) => subjects.map((name) => ({ name })));
  const authors = new Set(losses.flatMap(({ otherAuthors }) => otherAuthors));
  const unknown = overwritten.flatMap(({ ref, loss }) => loss ? [] : { name: ref });
  const none = losses.length > 0 ? [{ noun: "no commit, as last fetched" }] : [];
  return [
    { heading: "Not fetched, so any commit may be lost from", items: unknown },
    count === 0
      ? { heading: "Loses", items: none }
      : { heading: `Loses ${counted(count, "commit")}`, items, isPartial: count > items.length, cut: "end" },
    { heading: "Lost work is by", items: [...authors].map((name) => ({ name })) },
  ];
}

/** In order of importance. */
function listsOf(proposal: Proposal): List[] {
  const { action, destination, subject, changes, overwritten = [], onlyDeletes, doubtful = [] } = proposal;
  const named = (name?: string): Named[] => name === undefined ? [] : [{ name }];
  const unchecked = [{ noun: "not checked, since what goes live is not known here" }];
  return [
    { heading: "Action", items: named(action?.name) },
    { heading: "To", items: destination },
    ...listsOfLosses(overwritten),
    {
      heading: "Dated ahead, may go live",
      items: doubtful.map(({ path }) => ({ name: path })),
      inFull: doubtful.flatMap(({ path, date }) => [{ name: path }, { noun: "dated", name: date }]),
    },
    { heading: "Dates", items: changes || onlyDeletes || action?.takesDown ? [] : unchecked },
    { heading: "Dates checked as last fetched", items: named(action?.fetched) },
    ...changes ? listsOfChanges(changes, subject) : [],
  ].filter(({ items }) => items.length > 0);
}

/** What stands before and after the site's name, in the question's first line and in its last. */
function wordingOf(proposal: Proposal): { head: [string, string]; foot: [string, string] } {
  const { action, minutes, overwritten = [], onlyDeletes, mayNotGoLive, isByScript } = proposal;
  const [commit, again] = [proposal.commit?.slice(0, 7), minutes === undefined ? "" : " again"];
  const start = `Gatehouse: ${isByScript ? "let a script " : ""}`;
  if (action?.takesDown) {
    return {
      head: [`${start}take down `, "?"],
      foot: ["A yes lets that action remove all or part of ", ", once."],
    };
  }
  if (action) {
    return {
      head: [`${start}publish `, `${again}?`],
      foot: ["A yes lets that action publish ", `${again}, once.`],
    };
  }
  if (onlyDeletes) {
    return {
      head: [`${start}delete from the remote of `, "?"],
      foot: ["A yes deletes that from the remote of ", ", once."],
    };
  }
  const force = overwritten.some(({ commit }) => commit) ? " by force" : "";
  return {
    head: [`${start}${mayNotGoLive ? "push" : "publish"} `, ` at ${commit}${force}${again}?`],
    foot: mayNotGoLive
      ? [`A yes pushes ${commit}${force}, once. It may go live on `, "."]
      : [`A yes puts ${commit} live on `, `${force}${again}, once.`],
  };
}

/**
 * In a narrower window one client drops the last rows and another the first, so the site, the commit and a recent
 * publish are at both ends.
 */
export function questionText(proposal: Proposal, { columns, rows }: Space): string {
  const [{ site, minutes, mayNotGoLive }, wording] = [proposal, wordingOf(proposal)];
  const naming = ([before, after]: [string, string]): string =>
    before + quotedIn(columns - before.length - after.length, site) + after;
  const head = [
    naming(wording.head),
    ...minutes === undefined ? [] : [`The last publish was ${minutes ? "only " : ""}${timeAgo(minutes)}.`],
  ];
  const foot = [
    ...mayNotGoLive ? ["Ask only for a live branch with: gatehouse setup --live-branch NAME"] : [],
    naming(wording.foot),
  ];

  // Each list has a row, and the spare ones go round those that can use them.
  const lists = listsOf(proposal).slice(0, rows - head.length - foot.length);
  const shown = lists.map((list) => linesOf(list, { columns, rows: 1 }));
  for (let height = 2; height < rows; height++) {
    for (const [index, list] of lists.entries()) {
      const hasRoom = head.length + shown.flat().length + foot.length < rows;
      if (hasRoom) shown[index] = linesOf(list, { columns, rows: height });
    }
  }
  return [...head, ...shown.flat(), ...foot].join("\n");
}
