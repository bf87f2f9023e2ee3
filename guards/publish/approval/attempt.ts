/** A publish as the guard saw it when it decided. The runner hands this back with each follow-up. */
import { type Request, topicsOf } from "../../../core/consent/request.ts";
import type { Heard } from "../../../core/consent/session.ts";
import type { Question as GitQuestion } from "../../../core/git/reader/protocol.ts";
import { isObject } from "../../../core/lib/json.ts";
import type { Question } from "../../../core/verdict.ts";
import { isWholePush, onlyDeletes, type PassTerms, type Push } from "../lib/ledger.ts";
import { digestOf, type Files, type Terms } from "./terms.ts";

export const RULE = "publish";

/** A question as a terminal shows it, and the diff that it offers. */
export interface Shown {
  readonly text: string;
  readonly diff?: GitQuestion<"diff">;
}

export interface Attempt {
  /** The path that the site's publishes are recorded under, and the one that the log calls it by. */
  readonly site: string;
  readonly subject: string;
  /** The worktree. */
  readonly repo: string;
  /** Undefined for an action, and during a pause, when the line may make a commit before it publishes. */
  readonly commit?: string;
  readonly action?: string;
  readonly summary: string;
  /** The id of its terms, and those of them that can change while a question is open. */
  readonly id?: string;
  readonly revisions?: readonly (readonly [name: string, commit: string])[];
  readonly refs?: string;
  readonly files?: Files;
  /** The checkout that has those files, for an action. */
  readonly filesIn?: string;
  /** Whether it may write those files itself. */
  readonly builds?: boolean;
  readonly shown?: Shown;
  readonly push?: Push;
  /** Whether the push's landing would show a yes. A tracking ref that has the commit already can show nothing. */
  readonly showsYes?: boolean;
  readonly pass?: PassTerms;
  /** A command that fails if any of those has changed. */
  readonly check?: string;
  /** The session, if its client runs no rewritten command. */
  readonly passSession?: string;
  readonly isAnswerRecorded?: boolean;
  /** There, the line with that check before it, if it needs one and has none. */
  readonly askAgainAs?: string;
  /** When the site was last published, and when the approval that this would spend was given. */
  readonly after?: string;
  readonly approval?: string;
  readonly heard?: Heard;
  /** Whether it passes only because another entry has spent a yes on this very call. */
  readonly isShared?: boolean;
  readonly isPaused?: boolean;
}

export const topicOf = (attempt: Attempt): Pick<Question, "rule" | "scope" | "followUp"> => (
  { rule: RULE, scope: attempt.repo, followUp: { guard: "publish-guard", details: { ...attempt } } }
);

/** A yes also ends with the site's next publish, of which the question said nothing. */
export function questionAbout(attempt: Attempt, terms: Terms, text: string): Question {
  const [{ subject, commit, after }, { action, updates }] = [attempt, terms];
  const what = onlyDeletes(updates) && !attempt.builds
    ? "one deletion"
    : `one publish of commit ${commit?.slice(0, 7)}`;
  return {
    ...topicOf(attempt),
    digest: digestOf(terms, after),
    places: [attempt.repo],
    text,
    summary: commit ? what : `${JSON.stringify(action)}, once`,
    subject,
    commit,
  };
}

/** Whether one commit is all that can change, so that git alone can check it. */
export const isPlainPush = ({ files, pass, refs }: Attempt): boolean => !files && !refs && !pass?.updates;

export function isAttempt(value: unknown): value is Attempt {
  return isObject(value) && ["site", "repo", "summary"].every((key) => typeof value[key] === "string") &&
    typeof (value.commit ?? "") === "string" && isWholePush(value.push);
}

export const attemptsIn = (request: Request): Attempt[] =>
  topicsOf(request).filter(({ rule }) => rule === RULE).map(({ followUp }): unknown => followUp?.details)
    .filter(
      isAttempt,
    );
