import { parseJsonc } from "../../core/config/jsonc.ts";
import { keyPath } from "../../core/config/key_path.ts";
import { type ConfigState, readConfig, required, type Requirement } from "../../core/config/read.ts";
import { meantBy, oddityOf } from "../../core/config/roots.ts";
import { unknownKeys, validate } from "../../core/config/validate.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { type Host, wasSetUp } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject, stringsIn, textOf } from "../../core/lib/json.ts";
import { ANCHORED, comparable, expandHome, followLinks, resolve } from "../../core/lib/paths.ts";
import { closest } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import { readConnectors } from "./connectors.ts";
import { accountIn } from "../../core/acts/lib/addresses.ts";
import { WORKSPACES_FILE } from "./lib/file.ts";
import type { Connector, WorkspaceRules } from "./lib/rules.ts";
import { connectorFor, listsServer } from "./lib/servers.ts";
import { topLevelSchema, workspaceSchema } from "./schema.ts";

/** A root folder with its rules, or with what is wrong with them. A fault blocks in that folder only. */
export type Workspace =
  & {
    readonly key: string;
    readonly root: string;
    /** The domains that it claims, as far as they can be made out, so that a fault in its rules blocks calls to them. */
    readonly domains: readonly string[];
    /** If the root looks like a pattern or the like: what to say of it, and the folders that it may have been meant for. */
    readonly oddity?: { readonly problem: string; readonly meant: RegExp };
  }
  & ({ readonly rules: WorkspaceRules } | { readonly problem: string });

/** A parsed `workspaces.json`. */
export interface RoutingConfig {
  /** Longest root first, so the first that holds a folder governs it. */
  readonly workspaces: readonly Workspace[];
  /** Who each MCP server or mail command acts as. */
  readonly connectors: readonly Connector[];
  /** The owner's additions to the gated tools. */
  readonly gatedTools: readonly string[];
  /** The owner's exceptions to them. */
  readonly exemptTools: readonly string[];
  /** Whether mail commands are gated. */
  readonly mailCommands: boolean;
  /** Keys that were ignored. */
  readonly warnings: readonly string[];
  /** The folder that `~` stands for. */
  readonly home: string;
  /** Symlinks to follow in roots and working directories: spelling to real path. */
  readonly links: Readonly<Record<string, string>>;
  /** The folders below which a name's case makes no difference. */
  readonly caseless?: readonly string[];
}

/** One spelling for every way to write a folder. */
export function canonicalFolder(
  path: string,
  machine: Pick<RoutingConfig, "home" | "links" | "caseless">,
): string {
  const links = Object.entries(machine.links).map((pair) => pair.map((one) => comparable(one, machine)));
  const written = comparable(resolve(expandHome(path, machine.home)), machine);
  return comparable(followLinks(written, Object.fromEntries(links)), machine);
}

type RulesOrProblem = { rules: WorkspaceRules } | { problem: string };

/** Without one of these a restriction is dropped, so even a distant likeness is a fault. */
const RESTRICTING_KEYS = ["account", "aliases", "servers", "domains"];
const placed = (where: string, keys: string[]): Record<string, string> =>
  Object.fromEntries(keys.map((key) => [key, where]));
const IN_WORKSPACE = placed("in a workspace", ["aliases", "servers", "domains"]);
const AT_TOP = placed("at the top level", ["connectors", "gated_tools", "mail_commands"]);

const DOMAIN_NAME = /(?<![\p{L}\p{M}\d_-])[\p{L}\p{M}\d_-]+(\.[\p{L}\p{M}\d_-]+)+/u;
const DOMAIN = new RegExp(`^\\s*(@|\\*?\\.)?${DOMAIN_NAME.source}\\s*$`, "u");

export const SETUP_HINT = "--workspace DIR=ACCOUNT";

const REQUIREMENT: Requirement<RoutingConfig> = {
  item: "workspace",
  isEmpty: ({ workspaces }) => workspaces.length === 0,
  add: SETUP_HINT,
  remove: "--remove-workspace DIR",
};

/** Each server under a workspace's `bound_servers` is a connector that is signed in as its account, there alone. */
function withBound(shared: readonly Connector[], names: readonly string[], account: string): Connector[] {
  const added = names.filter((name) => !connectorFor(shared, name));
  return [
    ...shared.map((one) => listsServer(names, one.name) ? { ...one, account: one.account ?? account } : one),
    ...added.map((name) => ({ name, account, accounts: new Map() })),
  ];
}

