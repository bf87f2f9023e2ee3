import type { Cause } from "./log/causes.ts";
import type { LogEntry } from "./log/record.ts";

/** What a program decided about one call, result or reply. */
export interface Decision {
  /**
   * Whether the call may run. A client that cannot put an `ask` to its user blocks instead. After a tool a block
   * withholds its result, and at the end of a turn it sends the reply back.
   */
  readonly action: "allow" | "block" | "ask";
  /** For an `ask`: what to put to the user. */
  readonly question?: string;
  /** For a block: what was stopped, why, and the next step. */
  readonly reason: string;
  /** How the decision was reached, in order. */
  readonly steps: readonly string[];
}

/** A decision, with all that the client and the log are told beside it. */
export interface Verdict extends Decision {
  /** For an `ask` about a shell call: the command that a yes runs in its place. */
  readonly command?: string;
  /** With an `allow`: something for the model. */
  readonly context?: string;
  /** Something for the user, which the model never sees. */
  readonly notice?: string;
  /** With a block: whether the user will be shown a code that approves the call. */
  readonly awaitsCode?: boolean;
  /** With an `allow` at a prompt or at the end of a turn: text that only the user may see. It replaces the prompt. */
  readonly secret?: string;
  /** With a block by a program that fails open: something for the user that needs no answer. */
  readonly warning?: string;
  /** With an `allow`: why the program could not do its job. It then exits 1. */
  readonly fault?: string;
  /** For a block or an `ask`: why, as the decision log keeps it. */
  readonly cause?: Cause;
  /** The site or workspace concerned, as the config names it. It is logged, so it is never text from the call. */
  readonly subject?: string;
  /** Approvals and publishes for the log, whatever the action. */
  readonly records?: readonly LogEntry[];
}

export const PASS: Verdict = allow([], "It has no objection.");

export function allow(steps: readonly string[], reason: string): Verdict {
  return { action: "allow", reason, steps: [...steps, reason] };
}

/** The three things that every block must say. */
export interface Objection extends Pick<Verdict, "cause" | "subject"> {
  readonly what: string;
  readonly why: string;
  readonly next: string;
}

export function block(steps: readonly string[], { what, why, next, cause, subject }: Objection): Verdict {
  return {
    action: "block",
    reason: `Gatehouse blocked ${what}.\nWhy: ${why}\nNext: ${next}`,
    steps: [...steps, why],
    cause,
    subject,
  };
}
