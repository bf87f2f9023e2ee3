import { styleText } from "node:util";
import { anyFailed, formatCheck, MARKS } from "../../core/lib/check.ts";
import { counted, printable } from "../../core/lib/text.ts";
import { columns, heading, print, withTilde, wrapped } from "../lib/terminal.ts";
import type { Finding } from "./run_checks.ts";
import { rowsInOrder, topicOf, type Trouble, troublesIn } from "./summary.ts";

export const OUTCOMES = {
  healthy: { code: 0, colour: "green", line: "HEALTHY" },
  todo: {
    code: 3,
    colour: "yellow",
    line: "ACTION NEEDED: something is not guarded until its TODO above is done",
  },
  unhealthy: { code: 2, colour: "red", line: "UNHEALTHY" },
} as const;

export function outcomeOf(findings: readonly Finding[]): keyof typeof OUTCOMES {
  if (anyFailed(findings)) return "unhealthy";
  return findings.some(({ status }) => status === "todo") ? "todo" : "healthy";
}

const COLOURS = { ok: "green", warn: "yellow", todo: "yellow", fail: "red" } as const;

/** Of the problems that share a fix. */
const MAX_SHOWN = 3;

/** Output that goes to a file or a pipe keeps each finding on one line. */
const UNWRAPPED = 10_000;

const mark = (status: Finding["status"]): string => styleText(COLOURS[status], MARKS[status]);

function troubleLines({ findings, fix }: Trouble): string[] {
  const more = findings.length - MAX_SHOWN;
  return [
    ...findings.slice(0, MAX_SHOWN).map((one) =>
      `${mark(one.status)}  ${printable(`${topicOf(one)}: ${one.detail}`)}`
    ),
    ...more > 0 ? [`      and ${more} more with the same fix`] : [],
    `      Fix: ${printable(fix)}`,
  ];
}

/** Problems first. They keep their full paths and are never wrapped, so that a fix can be pasted. */
export function shortReport(findings: readonly Finding[], home: string, width: number): string[] {
  const troubles = troublesIn(findings).flatMap(troubleLines);
  const rows = rowsInOrder(findings);
  const indent = Math.max(0, ...rows.map(([label]) => label.length)) + 2;
  const inOrder = rows.flatMap(([label, text]) =>
    wrapped(withTilde(text, home), width - indent - 6).map((line, index) =>
      index === 0 && label ? `${mark("ok")}  ${label.padEnd(indent)}${line}` : " ".repeat(indent + 6) + line
    )
  );
  return [...troubles, ...troubles.length > 0 && rows.length > 0 ? [""] : [], ...inOrder];
}

function printOutcome(findings: readonly Finding[]): void {
  const { colour, line } = OUTCOMES[outcomeOf(findings)];
  const troubles = findings.filter(({ status }) => status === "todo" || status === "fail");
  const isCovered = troubles.length > 0 && troubles.every(({ isCovered }) => isCovered);
  print(
    styleText(colour, isCovered ? "ACTION NEEDED: the guards hold, but a TODO above waits for you" : line),
  );
}

export function printReport(findings: readonly Finding[], home: string): void {
  shortReport(findings, home, columns(UNWRAPPED)).forEach((line) => print(line));
  print(`\n${counted(findings.length, "check")}; doctor --verbose lists each.`);
  printOutcome(findings);
}

export function printEveryCheck(findings: readonly Finding[]): void {
  for (const [subject, checks] of Map.groupBy(findings, ({ subject }) => subject)) {
    heading(subject);
    for (const check of checks) print(formatCheck(check, (mark) => styleText(COLOURS[check.status], mark)));
  }
  print("");
  printOutcome(findings);
}
