import { sha1 } from "../../../core/deps/hashes_legacy.ts";
import { bytesToHex } from "../../../core/deps/hashes_utils.ts";
import type { Request } from "../../../core/consent/request.ts";
import { readRequests, saveRequest } from "../../../core/consent/store.ts";
import { isOutsideGrant, messageOf, Refusal, unlessAbsent } from "../../../core/lib/errors.ts";
import { withLock } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { isObject } from "../../../core/lib/json.ts";
import { basename } from "../../../core/lib/paths.ts";
import { isIrregular, readRecord, recordFiles, writeRecord } from "../../../core/lib/records.ts";
import { type Approval, isWholePush, type Ledger, type Pass, type PublishRecord } from "../lib/ledger.ts";
import { type LedgerPaths, ledgerPaths, STATE_DIR } from "../config/places.ts";
import { approvalIn, requestFor } from "./granted.ts";

const PASS_TEXTS = ["site", "repo", "head_sha", "expires_at"];

function fileFor(dir: string, repo: string, token: string = ""): string {
  const hash = bytesToHex(sha1(new TextEncoder().encode(repo + token)));
  return `${dir}/${basename(repo)}-${hash.slice(0, 8)}.json`;
}

function isCurrentPass(value: unknown): value is Pass {
  return isObject(value) && PASS_TEXTS.every((key) => typeof value[key] === "string") &&
    Date.parse(value.expires_at as string) > Date.now();
}

export class FileLedger implements Ledger {
  readonly #paths: LedgerPaths;

  constructor(private readonly host: Host) {
    this.#paths = ledgerPaths(host);
  }

  #granted(root: string): Request[] {
    return readRequests(this.host).filter((request) => approvalIn(request)?.repo === root);
  }

  /** Where earlier releases kept approvals. */
  #approvalFiles(root: string): string[] {
    const shared = readRecord(this.#paths.sharedApproval);
    const isOurs = isObject(shared) && shared.repo === root;
    return [fileFor(this.#paths.approvals, root), ...isOurs ? [this.#paths.sharedApproval] : []];
  }

  approvalsFor(root: string): unknown[] {
    return [...this.#granted(root).map(approvalIn), ...this.#approvalFiles(root).map(readRecord)]
      .filter((value) => value !== undefined);
  }

  lastPublish(site: string): PublishRecord | undefined {
    const path = fileFor(this.#paths.records, site);
    const record = readRecord(path);
    if (record === undefined) return undefined;
    const isWhole = isObject(record) && typeof record.consumed_at === "string" &&
      !Number.isNaN(Date.parse(record.consumed_at)) && typeof (record.head_sha ?? "") === "string" &&
      isWholePush(record.push);
    // A damaged record still shows that something was published, and about when.
    return isWhole
      ? record as unknown as PublishRecord
      : { repo: site, consumed_at: Deno.statSync(path).mtime!.toISOString() };
  }

  async grant(approval: Approval): Promise<void> {
    this.spend(approval.repo);
    saveRequest(await requestFor(approval), this.host);
  }

  spend(root: string): void {
    for (const request of this.#granted(root)) saveRequest({ ...request, state: "spent" }, this.host);
    for (const path of this.#approvalFiles(root)) unlessAbsent(() => Deno.removeSync(path));
  }

  record(record: PublishRecord): void {
    writeRecord(fileFor(this.#paths.records, record.repo), record);
  }

  passes(): Pass[] {
    return recordFiles(this.#paths.passes).map(readRecord).filter(isCurrentPass);
  }

  keepPass(pass: Pass): void {
    for (const path of recordFiles(this.#paths.passes)) {
      if (!isCurrentPass(readRecord(path))) unlessAbsent(() => Deno.removeSync(path));
    }
    writeRecord(fileFor(this.#paths.passes, pass.repo, pass.token), pass);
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
