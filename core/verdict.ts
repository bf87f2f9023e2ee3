import type { JsonObject } from "./lib/json.ts";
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
  /** How the decision was reached, in order. For a block or a question, the last step says why. */
  readonly steps: readonly string[];
}

/** A decision, with all that the client and the log are told beside it. */
export interface Verdict extends Decision {
  /** For an `ask`: all that needs the owner's yes. */
  readonly questions?: readonly (Objection & Question)[];
  /** What the guard holds a yes for already. That is spent only if no guard blocks. */
  readonly approved?: readonly Topic[];
  /** For a shell call: the command that runs in its place, after a yes if it is an `ask`. */
  readonly command?: string;
  /** For an `ask`: the guards that reach the network, which have yet to judge the call. The consent step runs them. */
  readonly lastCheck?: () => Promise<Verdict>;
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
  /** The guard that gave it, where the dispatcher answers for several. */
  readonly program?: string;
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

/** What a rule puts to the owner. */
export interface Question extends Pick<LogEntry, "subject" | "commit"> {
  readonly rule: string;
  /** What it is about, such as a checkout or a file. A newer question about that ends the older one's code. */
  readonly scope: string;
  /** A hash of all that a yes covers. Without one, a yes covers this very call. */
  readonly digest?: string;
  /** Where it would happen, for a standing yes in one folder. Null is unknown. Default: where the call acts. */
  readonly places?: readonly (string | null)[];
  /** What the owner is shown, with the most important line first. */
  readonly text: string;
  /** All that it asks about, and what else its text shows. A question is not shown beside one that shows all of it. */
  readonly about?: readonly string[];
  readonly alsoShows?: readonly string[];
  /** What a yes allows, in words that follow "approved". */
  readonly summary: string;
  /** Who is asked. Default: "the owner". */
  readonly owner?: string;
  /** The guard's own command that approves this at a terminal, if its `next` gives one. */
  readonly approveWith?: string;
  /** Set if the guard must hear what becomes of the question. It gets `details` back. */
  readonly followUp?: { readonly guard: string; readonly details: JsonObject };
}

/** What a yes is about. `record` is logged when a call uses it. */
export type Topic = Pick<Question, "rule" | "scope" | "followUp"> & { readonly record?: LogEntry };

/** The objection is what the agent is told if there is no yes. */
export function ask(steps: readonly string[], finding: Objection & Question): Verdict {
  return { ...block(steps, finding), action: "ask", question: finding.text, questions: [finding] };
}

/** What every client's dialog shows whole, in a window of 80 by 24. */
export const DIALOG = { columns: 68, rows: 9 } as const;

/** Several questions as one. Each keeps an equal share of the rows. */
export function jointText(all: readonly Question[], rows: number = DIALOG.rows): string {
  const shown = all.flatMap(({ alsoShows }) => alsoShows ?? []);
  const questions = all.filter(({ about }) => !about?.every((one) => shown.includes(one)));
  if (questions.length === 1) return questions[0].text;
  const share = Math.max(1, Math.floor((rows - 1) / questions.length));
  const parts = questions.map(({ text }, index) => {
    const lines = text.replace(/^Gatehouse: /, "").split("\n");
    return `${index + 1}. ${lines.slice(0, share).join("\n")}${lines.length > share ? " …" : ""}`;
  });
  return [`Gatehouse: one yes covers these ${questions.length} things.`, ...parts].join("\n");
}

/** One verdict for several on the same event. The first block wins; failing that, all the questions become one. */
export function strictest(verdicts: readonly Verdict[]): Verdict {
  const joined = (key: "context" | "notice" | "secret" | "warning" | "fault"): string | undefined =>
    [...new Set(verdicts.flatMap((verdict) => verdict[key] ?? []))].join("\n") || undefined;
  const records = verdicts.flatMap(({ records }) => records ?? []);
  // An `ask` that names no question could not be told from one that has its yes.
  const stop = verdicts.find(({ action, questions }) => action !== "allow" && !questions?.length) ??
    verdicts.find(({ action }) => action === "block");
  if (stop) return { ...stop, action: "block", warning: joined("warning"), records };
  const keyed = verdicts.flatMap(({ questions }) => questions ?? [])
    .map((one) => [JSON.stringify([one.rule, one.scope, one.digest ?? one.text]), one] as const);
  const questions = [...new Map(keyed).values()];
  const shared = {
    records,
    approved: verdicts.flatMap(({ approved }) => approved ?? []),
    context: joined("context"),
    notice: joined("notice"),
    warning: joined("warning"),
  };
  const asking = verdicts.find(({ action }) => action === "ask");
  if (asking) return { ...asking, ...shared, questions, question: jointText(questions) };
  return { ...verdicts.at(-1) ?? PASS, ...shared, secret: joined("secret"), fault: joined("fault") };
}
