/** Earlier releases kept questions in the ledger. Each becomes a request, so that its answer is still heard. */
import {
  hasYes,
  isCurrent,
  newRequest,
  type Request,
  type StoredCode,
} from "../../../core/consent/request.ts";
import { withStore } from "../../../core/consent/store.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { readRecord, recordFiles } from "../../../core/lib/records.ts";
import type { Push } from "../lib/ledger.ts";
import { ledgerPaths } from "../config/places.ts";
import { isAttempt, questionAbout } from "./attempt.ts";
import { FileLedger } from "./file_ledger.ts";
import { lastRecorded } from "./last_publish.ts";
import { digestOf, type Terms } from "./terms.ts";

interface OldQuestion {
  readonly repo: string;
  readonly head_sha?: string;
  readonly action?: string;
  readonly git_common_dir: string;
  readonly site: string;
  readonly subject: string;
  readonly session: string;
  readonly asked_at: string;
  readonly summary: string;
  readonly destination: string;
  readonly push?: Push;
  readonly calls?: readonly string[];
  readonly text?: string;
  readonly code?: Omit<StoredCode, "shown_at">;
}

/** Undefined for one that is damaged, or that a publish has overtaken. */
async function requestFrom(old: OldQuestion, host: Host): Promise<Request | undefined> {
  const { site, subject, repo, head_sha: commit, summary, push, asked_at, calls, code } = old;
  const attempt = { site, subject, repo, commit, summary, push, showsYes: push !== undefined };
  if (!isAttempt(attempt)) return undefined;
  const after = lastRecorded(site, new FileLedger(host), Date.now())?.consumed_at;
  if (!calls && after && Date.parse(after) > Date.parse(asked_at)) return undefined;
  const covered = {
    gitCommonDir: old.git_common_dir,
    commit,
    action: old.action,
    destination: old.destination,
  };
  const text = old.text ?? `Gatehouse: ${summary}\nTo: ${old.destination}`;
  const questions = [questionAbout({ ...attempt, after }, covered, text)];
  const request = await newRequest(questions, calls ? "dialog" : "code", old.session);
  return { ...request, asked_at, calls, code: code && { shown_at: asked_at, ...code } };
}

/** Such a question named no files. Its yes still counts in its session, under the terms as it had them. */
export function termsAsAsked(
  terms: Terms,
  after: string | undefined,
  session: string,
  requests: readonly Request[],
): Terms {
  const old = { ...terms, files: undefined };
  const digest = digestOf(old, after);
  const isAnswered = (one: Request): boolean =>
    hasYes(one) && one.session === session && one.questions[0].digest === digest;
  return requests.some(isAnswered) ? old : terms;
}

export async function moveOldQuestions(host: Host): Promise<void> {
  const files = (): string[] => recordFiles(ledgerPaths(host).questions);
  if (files().length === 0) return;
  await withStore(host, async ({ save }) => {
    for (const path of files()) {
      const request = await requestFrom(fieldsOf(readRecord(path)) as unknown as OldQuestion, host);
      if (isCurrent(request)) save(request);
      Deno.removeSync(path);
    }
  });
}