function readRules(
  key: string,
  entry: unknown,
  shared: readonly Connector[],
  warnings: string[],
): RulesOrProblem {
  const at = ["workspaces", key];
  for (const { meant, isSlip, message } of unknownKeys(fieldsOf(entry), workspaceSchema.shape, at, AT_TOP)) {
    if (isSlip || RESTRICTING_KEYS.includes(meant ?? "")) return { problem: message };
    warnings.push(message);
  }
  try {
    const { bound_servers: bound = [], ...rules } = validate(workspaceSchema, entry, at);
    const odd = rules.domains?.find((domain) => !DOMAIN.test(domain));
    if (odd !== undefined) {
      return {
        problem: `${keyPath([...at, "domains"])} must list domains such as acme.example, not ${quoted(odd)}`,
      };
    }
    if (!textOf(rules.account)) return { problem: `${keyPath([...at, "account"])} must be filled in` };
    return { rules: { ...rules, connectors: withBound(shared, bound, accountIn(rules.account)) } };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function domainsIn(entry: unknown): string[] {
  const lists = Object.entries(fieldsOf(entry)).filter(([key]) =>
    key.toLowerCase().startsWith("d") && closest(key, ["domains"])
  );
  return stringsIn(lists.map(([, list]) => list))
    .flatMap((text) => text.toLowerCase().match(new RegExp(DOMAIN_NAME, "gu")) ?? []);
}

function toolNames(key: string, names: readonly string[] = []): readonly string[] {
  const odd = names.find((name) => !/^(.+__)?[-_.]*[a-z\d][\w.-]*$/i.test(name) || name.endsWith("__"));
  if (odd === undefined) return names;
  throw new Refusal(`${key} must list whole names, each as TOOL or SERVER__TOOL, not ${quoted(odd)}`);
}

/** Warnings for unknown top-level keys; throws if one may hold workspaces that would go unguarded. */
function topLevelWarnings(document: JsonObject, isEmpty: boolean): string[] {
  const root = Object.keys(document).find((key) => ANCHORED.test(key) && isObject(document[key]));
  if (root !== undefined) throw new Refusal(`${keyPath([root])} must be inside "workspaces"`);
  return unknownKeys(document, topLevelSchema.shape, [], IN_WORKSPACE).map(
    ({ key, meant, isSlip, message }) => {
      if (isSlip || meant === "workspaces" || (isEmpty && typeof document[key] === "object")) {
        throw new Refusal(message);
      }
      return message;
    },
  );
}

/** Two spellings of one folder may not disagree, since neither is longer. */
function withConflict(workspace: Workspace, all: readonly Workspace[]): Workspace {
  const rulesOf = (other: Workspace): string =>
    JSON.stringify("rules" in other && { ...other.rules, label: "" });
  const other = all.find((one) => one.root === workspace.root && rulesOf(one) !== rulesOf(workspace));
  if (other === undefined || "problem" in workspace) return workspace;
  const { key, root, domains } = workspace;
  const problem = `workspaces ${quoted(key)} and ${quoted(other.key)} are the same folder; keep one`;
  return { key, root, domains, problem };
}

/**
 * Parses the text of a `workspaces.json`. Throws if no workspace in it can be trusted.
 *
 * @param text The file's content; comments and trailing commas are fine.
 * @param home The folder that `~` stands for.
 * @param links Symlinks to follow, as spelling to real path. The file system is never consulted.
 * @param caseless The folders below which a name's case makes no difference, as on a Mac.
 */
export function parseRoutingConfig(
  text: string,
  home: string,
  links: Readonly<Record<string, string>> = {},
  caseless: readonly string[] = [],
): RoutingConfig {
  const document = parseJsonc(text) as JsonObject;
  const top = validate(topLevelSchema, document);
  const entries = Object.entries(document.workspaces ?? {});
  const warnings = topLevelWarnings(document, entries.length === 0);
  const connectors = readConnectors(fieldsOf(document.connectors), warnings);
  const machine = { home, links, caseless };
  const workspaces = entries.map(([key, entry]): Workspace => {
    if (!ANCHORED.test(key)) {
      throw new Refusal(`${keyPath(["workspaces", key])} must be an absolute path, or start with ~/`);
    }
    const [root, problem] = [canonicalFolder(key, machine), oddityOf(key, ["workspaces", key], home)];
    const oddity = problem && { oddity: { problem, meant: meantBy(root, home) } };
    return {
      key,
      root,
      domains: domainsIn(entry),
      ...oddity,
      ...readRules(key, entry, connectors, warnings),
    };
  }).sort((a, b) => b.root.length - a.root.length);
  return {
    workspaces: workspaces.map((one) => withConflict(one, workspaces)),
    connectors,
    gatedTools: toolNames("gated_tools", top.gated_tools),
    exemptTools: toolNames("exempt_tools", top.exempt_tools),
    mailCommands: top.mail_commands ?? true,
    warnings,
    ...machine,
  };
}

/** The servers that the config says something of. Without the exempt ones, those that it takes for mail. */
export function namedServers(
  { connectors, workspaces }: Pick<RoutingConfig, "connectors" | "workspaces">,
  withExempt: boolean = true,
): string[] {
  const rules = workspaces.flatMap((workspace) => "rules" in workspace ? workspace.rules : []);
  return [
    ...[...connectors, ...rules.flatMap(({ connectors }) => connectors)].map(({ name }) => name),
    ...rules.flatMap(({ servers = [] }) => servers),
    ...rules.flatMap(({ exempt_servers = [] }) => withExempt ? exempt_servers : []),
  ];
}

export function loadRoutingConfig(host: Host): ConfigState<RoutingConfig> {
  const { home, links, caseless } = host;
  const file = readConfig(WORKSPACES_FILE, host, (text) => parseRoutingConfig(text, home, links, caseless));
  return wasSetUp("account-routing-guard", host) ? required(file, REQUIREMENT, host) : file;
}
