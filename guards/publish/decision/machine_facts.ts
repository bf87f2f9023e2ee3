import { readRequests } from "../../../core/consent/store.ts";
import type { Git } from "../../../core/git/git.ts";
import { gitThroughReader } from "../../../core/git/through_reader.ts";
import { LimitError, unlessAbsent } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { entriesIn, mayRead } from "../../../core/lib/files.ts";
import { MAX_PATH } from "../../../core/lib/real_paths.ts";
import { hashFolder } from "../approval/artifact.ts";
import { FileLedger } from "../approval/file_ledger.ts";
import { listedIn } from "../config/folders.ts";
import { loadPublishConfig } from "../config/read.ts";
import { findChanges } from "../content/changes.ts";
import { checkDates } from "../content/mod.ts";
import type { Facts } from "../lib/facts.ts";

const MAX_SCRIPT_BYTES = 1024 * 1024;
/** Each costs a few runs of git. */
const MAX_FOLDERS = 500;

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}

function readText(path: string): string | undefined {
  const info = unlessAbsent(() => Deno.statSync(path));
  if (!info?.isFile || info.size > MAX_SCRIPT_BYTES) return undefined;
  const bytes = Deno.readFileSync(path);
  return bytes.includes(0) ? undefined : new TextDecoder().decode(bytes);
}

/** The facts of this machine. */
export function machineFacts(host: Host, git: () => Git): Facts {
  const asked = new Set<string>();
  return {
    host,
    now: Date.now,
    config: once(() => loadPublishConfig(host)),
    listed: once(() => listedIn(host)),
    async inspect(location) {
      const paths = [location.dir, location.gitDir ?? "", location.workTree ?? ""];
      if (paths.some(({ length }) => length > MAX_PATH)) {
        throw new LimitError(`the command names a path longer than the limit of ${MAX_PATH} characters`);
      }
      if (asked.add(paths.join("\0")).size > MAX_FOLDERS) {
        throw new LimitError(`the command names more folders than the limit of ${MAX_FOLDERS}; split it up`);
      }
      return await git().inspect(location);
    },
    commitOf: (repo, revision) => git().commitOf(repo, revision),
    remoteBranches: async ({ gitDir }) =>
      (await git().ask("remoteBranches", { gitDir })).map(([name]) => name),
    contains: (repo, ref, commit) => git().contains(repo, ref, commit),
    ask: (name, question) => git().ask(name, question),
    dates: (request) => checkDates(git(), request),
    changes: (request) => findChanges(git(), request),
    async movedAt({ checkout, tracking_ref: ref, commit }) {
      const { repository } = await git().inspect({ dir: checkout });
      return repository &&
        (await git().ask("movedAt", { gitDir: repository.gitDir, ref, commit }) ?? undefined);
    },
    ledger: new FileLedger(host),
    requests: () => readRequests(host),
    isGranted: (path) => mayRead(path, host),
    readText,
    list: entriesIn,
    hashFolder: async (path) => await hashFolder(path),
  };
}

/** Runs `work` on the facts as the sandboxed guard gets them: `git-reader` starts at the first question, if one comes. */
export async function withGuardFacts<T>(host: Host, work: (facts: Facts) => Promise<T>): Promise<T> {
  let git: Git | undefined;
  try {
    return await work(machineFacts(host, () => git ??= gitThroughReader(host)));
  } finally {
    await git?.close();
  }
}
