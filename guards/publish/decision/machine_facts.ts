import type { Git } from "../../../core/git/git.ts";
import { gitThroughReader } from "../../../core/git/through_reader.ts";
import { LimitError, unlessAbsent } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { mayRead } from "../../../core/lib/files.ts";
import type { Facts } from "../lib/facts.ts";

const MAX_SCRIPT_BYTES = 1024 * 1024;
/** Each costs a few runs of git. */
const MAX_FOLDERS = 500;
const MAX_PATH = 4096;

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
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
  const listed = once(async () => (await import("../config/folders.ts")).listedIn(host));
  return {
    host,
    now: Date.now,
    config: once(async () => (await import("../config/read.ts")).loadPublishConfig(host)),
    listedFolders: async () => (await listed()).folders,
    listedCommands: async () => (await listed()).commands,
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
    dates: async (request) => (await import("../content/mod.ts")).checkDates(git(), request),
    changes: async (request) => (await import("../content/mod.ts")).findChanges(git(), request),
    async movedAt({ checkout, tracking_ref: ref, commit }) {
      const { repository } = await git().inspect({ dir: checkout });
      return repository &&
        (await git().ask("movedAt", { gitDir: repository.gitDir, ref, commit }) ?? undefined);
    },
    ledger: once(async () => new (await import("../approval/on_disk.ts")).FileLedger(host)),
    isGranted: (path) => mayRead(path, host),
    readText,
    list: (dir) => unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? [],
    hashFolder: async (path) => (await import("../approval/on_disk.ts")).hashFolder(path),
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
