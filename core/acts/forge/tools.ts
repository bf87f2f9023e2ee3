/** The MCP tools that merge, commit or deploy. */
import type { ForgeRow } from "./row.ts";

const GITHUB = /github/i;
const PULL_REQUEST = { isCommit: true, targets: "pullNumber pull_number pr_number" };
const BRANCH = { isCommit: true, branch: "branch branch_name" };
const FILES = { ...BRANCH, files: "path files.path" };
const WORKFLOW = { isWorkflow: true, targets: "workflow_id", on: "ref" };
const REPOSITORY = "repository_full_name repo_full_name repo repository";

const VERCEL_DEPLOY = {
  unless: { "requestBody.target target": /^(?!prod)/i },
  targets: "requestBody.name name",
  owner: "requestBody.gitSource.owner requestBody.gitSource.org gitSource.owner gitSource.org",
  repository: "requestBody.gitSource.repo gitSource.repo",
};
const FROM_FOLDER = {
  ...VERCEL_DEPLOY,
  unless: [VERCEL_DEPLOY.unless, "files gitSource requestBody"],
  uploads: "=.",
};

export const FORGE_TOOLS: readonly ForgeRow[] = [{
  service: "GitHub",
  prefixes: "github",
  owner: "owner org",
  repository: REPOSITORY,
  forms: [
    { tools: "merge_pull_request update_pull_request_branch", ...PULL_REQUEST },
    { tools: "enable_auto_merge", server: GITHUB, ...PULL_REQUEST },
    // Other servers have tools of these names for local files and branches, and name no repository.
    { tools: "push_files create_or_update_file delete_file create_branch", when: REPOSITORY, ...FILES },
    {
      tools: "create_file update_file update_ref",
      server: GITHUB,
      ...FILES,
      targets: "branch branch_name ref",
      ref: "ref",
    },
    { tools: "run_workflow", when: REPOSITORY, ...WORKFLOW },
    { tools: "actions_run_trigger", when: { method: /^run_workflow$/ }, ...WORKFLOW },
    {
      tools: "actions_run_trigger rerun_workflow_run rerun_failed_jobs",
      unless: { method: /^(cancel|delete)_/ },
      targets: "run_id job_id",
    },
    { tools: "create_release", server: GITHUB, unless: { draft: /^true$/ }, targets: "tag_name tag" },
  ],
  matches: [
    ...[["mcp__hub__github_merge_pull_request"], ["mcp__github__enable_auto_merge"]] as const,
    ["mcp__hub__push_files", { owner: "dana", repo: "site", branch: "main" }],
    ["mcp__github__update_ref", { ref: "heads/main" }],
    ["mcp__hub__run_workflow", { repo: "dana/site", workflow_id: "deploy.yml" }],
    ["mcp__hub__actions_run_trigger", { method: "run_workflow" }],
    ["mcp__hub__rerun_failed_jobs", { run_id: 7 }],
    ["mcp__github__create_release", { tag_name: "v1" }],
  ],
  passes: [["mcp__files__delete_file", { path: "a.md" }], ["mcp__github__create_release", { draft: true }]],
}, {
  service: "Vercel",
  prefixes: "vercel",
  server: /vercel/i,
  forms: [
    { tools: "deploy_to_vercel", server: undefined, ...FROM_FOLDER },
    { tools: "deploy_to_vercel", server: undefined, ...VERCEL_DEPLOY },
    { tools: "create_deployment", ...FROM_FOLDER },
    { tools: "create_deployment", ...VERCEL_DEPLOY },
    {
      tools:
        `request_promote request_rollback assign_alias start_rolling_release approve_rolling_release_stage
        complete_rolling_release`,
      targets: "deploymentId id idOrName projectId",
    },
  ],
  matches: [
    ["mcp__host__deploy_to_vercel"],
    ["mcp__host__deploy_to_vercel", { files: [{ file: "index.html" }] }],
    ["mcp__vercel__create_deployment", { target: "production" }],
    ["mcp__vercel__create_deployment", { requestBody: '{"gitSource": {"org": "dana", "repo": "site"}}' }],
    ["mcp__vercel__request_promote"],
  ],
  passes: [["mcp__vercel__deploy_to_vercel", { target: "preview" }], ["mcp__kubernetes__create_deployment"]],
}, {
  service: "Netlify",
  prefixes: "netlify",
  unless: { "selectSchema.operation": /^(get|list)-/ },
  uploads: "selectSchema.params.deployDirectory deployDirectory =.",
  forms: [
    { tools: "netlify_deploy_services_updater netlify_deploy_services" },
    { tools: "deploy_site", server: /netlify/i },
  ],
  matches: [["mcp__host__netlify-deploy-services-updater"], ["mcp__netlify__deploy-site"]],
  passes: [["mcp__netlify__netlify-deploy-services", { selectSchema: { operation: "get-deploy" } }]],
}, {
  service: "Firebase",
  prefixes: "firebase",
  tools: "firebase_deploy",
  uploads: "=.",
  forms: [{ when: { only: /hosting/i } }, { unless: "only" }],
  matches: [["mcp__host__firebase_deploy", { only: ["functions", "hosting"] }], [
    "mcp__host__firebase_deploy",
  ]],
  passes: [["mcp__host__firebase_deploy", { only: "functions" }]],
}, {
  service: "Cloudflare",
  prefixes: "cloudflare",
  server: /cloudflare|(^|_)cf[-_]/i,
  tools: "execute",
  // The tool takes JavaScript, which passes if it spells out that it only reads, or which other paths it writes to.
  when: [
    { code: /\bmethod\b(?!["']?\s*:\s*["'`]GET["'`]\s*[,}])|["'`](POST|PUT|PATCH|DELETE)["'`]/i },
    { code: /\bpath\b(?!["']?\s*:\s*["'`]\/)|\b(pages|workers|builds)\b/ },
  ],
  matches: [["mcp__cloudflare__execute", { code: 'request({ method: "POST", path: "/pages/projects" })' }]],
  passes: [["mcp__cloudflare__execute", { code: 'request({ method: "GET", path: "/pages/projects" })' }]],
}];
