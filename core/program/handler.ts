import type { Act } from "../acts/lib/act.ts";
import type { Client } from "../clients/lib/client.ts";
import type { EventKind, HookEvent, ToolCall } from "../clients/lib/event.ts";
import { HISTORY_WANTED, HistoryWanted, LimitError, messageOf } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import type { JsonObject } from "../lib/json.ts";
import { printable } from "../lib/text.ts";
import type { Past } from "../transcripts/past.ts";
import { block, PASS, type Verdict } from "../verdict.ts";

/** Marks one of doctor's controls, with its program's name. No client sends it, and no tool's input can reach it. */
export const CONTROL_FIELD = "gatehouse_control";

/** Who started a program, and how. */
export interface Caller {
  readonly client: Client;
  readonly host: Host;
  /** The entry's arguments. */
  readonly flags: readonly string[];
  /** The call's acts, if whoever started the program has read them. */
  readonly acts?: readonly Act[];
  /** What the dispatcher saw of the disk, for a guard that may not look. */
  readonly seen?: object;
  /** Nothing may be spent or written. */
  readonly isDryRun?: boolean;
  /** Set if the call is a past one. This is then its only history, and today's files are not as they were. */
  readonly past?: Past;
}

/** What has become of a question or an approval, for a guard that keeps records of its own. */
export interface FollowUp {
  readonly guard: string;
  /**
   * - `asked`: a dialog is about to open. The guard may answer with the `command` that a yes runs.
   * - `ran`: the call in that dialog has run, so the answer was yes.
   * - `closed`: the session has gone on to another command. Sent only if its client runs no rewritten command.
   * - `spent`: a yes that was given beforehand lets the call through now. The guard may still answer with a block.
   */
  readonly stage: "asked" | "ran" | "closed" | "spent";
  readonly details: JsonObject;
  /** For `asked`: the dialog's text, and the command if another can take its place. */
  readonly question?: string;
  readonly command?: string;
}

/** A program's side of one hook call. The runner and `explain` do the rest. */
export interface Handler {
  /** Shorter than the client's time-out, which would let the call run. */
  readonly deadlineSeconds: number;
  /** The event that it is wired for, which stands in for one that a payload does not name. */
  wiredFor(caller: Caller): EventKind | undefined;
  /** Reads a call, which `decide` then gets as `caller.acts`. A program that hears answers needs this. */
  actsOf?(call: ToolCall, caller: Caller): Promise<readonly Act[]>;
  /** Spends nothing and asks nobody: the runner does both. */
  decide(event: HookEvent, caller: Caller): Promise<Verdict>;
  /** Set if the program is also wired where the owner's answer shows: after a tool, at a prompt and at a stop. */
  readonly hearsAnswers?: boolean;
  /** Takes a follow-up to the guard that it names. */
  followUp?(followUp: FollowUp, host: Host): Promise<Verdict>;
  /** The verdict when that fails or runs out of time, or with no event when the payload cannot be read. */
  onError(error: unknown, event: HookEvent | undefined, caller: Caller): Verdict;
  /** Keeps that failure for doctor. */
  report?(error: unknown, event: HookEvent | undefined): void;
  /** Set once work that was given up on may be pending, so that the process does not wait for it. */
  exitsAtOnce?: boolean;
}

/** The block for a call that could not be checked. */
export function failure(name: string, error: unknown): Verdict {
  const isLimit = error instanceof LimitError;
  return block([], {
    what: `this call, because ${name} could not check it`,
    why: printable(messageOf(error), 1000),
    next: isLimit
      ? "try again in smaller or simpler steps; if it cannot be split, ask the owner to do it by hand."
      : "correct that and try again. If the fault is not in a file or repository that the call uses, ask the owner to run `gatehouse doctor`.",
    cause: isLimit ? "limit" : "failure",
  });
}

/** What an entry after a tool says if its program cannot even start. */
export const NOT_RUN =
  "Gatehouse withheld this result, because its hook failed to run. Ask the owner to run gatehouse doctor.";

/** The same as {@link failure}, after the tool has run. */
export function withheld(name: string, error: unknown): Verdict {
  const reason = `Gatehouse withheld this result, and has not stored it; the call itself has run.
Why: ${name} could not check it: ${printable(messageOf(error), 300)}.
Next: tell the owner, who can run \`gatehouse doctor\`. If the call was a send, do not send it again.`;
  return { ...failure(name, error), reason, steps: [] };
}

/** The handler of a guard, which judges calls before they run and blocks on any failure. */
export function guardHandler(
  name: string,
  deadlineSeconds: number,
  judge: (call: ToolCall, caller: Caller, payload: JsonObject) => Verdict | Promise<Verdict>,
): Handler {
  return {
    deadlineSeconds,
    wiredFor: () => "pre_tool",
    decide: async ({ kind, call, payload }, caller) =>
      kind === "pre_tool" ? await judge(call!, caller, payload) : PASS,
    onError: (error) =>
      error instanceof HistoryWanted
        ? { action: "block", reason: HISTORY_WANTED, steps: [] }
        : failure(name, error),
  };
}
