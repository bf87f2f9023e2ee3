/** What a forge's command, its API or an MCP tool would do, in the same terms for all three. */
import { isObject } from "../../lib/json.ts";
import type { Word } from "../../shell/word.ts";

/** Stands for the branch that is checked out. No branch can have this name. */
export const CURRENT = "HEAD";

export interface Operation {
  /** A commit goes live where a push would. A deploy may go live on any site, from any branch. */
  readonly kind: "commit" | "deploy";
  /** Our words for it, and what they apply to, such as a pull request's number. */
  readonly verb: string;
  readonly object?: string;
  /** Whatever else decides what goes live. An approval holds a digest of it. */
  readonly details?: unknown;
  /** `OWNER/NAME` or a URL. Without one, the folder decides. */
  readonly repository?: Word;
  /** The branch that it writes to, and the one whose content goes live, if it shows them. */
  readonly branch?: string;
  readonly source?: string;
  /** The name or file of the workflow or job that it starts. */
  readonly workflow?: string;
  /** The files that it writes. */
  readonly files?: readonly string[];
  /** The folder that it uploads, from the session's. */
  readonly uploads?: string;
  /** If it runs `git push` on the side: how to do the same without. */
  readonly withoutPush?: string;
}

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
