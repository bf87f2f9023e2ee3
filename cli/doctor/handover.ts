/** The entries that setup has kept in a client until their replacements are trusted. */
import type { TrustReader, WiredHook } from "../../core/clients/lib/handlers.ts";
import { type Check, warned } from "../../core/lib/check.ts";
import type { Program } from "../../core/program/declaration.ts";
import type { Entry } from "../settings/entries.ts";
import type { Wired } from "../settings/find.ts";
import { heirOf, isEntry } from "../settings/handover.ts";
import { respelled } from "../settings/spelling.ts";

export interface Handover {
  /** The handlers of these programs that stay. */
  readonly current: (Wired & WiredHook)[];
  readonly checks: Check[];
}

/** `entries` are those that setup would write for `programs`. */
export function handoverOf(
  wired: readonly Wired[],
  entries: readonly Entry[],
  programs: readonly Program[],
  trustOf: TrustReader,
  installed: readonly string[],
  setup: string,
): Handover {
  const entryFor = ({ program, event }: Wired): Entry | undefined =>
    entries.find((entry) => entry.program === program && entry.event === event);
  const heirTo = (program: Program): Program | undefined =>
    installed.includes(program.name) ? undefined : heirOf(program, programs);
  const isReplaced = (one: Wired): boolean => {
    const entry = entryFor(one);
    if (entry === undefined) return programs.includes(one.program) || !!heirTo(one.program);
    const latest = wired.findLast((other) => isEntry(other, respelled(entry, wired)));
    // A plain copy is no handover, and the program could not tell the two apart.
    return latest !== undefined && latest.handler.command !== one.handler.command;
  };
  const old = wired.filter(isReplaced);
  const live = old.filter((one) => trustOf(one) === "trusted");
  const meanwhile = (one: Wired): string | undefined => {
    const isCovered = live.some(({ event, program }) =>
      event === one.event && (program === one.program || heirTo(program) === one.program)
    );
    const isGuarding = wired.some((other) => other.program === one.program && trustOf(other) === "trusted");
    if (entryFor(one)?.onlyListens && isGuarding) return "until it is, approve a publish at your terminal";
    return isCovered ? "until it is, the one that it replaces still runs" : undefined;
  };
  const current = wired.filter((one) => programs.includes(one.program) && !old.includes(one))
    .map((one) => ({ ...one, meanwhile: meanwhile(one) }));
  const isOver = live.length > 0 && current.every((one) => trustOf(one) === "trusted");
  const detail = "the new entries are trusted, but the old ones still run too, so each call is checked twice";
  return { current, checks: isOver ? [warned("old entries", detail, `run \`${setup}\``)] : [] };
}
