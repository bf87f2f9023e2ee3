/** A replay's report as text. */
import { styleText } from "node:util";
import { basename } from "../../core/lib/paths.ts";
import { printable } from "../../core/lib/text.ts";
import { wrapped } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import type { Finding, Report } from "./run.ts";

export interface Screen {
  readonly columns: number;
  /** How many calls are listed for each rule. */
  readonly rows: number;
  readonly home: string;
  readonly areRecommended: boolean;
  /** The command that turns on the recommended guards which are off, if any are. */
  readonly setup?: string;
}

const MAX_PROJECT = 14;
const MAX_RULE = 20;
const ACTIONS = {
  block: { label: "blocked", colour: "red" },
  ask: { label: "asked", colour: "yellow" },
  check: { label: "unsure", colour: "gray" },
} as const;
const WIDE = /[\p{Script=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60\p{Emoji_Presentation}]/u;

const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const widthOf = (text: string): number => [...text].reduce((sum, char) => sum + (WIDE.test(char) ? 2 : 1), 0);
const padded = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - widthOf(text)));
const widest = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
const dayOf = ({ time }: Finding): string => localTime(time).slice(0, 10);

/** Anybody's text as one harmless line of at most that many columns. */
function fitted(text: string, width: number): string {
  const shown = printable(text);
  if (widthOf(shown) <= width) return shown;
  let used = 1;
  return `${[...shown].filter((char) => (used += widthOf(char)) <= width).join("")}…`;
}

/** The findings of each rule: blocks first, then questions, and the commonest first. */
function byRule(findings: readonly Finding[]): Finding[][] {
  const rank = ([{ action }]: Finding[]): number => Object.keys(ACTIONS).indexOf(action);
  return [...Map.groupBy(findings, ({ action, rule, why }) => `${action} ${rule} ${why}`).values()]
    .sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

function summary(groups: readonly Finding[][], { columns }: Screen): string[] {
  const rules = groups.map(([{ rule }]) => fitted(rule, MAX_RULE));
  const digits = widest(groups.map(({ length }) => String(length)));
  return groups.map(({ 0: { action, why }, length }, at) => {
    const { label, colour } = ACTIONS[action];
    const [number, rule] = [String(length).padStart(digits), padded(rules[at], widest(rules))];
    const room = columns - widthOf(`  ${number} blocked  ${rule}  `);
    return `  ${number} ${styleText(colour, label.padEnd(7))}  ${rule}  ${fitted(why, room)}`;
  });
}

/** A call that is repeated on one day in one project has one line. */
function calls(findings: readonly Finding[], { columns, rows, home }: Screen): string[] {
  const repeats = [...Map.groupBy(findings, (one) => `${dayOf(one)} ${one.folder} ${one.call}`).values()];
  const shown = repeats.slice(-rows);
  const projects = shown.map(([{ folder = "?" }]) =>
    fitted(folder === home ? "~" : basename(folder) || folder, MAX_PROJECT)
  );
  const width = widest(projects);
  const earlier = findings.length - shown.flat().length;
  const [{ action, rule, why }] = findings;
  return [
    "",
    styleText(
      "bold",
      fitted(`${rule}: ${action === "check" ? why : `would have ${ACTIONS[action].label}`}`, columns),
    ),
    ...earlier > 0 ? [`  …${earlier} earlier; pipe the output to see them all`] : [],
    ...shown.map(({ 0: finding, length }, at) => {
      const [start, end] = [
        `  ${dayOf(finding)}  ${padded(projects[at], width)}  `,
        length > 1 ? ` ×${length}` : "",
      ];
      const call = finding.call.replaceAll(`${home}/`, "~/");
      return start + fitted(call, columns - widthOf(start + end)) + end;
    }),
  ];
}

function notes(report: Report): string[] {
  const { findings, damaged_lines: damaged, calls_in_missing_folders: inMissingFolders, errors } = report;
  return [
    findings.some(({ action }) => action === "check") &&
    "Unsure: the answer depended on files as they were then, so a guard may have let these pass.",
    inMissingFolders > 0 &&
    `Scripts could not be read for ${count(inMissingFolders, "call")} whose folder is gone.`,
    damaged > 0 && `Skipped ${count(damaged, "damaged line")}.`,
    errors.length > 0 && `Could not read ${count(errors.length, "session")}: ${printable(errors[0])}`,
  ].filter((note) => note !== false);
}

export function screenLines(report: Report, screen: Screen): string[] {
  const { columns, areRecommended, setup } = screen;
  const paragraph = (texts: readonly string[]): string[] =>
    texts.length > 0 ? ["", ...texts.flatMap((text) => wrapped(text, columns))] : [];
  const groups = byRule(report.findings);
  const guards = areRecommended ? "the recommended guards" : "your guards";
  const head = `Replayed ${count(report.calls, "call")} from ${
    count(report.sessions, "session")
  } through ${guards}.`;
  const turnOn = areRecommended
    ? "These guards are not on yet. To turn them on:"
    : "More guards are recommended:";
  return [
    ...wrapped(head, columns),
    "",
    ...groups.length > 0 ? summary(groups, screen) : ["They would have asked nothing, and blocked nothing."],
    ...groups.flatMap((findings) => calls(findings, screen)),
    ...paragraph(notes(report)),
    ...setup ? [...paragraph([turnOn]), `  ${setup}`] : [],
  ];
}
