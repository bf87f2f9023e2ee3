import { exists } from "../../core/files.ts";
import { directGit } from "../../core/git/direct.ts";
import { gitReader } from "../../core/git/program.ts";
import { type Host, locate } from "../../core/host.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { shellWord } from "../../core/quote.ts";
import { loadPublishConfig, sitesIn } from "./config.ts";
import type { Facts } from "./facts.ts";
import { configChecks, SETUP_HINT } from "./inspect.ts";
import { judgePublish } from "./judge.ts";
import { readOnly } from "./ledger/ledger.ts";
import { machineFacts } from "./machine_facts.ts";
import { GIT_VARIABLES, ledgerPaths, SITES_FILE, STATE_DIR } from "./places.ts";
import { sitesSchema } from "./published_schema.ts";

const sitePaths = (host: Host): string[] => sitesIn(loadPublishConfig(host)).map(({ path }) => path);

/** The facts for a caller outside the sandbox, which runs git itself and spends nothing. */
export function onlookerFacts(host: Host): Facts {
  const git = directGit(host);
  const facts = machineFacts(host, () => Promise.resolve(git));
  return { ...facts, ledger: async () => readOnly(await facts.ledger()) };
}

/** None of these can be approved, so running them never spends an approval. */
function controls(host: Host): Control[] {
  const site = sitesIn(loadPublishConfig(host)).find(({ path, deploysOnPush }) =>
    deploysOnPush && exists(path)
  );
  if (site === undefined) return [];
  const control = (
    expect: Control["expect"],
    name: string,
    command: string,
    cwd: string = site.path,
  ): Control => (
    { name, expect, tool: "shell", input: { command }, cwd }
  );
  return [
    control("block", "commit and push", "git commit -m x && git push"),
    control("block", "forced push from elsewhere", `git -C ${shellWord(site.path)} push --force`, "/"),
    control("block", "write to the ledger", `echo > ${shellWord(ledgerPaths(host).sharedApproval)}`),
    control("allow", "git status", "git status"),
    control("allow", "mention of a push", 'git commit -m "git push"'),
    control("allow", "push outside a repository", "git push", "/dev"),
  ];
}

export const publishGuard: Program = {
  name: "publish-guard",
  summary: "Blocks a push or a Pages deploy that would change a live site without a fresh approval.",
  entry: "guards/publish/main.ts",
  onFailure: "block",
  config: {
    ...SITES_FILE,
    schemaName: "sites",
    schema: sitesSchema,
    example: { auto_deploy_repos: ["~/site"] },
    setupHint: SETUP_HINT,
    inspect: (host) => configChecks(onlookerFacts(host)),
  },
  places: [STATE_DIR],
  helpers: [gitReader],
  subscriptions: [{ event: "pre_tool", tools: { builtin: ["shell", "edit"] }, timeoutSeconds: 60 }],
  isConfigured: (host) => loadPublishConfig(host).state !== "absent",
  grants(host) {
    const ledger = Object.values(ledgerPaths(host));
    return {
      read: [...ledger, ...sitePaths(host)],
      write: ledger,
      env: ["XDG_CONFIG_HOME", ...GIT_VARIABLES],
    };
  },
  linkedPaths: (host) => [locate(SITES_FILE, host), locate(STATE_DIR, host), ...sitePaths(host)],
  controls,
  explain: (call, host) => judgePublish(call, onlookerFacts(host)),
};
