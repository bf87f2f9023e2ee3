/** The operations that a forge or host may be asked for, and their names. */
import { isObject } from "../../lib/json.ts";
import { hasOption } from "../../shell/options.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Operation } from "../lib/act.ts";
import { listOf } from "../lib/words.ts";
import type { Places } from "../rows/row.ts";
import type { Match } from "../rows/table.ts";
import type { Forge } from "./row.ts";

/** Stands for the branch that is checked out. No branch can have this name. */
export const CURRENT = "HEAD";

const MAX_OBJECT = 60;
const PULL_REQUEST_URL = /^(https?:\/\/.+?)(?:\/-)?\/(?:pull|merge_requests)\/([^/?#]+)/;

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

export const knownText = (word: Word | undefined): string | undefined => word?.known ? word.text : undefined;

/** A pull request is given by its number, URL or branch, and by default is the current branch's. */
function pullRequestOf(selector: Word | undefined, head: "branch" | "source"): Partial<Operation> {
  if (selector === undefined) return { object: CURRENT, [head]: CURRENT };
  const [, url, number] = PULL_REQUEST_URL.exec(selector.text) ?? [];
  if (url) return { object: number, repository: { text: url, known: selector.known || !/[$`]/.test(url) } };
  const object = selector.text.replace(/^[#!](?=\d+$)/, "");
  return { object, [head]: selector.known && !/^\d+$|:/.test(object) ? object : undefined };
}

export function operationOf({ form, verb, call }: Match<Forge>): Operation {
  const known = (places?: Places): string | undefined => knownText(call.value(places));
  const [target, owner, name] = [call.value(form.targets), known(form.owner), call.value(form.repository)];
  const branch = known(form.branch) ?? /^(?:refs\/)?heads\/(.+)$/s.exec(known(form.ref) ?? "")?.[1];
  const source = known(form.source);
  const details = form.details?.filter((options) => hasOption(call.args, ...listOf(options)))
    .map((options) => [options, call.values(options).map(({ text }) => text)]);
  const isBare = owner && name && !name.text.includes("/");
  return {
    kind: form.isCommit ? "commit" : "deploy",
    verb: form.does ?? verb,
    object: [target?.text ?? branch ?? source, call.value(form.on)?.text].filter(Boolean).join(" on "),
    details: details?.length ? details : undefined,
    repository: isBare ? literal(`${owner}/${name.text}`) : name?.text ? name : undefined,
    branch,
    source,
    workflow: form.isWorkflow ? knownText(target) : undefined,
    files: call.values(form.files).map(({ text }) => text),
    uploads: call.value(form.uploads)?.text,
    withoutPush: form.withoutPush,
    ...form.pullRequest && pullRequestOf(target, form.pullRequest),
  };
}

/** The owner and name in any spelling of a repository, in lower case. A GitLab owner may have several parts. */
export function slugOf(repository: string): string {
  return repository.trim()
    .replace(/^([\w+.-]+:\/\/[^/]*|[^/]*:)/, "")
    .replace(/^\/+|(\.git)?\/*$/g, "")
    .toLowerCase();
}
