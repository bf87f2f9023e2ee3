import { sha1 } from "../../../core/deps/hashes_legacy.ts";
import { bytesToHex } from "../../../core/deps/hashes_utils.ts";
import { type LedgerPaths, ledgerPaths, STATE_DIR } from "../../../core/config/places.ts";
import { isOutsideGrant, messageOf, Refusal, unlessAbsent } from "../../../core/lib/errors.ts";
import { withLock, writeAtomically } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { isObject, type JsonObject, prettyJson } from "../../../core/lib/json.ts";
import { basename } from "../../../core/lib/paths.ts";
import type { Approval, Ledger, Pass, PublishRecord, Question } from "../lib/ledger.ts";

/** A dialog may stay open overnight, but no event reports a no. */
const QUESTION_LIFETIME = 24 * 60 * 60_000;
const QUESTION_TEXTS = ["repo", "site", "session", "asked_at"];
const PUSH_TEXTS = ["checkout", "commit", "tracking_ref"];
const PASS_TEXTS = ["site", "repo", "head_sha", "expires_at"];

function fileFor(dir: string, repo: string, session: string = ""): string {
  const hash = bytesToHex(sha1(new TextEncoder().encode(repo + session)));
  return `${dir}/${basename(repo)}-${hash.slice(0, 8)}.json`;
}

function namesWholePush({ push, head_sha }: JsonObject): boolean {
  return typeof (head_sha ?? "") === "string" &&
    (push === undefined || (isObject(push) && PUSH_TEXTS.every((key) => typeof push[key] === "string")));
}

function isCurrentQuestion(value: unknown): value is Question {
  return isObject(value) && QUESTION_TEXTS.every((key) => typeof value[key] === "string") &&
    typeof (value.head_sha ?? value.action) === "string" &&
    // One that a wrong clock dated would otherwise last until that date.
    Math.abs(Date.now() - Date.parse(value.asked_at as string)) < QUESTION_LIFETIME && namesWholePush(value);
}

function isCurrentPass(value: unknown): value is Pass {
  return isObject(value) && PASS_TEXTS.every((key) => typeof value[key] === "string") &&
    Date.parse(value.expires_at as string) > Date.now();
}

function filesIn(dir: string): string[] {
  const entries = unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? [];
  return entries.filter(({ isFile }) => isFile).map(({ name }) => `${dir}/${name}`);
}

/** Opening a pipe or a device may never return. */
const isIrregular = (path: string): boolean => unlessAbsent(() => Deno.statSync(path))?.isFile === false;

/** Undefined if there is no file, and null if it is not JSON. */
function readJson(path: string): unknown {
  if (isIrregular(path)) return null;
  const bytes = unlessAbsent(() => Deno.readFileSync(path));
  try {
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

export class FileLedger implements Ledger {
  readonly #paths: LedgerPaths;

  constructor(private readonly host: Host) {
    this.#paths = ledgerPaths(host);
  }

  #approvalFiles(root: string): string[] {
    const shared = readJson(this.#paths.sharedApproval);
    const isOurs = isObject(shared) && shared.repo === root;
    return [fileFor(this.#paths.approvals, root), ...isOurs ? [this.#paths.sharedApproval] : []];
  }

  approvalsFor(root: string): unknown[] {
    return this.#approvalFiles(root).map(readJson).filter((value) => value !== undefined);
  }

  lastPublish(site: string): PublishRecord | undefined {
    const path = fileFor(this.#paths.records, site);
    const record = readJson(path);
    if (record === undefined) return undefined;
    const isWhole = isObject(record) && typeof record.consumed_at === "string" &&
      !Number.isNaN(Date.parse(record.consumed_at)) && namesWholePush(record);
    // A damaged record still shows that something was published, and about when.
    return isWhole
      ? record as unknown as PublishRecord
      : { repo: site, consumed_at: Deno.statSync(path).mtime!.toISOString() };
  }

  grant(approval: Approval): void {
    Deno.mkdirSync(this.#paths.approvals, { recursive: true, mode: 0o700 });
    writeAtomically(fileFor(this.#paths.approvals, approval.repo), prettyJson(approval));
  }

  spend(root: string, record: PublishRecord): void {
    for (const path of this.#approvalFiles(root)) unlessAbsent(() => Deno.removeSync(path));
    this.record(record);
  }

  record(record: PublishRecord): void {
    Deno.mkdirSync(this.#paths.records, { recursive: true, mode: 0o700 });
    writeAtomically(fileFor(this.#paths.records, record.repo), prettyJson(record));
  }

  questions(): Question[] {
    return filesIn(this.#paths.questions).map(readJson).filter(isCurrentQuestion);
  }

  ask(question: Question): void {
    Deno.mkdirSync(this.#paths.questions, { recursive: true, mode: 0o700 });
    for (const path of filesIn(this.#paths.questions)) {
      if (!isCurrentQuestion(readJson(path))) unlessAbsent(() => Deno.removeSync(path));
    }
    writeAtomically(fileFor(this.#paths.questions, question.repo, question.session), prettyJson(question));
  }

  forget({ repo, session }: Question): void {
    unlessAbsent(() => Deno.removeSync(fileFor(this.#paths.questions, repo, session)));
  }

  passes(): Pass[] {
    return filesIn(this.#paths.passes).map(readJson).filter(isCurrentPass);
  }

  keepPass(pass: Pass): void {
    for (const path of filesIn(this.#paths.passes)) {
      if (!isCurrentPass(readJson(path))) unlessAbsent(() => Deno.removeSync(path));
    }
    writeAtomically(fileFor(this.#paths.passes, pass.repo, pass.token), prettyJson(pass));
  }

  async exclusively<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      // This makes the lock's folder too, which no grant names.
      Deno.mkdirSync(this.#paths.passes, { recursive: true, mode: 0o700 });
      if (isIrregular(this.#paths.lock)) throw new Error(`${this.#paths.lock} is not a regular file`);
      return await withLock(this.#paths.lock, work);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
        isOutsideGrant(error)
          ? `it was not built to use that ledger (${STATE_DIR.variable} has changed); rebuild with: ${this.host.rebuild}`
          : `the ledger cannot be used: ${messageOf(error)}`,
      );
    }
  }
}
