/** The operations that a forge or host may be asked for, and their names. */
import { isObject } from "../../lib/json.ts";
import type { Operation } from "../lib/act.ts";

/** Stands for the branch that is checked out. No branch can have this name. */
export const CURRENT = "HEAD";

const MAX_OBJECT = 60;

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;

/** Only a gated call comes here, so WebCrypto's slow start costs less than a library that every call would read. */
async function digestOf(value: unknown): Promise<string> {
  const text = new TextEncoder().encode(JSON.stringify(value, withSortedKeys));
  const digest = new DataView(await crypto.subtle.digest("SHA-256", text));
  return digest.getBigUint64(0).toString(16).padStart(16, "0");
}

/**
 * What an approval calls it. The name goes through a printed command, so it is plain text, and a digest stands for
 * all that it leaves out.
 */
export async function nameOf({ verb, object = "", details }: Operation, commit?: string): Promise<string> {
  const plain = object.replace(/[^\w ./:@+-]/g, "_").slice(0, MAX_OBJECT).trim();
  const isWhole = plain === object && details === undefined;
  const digest = isWhole ? "" : `(${await digestOf([object, details])})`;
  return [verb, plain, commit && `at ${commit.slice(0, 12)}`, digest].filter(Boolean).join(" ");
}

export const merge = (object: string | undefined, source?: string): Operation => (
  { kind: "commit", verb: "merge pull request", object, source }
);

export const commit = (verb: string, branch: string | undefined, object = branch): Operation => (
  { kind: "commit", verb, object, branch }
);

export const deploy = (verb: string, object?: string): Operation => ({ kind: "deploy", verb, object });

export const runWorkflow = (workflow: string | undefined, ref?: string): Operation => (
  { ...deploy("run workflow", [workflow, ref].filter(Boolean).join(" on ")), workflow }
);

/** A write to a full ref. A tag may start a deploy, whichever branches are live. */
export function writeRef(ref: string | undefined): Operation {
  return commit("write", /^(?:refs\/)?heads\/(.+)$/s.exec(ref ?? "")?.[1], ref);
}

/** The owner and name in any spelling of a repository, in lower case. A GitLab owner may have several parts. */
export function slugOf(repository: string): string {
  return repository.trim()
    .replace(/^([\w+.-]+:\/\/[^/]*|[^/]*:)/, "")
    .replace(/^\/+|(\.git)?\/*$/g, "")
    .toLowerCase();
}
