import { parse } from "jsonc-parser";
import { SITES_FILE } from "../../../core/config/places.ts";
import { readConfig } from "../../../core/config/read.ts";
import type { Git } from "../../../core/git/git.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { LimitError, unlessAbsent } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { ANCHORED, expandHome, isInside, resolve } from "../../../core/lib/paths.ts";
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

/** Without the schema, which would cost an everyday command a fifth of its time. A faulty config still lists. */
function foldersIn(text: string, { home }: Host): string[] {
  const { auto_deploy_repos: listed, sites } = parse(text) ?? {};
  const paths = [listed, Object.keys(sites ?? {})].flat().filter((path) => ANCHORED.test(path));
  return paths.map((path) => resolve(expandHome(String(path), home)));
}

/** The facts of this machine. */
export function machineFacts(host: Host, git: () => Promise<Git>): Facts {
  const asked = new Set<string>();
  return {
    host,
    now: Date.now,
    config: once(async () => (await import("../config/read.ts")).loadPublishConfig(host)),
    listedFolders: once(() => {
      const file = readConfig(SITES_FILE, host, (text) => foldersIn(text, host));
      return Promise.resolve(file.state === "loaded" ? file.value : []);
    }),
    async inspect(location) {
      const paths = [location.dir, location.gitDir ?? "", location.workTree ?? ""];
      if (paths.some(({ length }) => length > MAX_PATH)) {
        throw new LimitError(`the command names a path longer than the limit of ${MAX_PATH} characters`);
      }
      if (asked.add(paths.join("\0")).size > MAX_FOLDERS) {
        throw new LimitError(`the command names more folders than the limit of ${MAX_FOLDERS}; split it up`);
      }
      return (await git()).inspect(location);
    },
    commitOf: async (repo, revision) => (await git()).commitOf(repo, revision),
    contains: async (repo, ref, commit) => (await git()).contains(repo, ref, commit),
    async dates(request) {
      countWork();
      return (await import("../content/mod.ts")).checkDates(await git(), request);
    },
    ledger: once(async () => new (await import("../approval/file_ledger.ts")).FileLedger(host)),
    isGranted: (path) =>
      host.readable?.some((root) => isInside(path, root)) ??
        Deno.permissions.querySync({ name: "read", path }).state === "granted",
    readText,
    list: (dir) => unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? [],
    hashFolder: async (path) => (await import("../approval/artifact.ts")).hashFolder(path),
  };
}

/** Runs `work` on the facts as the sandboxed guard gets them: `git-reader` starts at the first question, if one comes. */
export async function withGuardFacts<T>(host: Host, work: (facts: Facts) => Promise<T>): Promise<T> {
  let git: Git | undefined;
  const start = once(async () =>
    git = (await import("../../../core/git/through_reader.ts")).gitThroughReader(host)
  );
  try {
    return await work(machineFacts(host, start));
  } finally {
    await git?.close();
  }
}
