import { printable } from "./text.ts";

/** One line of a doctor's report. */
export interface Check {
  readonly name: string;
  /** A `todo` waits for the owner; a `warn` needs no action for the guards to work. */
  readonly status: "ok" | "warn" | "todo" | "fail";
  readonly detail: string;
  readonly fix?: string;
  /** For a `todo`: whether the guards hold in the meantime. */
  readonly isCovered?: boolean;
}

/** Quick checks start no program or client, hash no file and write nothing. */
export type Depth = "quick" | "full";

export function passed(name: string, detail: string): Check {
  return { name, status: "ok", detail };
}

export function warned(name: string, detail: string, fix: string): Check {
  return { name, status: "warn", detail, fix };
}

export function toDo(name: string, detail: string, fix: string): Check {
  return { name, status: "todo", detail, fix };
}

export function failed(name: string, detail: string, fix: string): Check {
  return { name, status: "fail", detail, fix };
}

export function anyFailed(checks: readonly Check[]): boolean {
  return checks.some(({ status }) => status === "fail");
}

export const MARKS: Readonly<Record<Check["status"], string>> = {
  ok: "ok  ",
  warn: "warn",
  todo: "TODO",
  fail: "FAIL",
};

export function formatCheck(check: Check, paint: (mark: string) => string = (mark) => mark): string {
  const line = `  ${paint(MARKS[check.status])}  ${printable(check.name)}: ${printable(check.detail)}`;
  return check.fix === undefined ? line : `${line}\n        fix: ${printable(check.fix)}`;
}
