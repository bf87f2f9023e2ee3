import { SITES_FILE } from "../../../core/config/places.ts";
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { keyPath } from "../../../core/config/key_path.ts";
import { type ConfigState, readConfig } from "../../../core/config/read.ts";
import { unknownKeys, validate } from "../../../core/config/validate.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { ANCHORED, expandHome, followLinks, resolve } from "../../../core/lib/paths.ts";
import type { ContentRules } from "../content/snapshot.ts";
import { configSchema, siteSchema } from "./schema.ts";

export interface Site {
  /** Absolute, but with its symlinks as the owner wrote them. */
  readonly path: string;
  /** False if it is only described under `sites`, which serves a site that is only deployed by a tool. */
  readonly deploysOnPush: boolean;
  readonly label?: string;
  readonly principal?: string;
  readonly rules: ContentRules;
}

export interface PublishConfig {
  readonly sites: readonly Site[];
  readonly principal: string;
  readonly confirm: "chat" | "principal";
  readonly gatesWorkers: boolean;
  readonly warnings: readonly string[];
}

export function parsePublishConfig(text: string, { home, links }: Host): PublishConfig {
  const document = parseJsonc(text) as JsonObject;
  const strays = isObject(document) ? unknownKeys(document, configSchema.shape) : [];
  const slip = strays.find(({ meant }) => meant === "auto_deploy_repos" && !(meant in document));
  if (slip) throw new Refusal(slip.message);
  const config = validate(configSchema, document);
  if (config.auto_deploy_repos.length === 0) {
    throw new Refusal("auto_deploy_repos must list at least one repository");
  }

  const folder = (path: string, at: PropertyKey[]): string => {
    if (!ANCHORED.test(path)) throw new Refusal(`${keyPath(at)} must be an absolute path, or start with ~/`);
    return resolve(expandHome(path, home));
  };
  const pushed = config.auto_deploy_repos.map((path, index) => folder(path, ["auto_deploy_repos", index]));
  const same = (a: string, b: string): boolean => followLinks(a, links) === followLinks(b, links);
  const described = Object.entries(config.sites ?? {}).map(([key, site]): Site => {
    const at = ["sites", key];
    const outside = site.content_roots?.findIndex((root) => /^[/~]|(^|\/)\.\.(\/|$)/.test(root)) ?? -1;
    const rootKey = keyPath([...at, "content_roots", outside]);
    if (outside >= 0) throw new Refusal(`${rootKey} must be a folder inside the repository`);
    strays.push(...unknownKeys((document.sites as Record<string, JsonObject>)[key], siteSchema.shape, at));
    const path = folder(key, at);
    return {
      path,
      deploysOnPush: pushed.some((other) => same(other, path)),
      label: textOf(site.label),
      principal: textOf(site.principal_name),
      rules: { layout: site.content_layout, roots: site.content_roots },
    };
  });
  const plain = pushed.filter((path) => !described.some((site) => site.path === path));
  return {
    // A described site comes first, so that it wins over another spelling of the same repository.
    sites: [...described, ...[...new Set(plain)].map((path) => ({ path, deploysOnPush: true, rules: {} }))],
    principal: textOf(config.principal_name) ?? "the principal",
    confirm: config.confirm ?? "chat",
    gatesWorkers: config.gate_workers ?? false,
    warnings: strays.map(({ message }) => message),
  };
}

export function loadPublishConfig(host: Host): ConfigState<PublishConfig> {
  return readConfig(SITES_FILE, host, (text) => parsePublishConfig(text, host));
}
