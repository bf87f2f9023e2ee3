import { SITES_FILE } from "../../../core/config/places.ts";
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

const IN_SITE = Object.fromEntries(
  ["content_roots", "content_layout", "publish_commands", "live_branches"].map((
    key,
  ) => [key, 'in an entry of "sites"']),
);
const AT_TOP = {
  confirm: "at the top level",
  gate_workers: "at the top level",
  auto_deploy_repos: "at the top level",
};

function warningsFor(document: JsonObject): string[] {
  return refuseSlips([
    ...unknownKeys(document, configSchema.shape, [], IN_SITE),
    ...Object.entries(fieldsOf(document.sites)).flatMap(([key, site]) =>
      unknownKeys(fieldsOf(site), siteSchema.shape, ["sites", key], AT_TOP)
    ),
  ].map((stray) => ({ ...stray, isSlip: stray.isSlip || COMMANDS_KEY.test(stray.key) })));
}

/** `wasThere` answers for a program that may not look. */
function refuseOddRoot(
  written: string,
  path: string,
  at: readonly PropertyKey[],
  home: string,
  wasThere: boolean,
): void {
  const oddity = oddityOf(written, at, home);
  if (oddity && !(isThere(path) ?? wasThere)) throw new Refusal(oddity);
}

export function parsePublishConfig(text: string, { home, links, notes }: Host): PublishConfig {
  const document = parseJsonc(text);
  const warnings = warningsFor(fieldsOf(document));
  const config = validate(configSchema, document);
  if (config.auto_deploy_repos.length === 0) {
    throw new Refusal("auto_deploy_repos must list at least one repository");
  }

  const wasAtBuild = (site: string): boolean => !!notes?.sites?.includes(site);
  const folder = (path: string, at: PropertyKey[]): string => {
    if (!ANCHORED.test(path)) throw new Refusal(`${keyPath(at)} must be an absolute path, or start with ~/`);
    const resolved = resolve(expandHome(path, home));
    refuseOddRoot(path, resolved, at, home, wasAtBuild(resolved));
    return resolved;
  };
  const pushed = config.auto_deploy_repos.map((path, index) => folder(path, ["auto_deploy_repos", index]));
  const same = (a: string, b: string): boolean => followLinks(a, links) === followLinks(b, links);
  const described = Object.entries(config.sites ?? {}).map(([key, site]): Site => {
    const at = ["sites", key];
    const outside = site.content_roots?.findIndex((root) => /^[/~]|(^|\/)\.\.(\/|$)/.test(root)) ?? -1;
    const rootKey = keyPath([...at, "content_roots", outside]);
    if (outside >= 0) throw new Refusal(`${rootKey} must be a folder inside the repository`);
    if (site.live_branches?.length === 0) {
      throw new Refusal(`${keyPath([...at, "live_branches"])} must list at least one branch`);
    }
    const stray = site.live_branches?.findIndex((entry) => !isBranchList(entry)) ?? -1;
    if (stray >= 0) {
      const key = keyPath([...at, "live_branches", stray]);
      throw new Refusal(`${key} must be a branch's name, such as "main" or "release/*"`);
    }
    const odd = site.publish_commands?.findIndex((entry) => !isCommandStart(entry)) ?? -1;
    if (odd >= 0) {
      throw new Refusal(
        `${
          keyPath([...at, "publish_commands", odd])
        } must be the first words of one command, such as "rake ship"`,
      );
    }
    const path = folder(key, at);
    site.content_roots?.forEach((root, index) =>
      refuseOddRoot(root, resolve(path, root), [...at, "content_roots", index], home, wasAtBuild(path))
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
