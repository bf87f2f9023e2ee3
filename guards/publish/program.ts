import { attendanceVariables } from "../../core/clients/asking.ts";
import { LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { clientFiles } from "../../core/clients/lib/places.ts";
import { CLIENTS, SHELL_VARIABLES } from "../../core/clients/mod.ts";
import { CONFIG_VARIABLES } from "../../core/git/reader/run_git.ts";
import { gitReader } from "../../core/program/git_reader.ts";
import { exists } from "../../core/lib/files.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Control, Program, Subscription } from "../../core/program/declaration.ts";
import { doorLinks } from "../../core/protection/door.ts";
import { RULE } from "./approval/attempt.ts";
import { TOKEN_VARIABLES } from "./approval/pass.ts";
import { sitesSchema } from "./config/published_schema.ts";
import { loadPublishConfig, SETUP_HINT } from "./config/read.ts";
import { publishHandler } from "./handler.ts";
import { FORGES } from "../../core/acts/forge/commands.ts";
import { configChecks } from "./doctor/config_checks.ts";
import { PUBLISHING } from "./lib/concerns.ts";
import { GIT_VARIABLES } from "./lib/git_variables.ts";
import { knownSitesFile } from "./lib/known_sites.ts";
import { ledgerPaths, SITES_FILE, STATE_DIR } from "./config/places.ts";
import { pushedRepositories } from "./lib/repositories.ts";
import { livePush, sitesIn } from "./lib/sites.ts";
import { unsandboxedFacts } from "./library.ts";

const sitePaths = (host: Host): string[] => sitesIn(loadPublishConfig(host)).map(({ path }) => path);
const linkedPaths = (
  host: Host,
): string[] => [locate(SITES_FILE, host), locate(STATE_DIR, host), ...sitePaths(host)];

/** None of these can be approved, so running them never spends an approval. */
function controls(host: Host): Control[] {
  const sites = sitesIn(loadPublishConfig(host));
  const site = sites.find(({ path, deploysOnPush }) => deploysOnPush && exists(path));
  if (site === undefined) return [];
  const control = (expect: Control["expect"], name: string, command: string, cwd = site.path): Control => (
    { name, expect, tool: "shell", input: { command }, cwd }
  );
  return [
    control("block", "commit and push", `git commit -m x && git ${livePush(site)}`),
    control(
      "block",
      "unchecked push from elsewhere",
      `git -C ${shellWord(site.path)} ${livePush(site)} --no-verify`,
      "/",
    ),
    // Behind the dispatcher, `self-guard` protects the ledger.
    ...host.isInstalled
      ? []
      : [control("ask", "write to the ledger", `echo > ${shellWord(ledgerPaths(host).sharedApproval)}`)],
    control("allow", "git status", "git status"),
    control("allow", "mention of a push", 'git commit -m "git push"'),
    control("allow", "push outside a repository", "git push", "/dev"),
  ];
}

/** Where the owner's answer shows. Each costs a process, so only a client that will ask gets one. */
function answerEvents(
  host: Host,
  { name, answers, failedToolEvent, keepsNoticesPrivate }: Client,
): Subscription[] {
  const file = loadPublishConfig(host);
  if (file.state !== "loaded" || file.value.confirm === "chat" || host.unattendedClients?.includes(name)) {
    return [];
  }
  const listening = { args: [LISTEN_FLAG], onlyListens: true, timeoutSeconds: 60 };
  if (!answers.ask) {
    const byCode: Subscription[] = [{ ...listening, event: "prompt", canStop: true }, {
      ...listening,
      event: "stop",
    }];
    return keepsNoticesPrivate ? byCode : [];
  }
  const afterCall: Subscription = {
    ...listening,
    event: "post_tool",
  };
  return [afterCall, ...failedToolEvent ? [{ ...afterCall, eventName: failedToolEvent }] : []];
}

export const publishGuard: Program = {
  name: "publish-guard",
  summary: "Blocks a push, a deploy or a merge that would change a live site without a fresh approval.",
  aliases: ["publishing"],
  status: { part: "publishing", items: (host) => sitePaths(host).map((name) => ({ name })) },
  projectFolders: sitePaths,
  entry: "guards/publish/main.ts",
  onFailure: "block",
  judges: ["run", "push", "deploy", "pages", "worker", "forge", "approve", "unreadable"],
  workload: "site",
  canPause: true,
  config: {
    ...SITES_FILE,
    schemaName: "sites",
    schema: sitesSchema,
    example: { auto_deploy_repos: ["~/site"] },
    setupHint: SETUP_HINT,
    inspect: (host) => configChecks(unsandboxedFacts(host)),
  },
  places: [STATE_DIR],
  helpers: [gitReader],
  records: (host) => [...Object.values(ledgerPaths(host)), knownSitesFile(host)],
  protects: ({ isInstalled }) => !!isInstalled,
  subscriptions: (
    host,
    client,
  ) => [
    { event: "pre_tool", concerns: { kinds: [...PUBLISHING, "approve"] }, timeoutSeconds: 60 },
    ...answerEvents(host, client),
  ],
  isConfigured: (host) => loadPublishConfig(host).state !== "absent",
  grants(host) {
    const ledger = Object.values(ledgerPaths(host));
    return {
      read: [...ledger, knownSitesFile(host), ...sitePaths(host)],
      write: ledger,
      env: [
        ...CONFIG_VARIABLES,
        ...GIT_VARIABLES,
        ...FORGES.map(({ variable }) => variable),
        // The guard also asks for a code, in a client that has no dialog.
        ...attendanceVariables(CLIENTS),
      ],
    };
  },
  linkedPaths: (host) => [...linkedPaths(host), ...doorLinks(host)],
  notes: (host) => ({
    sites: sitePaths(host),
    commands: sitesIn(loadPublishConfig(host)).flatMap(({ publishCommands = [] }) => publishCommands),
  }),
  controls,
  asks: true,
  rules: [RULE],
  causes: {
    unapproved: "the publish has no valid approval",
    rapid_redeploy: "a quick second publish needs its own approval",
    unapprovable: "no approval can cover the publish as it is written",
    owner_only: "only the owner may publish in that way",
    unknown_target: "it may publish, and its repository cannot be told",
    dates: "a post's date breaks the date rules",
    stale_build: "the program must be rebuilt for this config",
    approve_command: "recorded with the approve command",
    seen_in_git: "git shows that a push that was asked about has landed",
    approval_spent: "it used its approval",
  },
  handler: () => publishHandler((host, work) => work(unsandboxedFacts(host))),
};

/** The clients in which only the transcript shows a yes. */
const RECORDING_ANSWERS = CLIENTS.filter(({ ignoresRewrite }) =>
  ignoresRewrite && !ignoresRewrite.pidVariable
);

/** The check inside git, which setup installs with the publish guard. */
export const pushGuard: Program = {
  name: "push-guard",
  summary:
    "Refuses, from git's pre-push hook, an agent's push to a live branch that publish-guard did not let through.",
  entry: "guards/publish/backstop/main.ts",
  onFailure: "block",
  isGitHook: true,
  causes: {
    unseen_push: "git was about to make a push that publish-guard had not let through",
  },
  config: publishGuard.config,
  places: [STATE_DIR, ...RECORDING_ANSWERS.map(({ home }) => home)],
  helpers: [gitReader],
  records: (host) => [...pushedRepositories(host).keys()].map((dir) => `${dir}/hooks/pre-push`),
  isConfigured: () => false,
  grants(host) {
    const { passes, lock } = ledgerPaths(host);
    return {
      read: [passes, lock, ...clientFiles(RECORDING_ANSWERS, "transcripts", host)],
      write: [passes, lock],
      env: [...CONFIG_VARIABLES, ...TOKEN_VARIABLES, ...SHELL_VARIABLES],
    };
  },
  linkedPaths,
  // This program may not look at a site, so it could not tell a folder named `[work]` from a wildcard.
  notes: (host) => ({ sites: sitePaths(host) }),
};
