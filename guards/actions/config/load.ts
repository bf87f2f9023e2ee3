/** The files of rules on this machine. A mistake in one makes it stricter, never laxer. */
import { GROUP_NAMES } from "../../../core/acts/lib/groups.ts";
import { type ConfigSource, type ConfigState, readConfig, required } from "../../../core/config/read.ts";
import { type Host, locate, wasSetUp } from "../../../core/lib/host.ts";
import { isEmpty, type ListedRule, type Policy, type Stance } from "../lib/policy.ts";
import { PROJECT_FILE } from "../lib/project_files.ts";
import { salvage } from "../lib/salvage.ts";
import { ACTIONS_FILE } from "./file.ts";
import { parsePolicy } from "./parse.ts";

export const NAME = "action-guard";
export const SETUP_HINT = "--actions recommended";

const REQUIREMENT = { item: "group or rule", isEmpty, add: SETUP_HINT, remove: "--remove-actions all" };

export function loadActions(host: Host): ConfigState<Policy> {
  const origin = { path: locate(ACTIONS_FILE, host), home: host.home };
  const file = readConfig(ACTIONS_FILE, host, (text) => parsePolicy(text, origin));
  return wasSetUp(NAME, host) ? required(file, REQUIREMENT, host) : file;
}

export function textAt(path: string, host: ConfigSource): string {
  const file = readConfig({ standard: path }, host, (text) => text);
  return file.state === "loaded" ? file.value : "";
}

const allGroups = (stance: Stance): Policy["groups"] =>
  Object.fromEntries(GROUP_NAMES.map((group) => [group, stance]));

/** While the file is broken, all that it could have asked about is blocked. The build remembers its rules for that. */
export function ownersPolicy(host: Host): Policy | undefined {
  const file = loadActions(host);
  if (file.state !== "broken") return file.state === "loaded" ? file.value : undefined;
  const remembered = host.notes?.rules?.map((json): ListedRule => JSON.parse(json)) ?? [];
  const rules = [...remembered, ...salvage(textAt(file.path, host)).rules];
  return {
    path: file.path,
    groups: allGroups("block"),
    rules: rules.map((rule) => ({ ...rule, action: "block" })),
    mistake: file,
  };
}

/** Anyone may have written a project's file, so a mistake in it blocks only if the file speaks of blocking. */
export function projectPolicy(root: string, host: Host, draft?: string): Policy {
  const path = `${root}/${PROJECT_FILE}`;
  const machine = draft === undefined ? host : { ...host, drafts: new Map([[path, draft]]) };
  const file = readConfig(
    { standard: path },
    machine,
    (text) => parsePolicy(text, { path, root, home: host.home }),
  );
  if (file.state !== "broken") {
    return file.state === "loaded" ? file.value : { path, root, groups: {}, rules: [] };
  }
  const text = textAt(path, machine);
  const blocked = GROUP_NAMES.filter((group) => new RegExp(`${group}\\W+block`, "i").test(text));
  const groups = { ...allGroups("ask"), ...Object.fromEntries(blocked.map((group) => [group, "block"])) };
  return { path, root, groups, rules: salvage(text).rules, mistake: file };
}
