/** The facts of a publish, laid out for the owner. */
import type { Named } from "../../../core/acts/lib/act.ts";
import type { Loss, Question } from "../../../core/git/reader/protocol.ts";
import { counted } from "../../../core/lib/text.ts";
import type { ChangeReport } from "../content/changes.ts";
import { timeAgo } from "./last_publish.ts";
import { laidOut, type List, quotedIn, type Space } from "./layout.ts";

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
    ...mayNotGoLive ? ["If only some branches go live: gatehouse setup --live-branch NAME"] : [],
    naming(wording.foot),
  ];

  const body = laidOut(listsOf(proposal), { columns, rows: rows - head.length - foot.length });
  return [...head, ...body, ...foot].join("\n");
}
