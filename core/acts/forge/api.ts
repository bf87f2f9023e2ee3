/** The requests of `gh api` and `glab api` that merge, commit or deploy. Every other request passes. */
import { fieldsOf, isObject, type JsonObject, textOf } from "../../lib/json.ts";
import { literal, traceOf, unknown, type Word } from "../../shell/word.ts";
import { type Flags, knownText } from "./flags.ts";
import type { Operation } from "../lib/act.ts";
import { commit, deploy, merge, runWorkflow, writeRef } from "./operation.ts";

/** A field of the request, if its value is known. */
type Field = (name: string) => string | undefined;

/** A path below the repository's, and what a write to it does. `part` is the path's first group. */
type Route = readonly [path: RegExp, read: (part: string, field: Field) => Operation | undefined];

export interface Api {
  /** Splits an endpoint into the repository and the rest. */
  readonly repository: RegExp;
  readonly routes: readonly Route[];
  readonly mutations: RegExp;
}

const unlessDraft: Route[1] = (id, field) =>
  field("draft") === "true" ? undefined : deploy("publish release", field("tag_name") ?? id);

const writeFile: Route[1] = (path, field) => ({
  ...commit("write file", field("branch"), path),
  files: [path],
});

export const GITHUB_API: Api = {
  repository:
    /^(?:repos\/([^/]*[$`][^/]*(?=\/(?:pulls|merges?|contents|git|actions|releases|pages)\b)|[^/]+\/[^/]+)|repositories\/\d+)(?:\/(.*))?$/s,
  routes: [
    [/^pulls\/([^/]+)\/merge(-async)?$/, (number) => merge(number)],
    [/^pulls\/([^/]+)\/update-branch$/, (number) => commit("update pull request", undefined, number)],
    [/^merges$/, (_, field) => ({ ...commit("merge into", field("base")), source: field("head") })],
    [/^merge-upstream$/, (_, field) => commit("sync", field("branch"))],
    [/^contents\/(.+)$/s, writeFile],
    [/^git\/refs(?:\/(.+))?$/s, (ref, field) => writeRef(ref || field("ref"))],
    [/^branches\/(.+)\/rename$/s, (branch) => commit("rename branch", undefined, branch)],
    [/^actions\/workflows\/(.+)\/dispatches$/s, (workflow, field) => runWorkflow(workflow, field("ref"))],
    [/^(?:actions\/\w+|check-\w+)\/([^/]+)\/(rerun|rerequest)/, (id) => deploy("rerun", id)],
    [/^actions\/runs\/([^/]+)\/(approve|pending_deployments|deployment_)/, (id) => deploy("approve run", id)],
    [/^(dispatches|deployments|pages|pages\/builds|pages\/deployments)$/, (path) => deploy("write to", path)],
    [/^releases(?:\/(?!generate-notes)([^/]+))?$/, unlessDraft],
    [/^$/, (_, field) => field("default_branch") ? deploy("change the default branch") : undefined],
  ],
  mutations:
    /\b(mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|updatePullRequestBranch|mergeBranch|createCommitOnBranch|(create|update|delete)Refs?|createDeployment|approveDeployments|rerequestCheckSuite)(?=[\s,]*[(#])/g,
};

export const GITLAB_API: Api = {
  repository: /^projects\/(?:\d+|(:\w+(?:\/:\w+)*|[^/]+))(?:\/(.*))?$/s,
  routes: [
    [/^(?:merge_requests(?=.*\/merge$)|merge_trains\/merge_requests)\/([^/]+)/, (number) => merge(number)],
    [/^merge_requests\/([^/]+)\/rebase$/, (number) => commit("update pull request", undefined, number)],
    [/^repository\/files\/(.+)$/s, writeFile],
    [
      /^repository\/commits(\/[^/]+\/(cherry_pick|revert))?$/,
      (_, field) => commit("commit to", field("branch")),
    ],
    [/^repository\/branches(?:\/([^/]+))?$/, (branch, field) => commit("write", branch || field("branch"))],
    [/^repository\/tags$/, (_, field) => writeRef(`tags/${field("tag_name") ?? ""}`)],
    [/^(?:trigger\/)?pipeline$/, (_, field) => deploy("run a pipeline on", field("ref"))],
    [/^((?:pipelines|jobs|pipeline_schedules)\/[^/]+)\/(retry|play)$/, (path) => deploy("run", path)],
    [/^(deployments(?:\/[^/]+\/approval)?)$/, (path) => deploy("write to", path)],
    [/^releases$/, (_, field) => deploy("publish release", field("tag_name"))],
    [/^$/, (_, field) => field("default_branch") ? deploy("change the default branch") : undefined],
  ],
  mutations:
    /\b(mergeRequestAccept|commitCreate|createBranch|tagCreate|pipeline(Create|Retry|SchedulePlay)|job(Play|Retry)|releaseCreate)(?=[\s,]*[(#])/g,
};

/** The text of a file that a command names, where `-` is its standard input. */
export type ReadFile = (path: Word) => Word;

function decoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`x=${escapes}`).get("x")!);
}

function jsonIn(body: Word): JsonObject | undefined {
  try {
    return body.known ? fieldsOf(JSON.parse(body.text)) : undefined;
  } catch {
    return undefined;
  }
}

/** Nested fields are named by their last key, which is all that the tables look at. */
function flattened(value: JsonObject): [string, Word][] {
  return Object.entries(value).flatMap(([key, inner]) =>
    isObject(inner) ? flattened(inner) : [[key, literal(textOf(inner) ?? JSON.stringify(inner))]]
  );
}

interface Request {
  readonly fields: readonly (readonly [name: string, value: Word])[];
  /** A body that cannot be read, and so may set any field. */
  readonly unread?: Word;
}

function requestOf(flags: Flags, query: string, read: ReadFile): Request {
  const split = (field: Word): [string, Word] => {
    const [name] = field.text.split("=", 1);
    return [name, { ...field, text: field.text.slice(name.length + 1) }];
  };
  const typed = flags.values("-F --field --form").map(split).map(([name, value]): [string, Word] => [
    name,
    value.text.startsWith("@") ? read({ ...value, text: value.text.slice(1) }) : value,
  ]);
  const inQuery = [...new URLSearchParams(query)].map(([name, text]): [string, Word] => [
    name,
    /[$`]/.test(text) ? unknown(text) : literal(text),
  ]);
  const input = flags.value("--input");
  const body = input && read(input);
  const json = body && jsonIn(body);
  const fields = [
    ...inQuery,
    ...flags.values("-f --raw-field").map(split),
    ...typed,
    ...flattened(json ?? {}),
  ];
  return { fields, unread: json ? undefined : body };
}

