/** The entries that setup has kept in a client until their replacements are trusted. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { TrustReader, WiredHook } from "../../core/clients/lib/handlers.ts";
import { type Check, warned } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { selfGuard } from "../../guards/self/program.ts";
import { dispatcher, withEntriesOfTheirOwn } from "../lib/programs.ts";
import type { Entry } from "../settings/entries.ts";
import type { Wired } from "../settings/find.ts";
import { isEntry } from "../settings/handover.ts";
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
  client: Client,
  host: Host,
  setup: string,
): Handover {
  const entryFor = ({ program, event }: Wired): Entry | undefined =>
    entries.find((entry) => entry.program === program && entry.event === event);
  const isReplaced = (one: Wired): boolean => {
    const entry = entryFor(one);
    if (entry === undefined) return programs.includes(one.program);
    const latest = wired.findLast((other) => isEntry(other, respelled(entry, wired)));
    // A plain copy is no handover, and the program could not tell the two apart.
    return latest !== undefined && latest.handler.command !== one.handler.command;
  };
  const old = wired.filter(isReplaced);
  const trusted = old.filter((one) => trustOf(one) === "trusted");
  const isGuarding = wired.some((one) => one.event === client.events.pre_tool && trustOf(one) === "trusted");
  const started = withEntriesOfTheirOwn(programs, host);
  /** The programs whose calls come through an entry. */
  const behind = ({ program, event }: Wired): Program[] =>
    program !== dispatcher ? [program] : programs.filter((one) =>
      !started.includes(one) &&
      one.subscriptions!(host, client).some(({ event: kind }) => client.events[kind] === event)
    );
  // An old entry of `self-guard` left shell commands to the publish guard's, which may have gone since.
  const isWhole = ({ program }: Wired): boolean =>
    program !== selfGuard ||
    trusted.some(({ program, event, group }) =>
      program.protects && event === client.events.pre_tool &&
      new RegExp(String(group.matcher ?? "")).test(client.builtinTools.shell[0])
    );
  const meanwhile = (one: Wired): string | undefined => {
    const running = trusted.filter((other) => other.event === one.event && isWhole(other)).map((
      { program },
    ) => program);
    const lost = running.includes(one.program) ? [] : behind(one).filter((other) => !running.includes(other));
    if (lost.length === 0 && running.length > 0) return "until it is, the one that it replaces still runs";
    if (entryFor(one)?.onlyListens) return isGuarding ? "until it is, approve at your terminal" : undefined;
    if (lost.length === 0) return isGuarding ? "no guard needs it so far" : undefined;
    // A hook may have had no entry, where another program decided for it.
    const isCovered = lost.length < behind(one).length &&
      lost.every(({ onFailure }) => onFailure === "allow");
    return isCovered
      ? `until it is, the old ones still run, but not ${lost.map(({ name }) => name).join(", ")}`
      : undefined;
  };
  const current = wired.filter((one) => programs.includes(one.program) && !old.includes(one))
    .map((one) => ({ ...one, meanwhile: meanwhile(one) }));
  const isOver = trusted.length > 0 && current.every((one) => trustOf(one) === "trusted");
  const detail = "the new entries are trusted, but the old ones still run too, so each call is checked twice";
  return { current, checks: isOver ? [warned("old entries", detail, `run \`${setup}\``)] : [] };
}
