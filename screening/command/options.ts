import { type Parsed, UsageError } from "../../core/program/arguments.ts";

const flag = { type: "boolean" } as const;
const paths = { type: "string", multiple: true } as const;

export const OPTIONS = {
  json: flag,
  verify: flag,
  outbound: flag,
  doctor: flag,
  ordinary: paths,
  injections: paths,
  "older-than": { type: "string" },
  "dry-run": flag,
} as const;

export type Values = Parsed<typeof OPTIONS>["values"];

/** The options that only one command takes. */
const OWNERS = { ordinary: "try", injections: "try", "older-than": "prune", "dry-run": "prune" };

export function refuseForeignOptions(command: string, values: Values): void {
  for (const [option, owner] of Object.entries(OWNERS)) {
    if (option in values && command !== owner) {
      throw new UsageError(`--${option} is an option of ${owner} only.`);
    }
  }
}