/** A field that is given twice, or that the client fills in, shows nothing. */
function fieldIn({ fields, unread }: Request, name: string): string | undefined {
  const values = fields.filter(([key]) => key === name || key.endsWith(`[${name}]`));
  const text = values.length === 1 && !unread ? knownText(values[0][1]) : undefined;
  return text && !/^:|\{branch\}/.test(text) ? text : undefined;
}

function mutationIn(request: Request, api: Api): Operation | undefined {
  const query = request.fields.findLast(([name]) => name === "query")?.[1] ?? request.unread;
  if (query === undefined) return undefined;
  const text = query.known ? query.text : traceOf([query]);
  const names = /\bmutation\b/.test(text) ? [...text.matchAll(api.mutations)].map(([name]) => name) : [];
  if (names.length === 0) {
    const isShown = query.known || /^\s*(query\b|mutation\b|\{)/.test(query.text);
    return isShown ? undefined : deploy("send a GraphQL request that could not be read");
  }
  /** The one value of an argument, written in the query or given as a variable. Most mutations have only ids. */
  const argument = (name: string): string | undefined => {
    const uses = [
      ...text.matchAll(new RegExp(`(?<![$\\w])${name}\\s*:\\s*(?:"([^"\\\\]*)"|\\$(\\w+))`, "g")),
    ];
    if (!query.known || names.length > 1 || uses.length > 1) return undefined;
    return uses[0]?.[1] ?? fieldIn(request, uses[0]?.[2] ?? name);
  };
  const repository = argument("repositoryNameWithOwner") ?? argument("projectPath");
  const branch = repository && (argument("branchName") ?? argument("branch"))?.replace(/^refs\/heads\//, "");
  const isDeploy = names.some((name) => /deploy|pipeline|job|release|check/i.test(name));
  return {
    kind: isDeploy ? "deploy" : "commit",
    verb: "send mutation",
    object: names.join(" "),
    repository: repository ? literal(repository) : undefined,
    branch,
  };
}

function writeTo(path: string, isKnown: boolean, request: Request, api: Api): Operation | undefined {
  const mayVary = (text: string): boolean => !isKnown && /[$`]/.test(text);
  const match = api.repository.exec(path);
  if (!match) return mayVary(path[0] ?? "") ? deploy("write to", path) : undefined;
  const [, named = "", rest = ""] = match;
  const route = api.routes.find(([pattern]) => pattern.test(rest));
  const unlisted = mayVary(rest[0] ?? "") ? deploy("write to", rest) : undefined;
  const operation = route
    ? route[1](decoded(route[0].exec(rest)![1] ?? ""), (name) => fieldIn(request, name))
    : unlisted;
  if (operation === undefined) return undefined;
  // The client fills these in from the folder. A name with no owner is matched by itself.
  const name = named.replace(/^(\{owner\}|:owner)\//, "");
  const isHere = name === "" || /(^|\/)(\{\w+\}|:\w+)(\/|$)/.test(name);
  const isOpen = mayVary(rest) || /\{branch\}|:branch/.test(rest);
  return {
    ...operation,
    ...isOpen && { branch: undefined, workflow: undefined },
    repository: isHere ? undefined : { text: decoded(name), known: !mayVary(name) },
  };
}

export const API_OPTIONS =
  "-X --method -f --raw-field -F --field --form -H --header -p --preview -q --jq -t --template --input --hostname --cache --output";

export function apiOperation(api: Api, endpoint: Word, flags: Flags, read: ReadFile): Operation | undefined {
  const [address, query = ""] = endpoint.text.split(/\?(.*)/s);
  const path = address.replace(/^(https?:\/\/[^/]+)?\/*(api\/(v\d+\/)?)?|\/+$/g, "");
  const hasBody = flags.has("-f --raw-field -F --field --form --input");
  const method = flags.value("-X --method")?.text.toUpperCase() ?? (hasBody ? "POST" : "GET");
  if (["GET", "HEAD", "OPTIONS"].includes(method)) return undefined;
  const request = requestOf(flags, query, read);
  const operation = path === "graphql"
    ? mutationIn(request, api)
    : writeTo(path, endpoint.known, request, api);
  const fields = request.fields.map(([name, { text }]) => [name, text]);
  return operation && { ...operation, details: [method, path, fields, request.unread?.text] };
}
