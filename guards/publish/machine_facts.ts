import { unlessAbsent } from "../../core/errors.ts";
import type { Git } from "../../core/git/git.ts";
import type { Host } from "../../core/host.ts";
import type { Facts } from "./facts.ts";

const MAX_SCRIPT_BYTES = 1024 * 1024;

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
export function machineFacts(host: Host, git: () => Promise<Git>): Facts {
  return {
    host,
    now: Date.now,
    config: once(async () => (await import("./config.ts")).loadPublishConfig(host)),
    look: async (location) => (await git()).look(location),
    commitOf: async (repo, revision) => (await git()).commitOf(repo, revision),
    contains: async (repo, ref, commit) => (await git()).contains(repo, ref, commit),
    dates: async (request) => (await import("./content/mod.ts")).checkDates(await git(), request),
    ledger: once(async () => new (await import("./ledger/file_ledger.ts")).FileLedger(host)),
    isGranted: (path) => Deno.permissions.querySync({ name: "read", path }).state === "granted",
    readText,
    hashFolder: async (path) => (await import("./ledger/artifact.ts")).hashFolder(path),
  };
}

/** Runs `work` on the facts as the sandboxed guard gets them: `git-reader` starts at the first question, if one comes. */
export async function withGuardFacts<T>(host: Host, work: (facts: Facts) => Promise<T>): Promise<T> {
  let git: Git | undefined;
  const start = once(async () =>
    git = (await import("../../core/git/through_reader.ts")).gitThroughReader(host)
  );
  try {
    return await work(machineFacts(host, start));
  } finally {
    await git?.close();
  }
}
