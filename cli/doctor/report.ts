import { styleText } from "node:util";
import { anyFailed, formatCheck } from "../../core/lib/check.ts";
import { print } from "../../core/lib/stdio.ts";
import { heading } from "../lib/terminal.ts";
import type { Finding } from "./run_checks.ts";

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

export function printReport(findings: readonly Finding[]): void {
  for (const [subject, checks] of Map.groupBy(findings, ({ subject }) => subject)) {
    heading(subject);
    for (const check of checks) print(formatCheck(check, (mark) => styleText(COLOURS[check.status], mark)));
  }
  const { colour, line } = OUTCOMES[outcomeOf(findings)];
  print(`\n${styleText(colour, line)}`);
}
