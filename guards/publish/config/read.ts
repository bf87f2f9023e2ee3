import { parseJsonc } from "../../../core/config/jsonc.ts";
import { keyPath } from "../../../core/config/key_path.ts";
import { type ConfigState, readConfig, required, type Requirement } from "../../../core/config/read.ts";
import { isThere, oddityOf } from "../../../core/config/roots.ts";
import { refuseSlips, unknownKeys, validate } from "../../../core/config/validate.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { type Host, wasSetUp } from "../../../core/lib/host.ts";
import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { ANCHORED, expandHome, followLinks, resolve } from "../../../core/lib/paths.ts";
import type { ContentRules } from "../content/snapshot.ts";
import { SITES_FILE } from "./places.ts";
import { branchesIn, COMMANDS_KEY, isBranchList, isCommandStart } from "./entries.ts";
import { configSchema, siteSchema } from "./schema.ts";

export interface Site {
  /** Absolute, but with its symlinks as the owner wrote them. */
  readonly path: string;
  /** False if it is only described under `sites`, which serves a site that is only deployed by a tool. */
  readonly deploysOnPush: boolean;
  readonly label?: string;
  readonly principal?: string;
  /** Without it, every branch is live. */
  readonly liveBranches?: readonly string[];
  /** The first words of the owner's own commands that put it live. */
  readonly publishCommands?: readonly string[];
  readonly rules: ContentRules;
}

export interface PublishConfig {
  readonly sites: readonly Site[];
  readonly principal: string;
  readonly confirm: "chat" | "principal";
  readonly gatesWorkers: boolean;
  readonly warnings: readonly string[];
}

export const SETUP_HINT = "--site DIR";

const REQUIREMENT: Requirement<PublishConfig> = {
  item: "site",
  isEmpty: ({ sites }) => sites.length === 0,
  add: SETUP_HINT,
  remove: "--remove-site DIR",
};

const placed = (where: string, keys: string[]): Record<string, string> =>
  Object.fromEntries(keys.map((key) => [key, where]));
const IN_SITE = placed('in an entry of "sites"', [
  "content_roots",
  "content_layout",
  "publish_commands",
  "live_branches",
]);
const AT_TOP = placed("at the top level", ["confirm", "gate_workers", "auto_deploy_repos"]);

/** What each entry of a site's lists must be. */
const LIST_RULES = [
  ["content_roots", (root: string) => !/^[/~]|(^|\/)\.\.(\/|$)/.test(root), "a folder inside the repository"],
  ["live_branches", isBranchList, `a branch's name, such as "main" or "release/*"`],
  ["publish_commands", isCommandStart, 'the first words of one command, such as "rake ship"'],
] as const;

function warningsFor(document: JsonObject): string[] {
  return refuseSlips([
    ...unknownKeys(document, configSchema.shape, [], IN_SITE),
    ...Object.entries(fieldsOf(document.sites)).flatMap(([key, site]) =>
      unknownKeys(fieldsOf(site), siteSchema.shape, ["sites", key], AT_TOP)
    ),
  ].map((stray) => ({ ...stray, isSlip: stray.isSlip || COMMANDS_KEY.test(stray.key) })));
}

export function parsePublishConfig(text: string, { home, links, notes }: Host): PublishConfig {
  const document = parseJsonc(text);
  const warnings = warningsFor(fieldsOf(document));
  const config = validate(configSchema, document);
  if (config.auto_deploy_repos.length === 0) {
    throw new Refusal("auto_deploy_repos must list at least one repository");
  }

  const refuseOddRoot = (written: string, path: string, at: PropertyKey[], site: string): void => {
    const oddity = oddityOf(written, at, home);
    // A program that may not look knows which sites were there at its build.
    if (oddity && !(isThere(path) ?? notes?.sites?.includes(site))) throw new Refusal(oddity);
  };
  const folder = (path: string, at: PropertyKey[]): string => {
    if (!ANCHORED.test(path)) throw new Refusal(`${keyPath(at)} must be an absolute path, or start with ~/`);
    const resolved = resolve(expandHome(path, home));
    refuseOddRoot(path, resolved, at, resolved);
    return resolved;
  };
  const pushed = config.auto_deploy_repos.map((path, index) => folder(path, ["auto_deploy_repos", index]));
  const same = (a: string, b: string): boolean => followLinks(a, links) === followLinks(b, links);
  const described = Object.entries(config.sites ?? {}).map(([key, site]): Site => {
    const at = ["sites", key];
    if (site.live_branches?.length === 0) {
      throw new Refusal(`${keyPath([...at, "live_branches"])} must list at least one branch`);
    }
    for (const [list, isValid, expected] of LIST_RULES) {
      const index = site[list]?.findIndex((entry) => !isValid(entry)) ?? -1;
      if (index >= 0) throw new Refusal(`${keyPath([...at, list, index])} must be ${expected}`);
    }
    const path = folder(key, at);
    site.content_roots?.forEach((root, index) =>
      refuseOddRoot(root, resolve(path, root), [...at, "content_roots", index], path)
    );
    return {
      path,
      deploysOnPush: pushed.some((other) => same(other, path)),
      label: textOf(site.label),
      principal: textOf(site.principal_name),
      liveBranches: site.live_branches?.flatMap(branchesIn),
      publishCommands: site.publish_commands,
      rules: {
        layout: site.content_layout,
        roots: site.content_roots,
        schedulesPosts: site.schedules_posts,
        hasPosts: site.has_posts,
      },
    };
  });
  const plain = pushed.filter((path) => !described.some((site) => site.path === path));
  return {
    // A described site comes first, so that it wins over another spelling of the same repository.
    sites: [...described, ...[...new Set(plain)].map((path) => ({ path, deploysOnPush: true, rules: {} }))],
    principal: textOf(config.principal_name) ?? "the principal",
    confirm: config.confirm ?? "principal",
    gatesWorkers: config.gate_workers ?? false,
    warnings,
  };
}

export function loadPublishConfig(host: Host): ConfigState<PublishConfig> {
  const file = readConfig(SITES_FILE, host, (text) => parsePublishConfig(text, host));
  return wasSetUp("publish-guard", host) ? required(file, REQUIREMENT, host) : file;
}
