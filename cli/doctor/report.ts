import { anyFailed, type Check, formatCheck } from "../../core/program/check.ts";
import { print } from "../../core/lib/stdio.ts";
import { type Colour, heading, paint } from "../lib/terminal.ts";
import type { Finding } from "./run_checks.ts";

export const OUTCOMES = {
  healthy: { code: 0, colour: "green", line: "HEALTHY" },
  todo: {
    code: 3,
    colour: "yellow",
    line: "ACTION NEEDED: a client is not guarded until its TODO above is done",
  },
  unhealthy: { code: 2, colour: "red", line: "UNHEALTHY" },
} as const;

export function outcomeOf(findings: readonly Finding[]): keyof typeof OUTCOMES {
  return anyFailed(findings)
    ? "unhealthy"
    : findings.some(({ status }) => status === "todo")
    ? "todo"
    : "healthy";
}

const COLOURS: Record<Check["status"], Colour> = { ok: "green", warn: "yellow", todo: "yellow", fail: "red" };

export function printReport(findings: readonly Finding[]): void {
  for (const [subject, checks] of Map.groupBy(findings, ({ subject }) => subject)) {
    heading(subject);
    for (const check of checks) print(formatCheck(check, (mark) => paint(COLOURS[check.status], mark)));
  }
  const { colour, line } = OUTCOMES[outcomeOf(findings)];
  print(`\n${paint(colour, line)}`);
}
