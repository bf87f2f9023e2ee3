/** A publish as the guard saw it when it decided. The runner hands this back with each follow-up. */
import type { Request } from "../../../core/consent/request.ts";
import type { Heard } from "../../../core/consent/session.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import { isObject } from "../../../core/lib/json.ts";
import type { Question } from "../../../core/verdict.ts";
import { isWholePush, type PassTerms, type Push } from "../lib/ledger.ts";

const RULE = "publish";

export interface Attempt {
  /** The path that the site's publishes are recorded under, and the one that the log calls it by. */
  readonly site: string;
  readonly subject: string;
  /** The worktree. */
  readonly repo: string;
  /** Undefined for an action, and during a pause, when the line may make a commit before it publishes. */
  readonly commit?: string;
  readonly summary: string;
  readonly push?: Push;
  /** Whether the push's landing would show a yes. A tracking ref that has the commit already can show nothing. */
  readonly showsYes?: boolean;
  readonly pass?: PassTerms;
  /** A command that fails if the commit has changed. */
  readonly check?: string;
  /** The session, if its client runs no rewritten command. */
  readonly passSession?: string;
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

/** What a yes covers. It also ends with the site's next publish, of which the question said nothing. */
export interface Covered {
  readonly gitCommonDir: string;
  readonly action?: string;
  readonly destination: string;
}

export function questionAbout(attempt: Attempt, covered: Covered, text: string): Question {
  const [{ subject, commit, after }, { gitCommonDir, action, destination }] = [attempt, covered];
  return {
    ...topicOf(attempt),
    digest: sha256(JSON.stringify([gitCommonDir, commit, action, destination, after])),
    text,
    summary: commit ? `one publish of commit ${commit.slice(0, 7)}` : `${JSON.stringify(action)}, once`,
    subject,
    commit,
  };
}

export function isAttempt(value: unknown): value is Attempt {
  return isObject(value) && ["site", "repo", "summary"].every((key) => typeof value[key] === "string") &&
    typeof (value.commit ?? "") === "string" && isWholePush(value.push);
}

export const attemptsIn = ({ questions }: Request): Attempt[] =>
  questions.filter(({ rule }) => rule === RULE).map(({ followUp }): unknown => followUp?.details).filter(
    isAttempt,
  );
