/** The MCP tools that merge, commit or deploy. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { fieldsOf, type JsonObject, stringsIn, textOf } from "../../lib/json.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Operation } from "../lib/act.ts";
import { commit, deploy, merge, runWorkflow, writeRef } from "./operation.ts";

/** Undefined if these arguments put nothing live. */
type Tool = (input: JsonObject) => Operation | undefined;

interface Service {
  readonly name: string;
  /** A regex for part of the name that an owner may have given its server. */
  readonly server: string;
  /** Tools that count on a server of any name. */
  readonly tools: Readonly<Record<string, Tool>>;
  /** Tools whose names are common, and count only on a server that is named after the service. */
  readonly commonTools?: Readonly<Record<string, Tool>>;
}

/** The first of these arguments that is text or a number. */
function first(input: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => typeof input[key] === "number" ? String(input[key]) : textOf(input[key])).find(
    Boolean,
  );
}

/** Some clients send a nested object as JSON text. */
function objectIn(value: unknown): JsonObject {
  try {
    return fieldsOf(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return {};
  }
}

function repositoryIn(input: JsonObject): Word | undefined {
  const [owner, name] = [first(input, "owner", "org"), first(input, "repo", "repository")];
  const full = first(input, "repository_full_name", "repo_full_name") ??
    (owner && name && !name.includes("/") ? `${owner}/${name}` : name);
  return full === undefined ? undefined : literal(full);
}

const pullNumber = (input: JsonObject): string | undefined =>
  first(input, "pullNumber", "pull_number", "pr_number");
const branchIn = (input: JsonObject): string | undefined => first(input, "branch", "branch_name");

const mergeTool: Tool = (input) => merge(pullNumber(input));
const workflowTool: Tool = (input) => runWorkflow(first(input, "workflow_id"), first(input, "ref"));
const rerunTool: Tool = (input) => deploy("rerun", first(input, "run_id", "job_id"));

const fileTool: Tool = (input) => {
  const entries = [input, ...Array.isArray(input.files) ? input.files.map(fieldsOf) : []];
  return { ...commit("commit to", branchIn(input)), files: stringsIn(entries.map(({ path }) => path)) };
};

/** Other servers have tools of these names for local files and branches, and name no repository. */
const ifHosted = (tool: Tool): Tool => (input) => repositoryIn(input) && tool(input);

const github: Service = {
  name: "GitHub",
  server: "[Gg]it[Hh]ub|GITHUB",
  tools: {
    merge_pull_request: mergeTool,
    update_pull_request_branch: (input) => commit("update pull request", undefined, pullNumber(input)),
    push_files: ifHosted(fileTool),
    create_or_update_file: ifHosted(fileTool),
    delete_file: ifHosted(fileTool),
    create_branch: ifHosted((input) => commit("create branch", branchIn(input))),
    run_workflow: ifHosted(workflowTool),
    rerun_workflow_run: rerunTool,
    rerun_failed_jobs: rerunTool,
    actions_run_trigger(input) {
      if (/^(cancel|delete)_/.test(first(input, "method") ?? "")) return undefined;
      return (input.method === "run_workflow" ? workflowTool : rerunTool)(input);
    },
  },
  commonTools: {
    enable_auto_merge: mergeTool,
    create_file: fileTool,
    update_file: fileTool,
    update_ref: (input) => branchIn(input) ? commit("write", branchIn(input)) : writeRef(first(input, "ref")),
    create_release: (input) =>
      input.draft === true ? undefined : deploy("publish release", first(input, "tag_name", "tag")),
  },
};

const vercelDeploy: Tool = (input) => {
  const { target, name, files, gitSource } = { ...input, ...objectIn(input.requestBody) };
  if (textOf(target) && !/^prod/i.test(textOf(target)!)) return undefined;
  const isFromFolder = files === undefined && gitSource === undefined && input.requestBody === undefined;
  const repository = repositoryIn(fieldsOf(gitSource));
  return { ...deploy("deploy", textOf(name)), repository, uploads: isFromFolder ? "." : undefined };
};

const moveTraffic: Tool = (input) =>
  deploy("move traffic to", first(input, "deploymentId", "id", "idOrName", "projectId"));

const vercel: Service = {
  name: "Vercel",
  server: "[Vv]ercel|VERCEL",
  tools: { deploy_to_vercel: vercelDeploy },
  commonTools: {
    create_deployment: vercelDeploy,
    request_promote: moveTraffic,
    request_rollback: moveTraffic,
    assign_alias: moveTraffic,
    start_rolling_release: moveTraffic,
    approve_rolling_release_stage: moveTraffic,
    complete_rolling_release: moveTraffic,
  },
};

const netlifyDeploy: Tool = (input) => ({
  ...deploy("deploy"),
  uploads: first(input, "deployDirectory") ?? ".",
});

const netlifyServices: Tool = (input) => {
  const { operation, params } = objectIn(input.selectSchema);
  return /^(get|list)-/.test(textOf(operation) ?? "") ? undefined : netlifyDeploy(objectIn(params));
};

const netlify: Service = {
  name: "Netlify",
  server: "[Nn]etlify|NETLIFY",
  tools: { netlify_deploy_services_updater: netlifyServices, netlify_deploy_services: netlifyServices },
  commonTools: { deploy_site: netlifyDeploy },
};

const firebase: Service = {
  name: "Firebase",
  server: "[Ff]irebase|FIREBASE",
  tools: {
    firebase_deploy({ only }) {
      const products = stringsIn(only).join().trim();
      return products && !/hosting/i.test(products) ? undefined : { ...deploy("deploy"), uploads: "." };
    },
  },
};

const cloudflare: Service = {
  name: "Cloudflare",
  server: "[Cc]loud[Ff]lare|CLOUDFLARE|(^|_)cf[-_]",
  tools: {},
  commonTools: {
    /** It takes JavaScript, which passes if it spells out that it only reads, or which other paths it writes to. */
    execute(input) {
      const code = first(input, "code") ?? "";
      const mayWrite = /\bmethod\b(?!["']?\s*:\s*["'`]GET["'`]\s*[,}])|["'`](POST|PUT|PATCH|DELETE)["'`]/i
        .test(code);
      const hasOpenPath = /\bpath\b(?!["']?\s*:\s*["'`]\/)/.test(code);
      const isOfSite = hasOpenPath || /\b(pages|workers|builds)\b/.test(code);
      return mayWrite && isOfSite ? deploy("write to Pages or Workers") : undefined;
    },
  },
};

const SERVICES = [github, vercel, netlify, firebase, cloudflare];

const anyOf = (tools: Service["tools"]): string => `(${Object.keys(tools).join("|")})`;

/** For a client's matcher. A gateway may put the service's name in front of a tool's. */
export const MCP_TOOLS = {
  mcp: SERVICES.filter(({ tools }) => Object.keys(tools).length > 0)
    .map(({ name, tools }) => `(${name.toLowerCase()}_)?${anyOf(tools)}`),
  onServers: SERVICES.flatMap(({ server, commonTools }) =>
    commonTools ? [{ server, names: Object.keys(commonTools) }] : []
  ),
};

function toolOf(call: ToolCall, service: Service): [name: string, Tool] | undefined {
  const names = call.readings.map(({ name }) => name.replace(/[-.]/g, "_").replace(/^_+/, ""));
  const servers = [call.tool, ...call.readings.map(({ server }) => `_${server}_`)];
  const isOwnServer = servers.some((server) => new RegExp(service.server).test(server));
  return Object.entries({ ...service.tools, ...isOwnServer && service.commonTools })
    .find(([name]) => names.includes(name) || names.includes(`${service.name.toLowerCase()}_${name}`));
}

/** What a call would do, and to which service. An approval covers the tool with these very arguments. */
export function readMcpCall(call: ToolCall): { operation: Operation; service: string } | undefined {
  const input = objectIn(call.input);
  for (const service of SERVICES) {
    const [name, tool] = toolOf(call, service) ?? [];
    const found = tool?.(input);
    if (!found) continue;
    const repository = service === github ? repositoryIn(input) : found.repository;
    return { operation: { ...found, verb: name!, repository, details: input }, service: service.name };
  }
}
