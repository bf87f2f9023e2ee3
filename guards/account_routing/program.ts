import { CLIENTS } from "../../core/clients/mod.ts";
import { requestsFolder } from "../../core/config/places.ts";
import { isThere } from "../../core/config/roots.ts";
import { entriesIn } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { tryRead } from "../../core/lib/real_paths.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { loadRoutingConfig, namedServers, type RoutingConfig, SETUP_HINT } from "./config.ts";
import { routingControls } from "./controls.ts";
import { routingHandler } from "./handler.ts";
import { configChecks } from "./inspect.ts";
import { WORKSPACES_FILE } from "./lib/file.ts";
import { workspacesSchema } from "./published_schema.ts";
import { rootChecks } from "./root_checks.ts";

function configOf(host: Host): RoutingConfig | undefined {
  const file = loadRoutingConfig(host);
  return file.state === "loaded" ? file.value : undefined;
}

function rootsAsWritten(host: Host): string[] {
  return configOf(host)?.workspaces.map(({ key }) => resolve(expandHome(key, host.home))) ?? [];
}

/** Any tool but the clients' own for commands and files. */
const NOT_BUILT_IN = `^(?!(${
  [...new Set(CLIENTS.flatMap(({ builtinTools: { shell, edit, read } }) => [...shell, ...edit, ...read]))]
    .join("|")
})$)`;

function boundServers(host: Host): string[] {
  const config = configOf(host);
  return [...new Set(config ? namedServers(config, false) : [])];
}

function subscriptions(host: Host): Subscription[] {
  // Which calls are of a tool that the owner has added is for the guard to say.
  const names = configOf(host)?.gatedTools.length ? [NOT_BUILT_IN] : [];
  // Clients rewrite the punctuation in a server's name.
  const writers = boundServers(host).map((name) => `^(mcp_+)?${name.replace(/[^a-z\d]/gi, ".")}[-_]`);
  return [{ event: "pre_tool", concerns: { kinds: ["send"], names, writers }, timeoutSeconds: 15 }];
}

/** The owner's tools and servers stay gated while the config cannot be read. An absent folder has not moved. */
function notes(host: Host): Record<string, readonly string[]> {
  const { gatedTools: tools = [], workspaces = [] } = configOf(host) ?? {};
  const absent = workspaces.map(({ key }) => key).filter((key) =>
    !isThere(resolve(expandHome(key, host.home)))
  );
  const all = { tools, servers: boundServers(host), absent };
  return Object.fromEntries(Object.entries(all).filter(([, { length }]) => length > 0));
}

/** The config's own checks report a root that cannot be read. */
const foldersIn = (root: string): string[] =>
  (tryRead(() => entriesIn(root)) ?? []).flatMap(({ name, isDirectory }) =>
    isDirectory ? `${root}/${name}` : []
  );

export const accountRoutingGuard: Program = {
  name: "account-routing-guard",
  summary: "Blocks mail, invitations and sharing that would go out from the wrong account.",
  aliases: ["accounts", "routing"],
  status: {
    part: "accounts",
    items: (host) =>
      (configOf(host)?.workspaces ?? []).map((workspace) => (
        { name: workspace.root, ..."rules" in workspace && { account: workspace.rules.account } }
      )),
  },
  projectFolders: (host) =>
    configOf(host)?.workspaces.flatMap(({ root }) => [root, ...foldersIn(root)]) ?? [],
  entry: "guards/account_routing/main.ts",
  onFailure: "block",
  asks: true,
  canPause: true,
  rules: ["account"],
  causes: {
    wrong_account: "not shown to act as the workspace's account",
    other_workspace: "it goes from one workspace to another's domain",
    lost_workspace: "a workspace's folder is mistyped or has moved",
  },
  config: {
    ...WORKSPACES_FILE,
    schemaName: "workspaces",
    schema: workspacesSchema,
    example: { workspaces: { "~/clients/acme": { account: "dana@acme.example" } } },
    setupHint: SETUP_HINT,
    inspect: (host) => [
      ...configChecks(loadRoutingConfig(host)),
      ...rootsAsWritten(host).flatMap((root, _, roots) => rootChecks(root, roots)),
    ],
  },
  subscriptions,
  judges: ["send", "tool"],
  needsSurroundings: true,
  notes,
  isConfigured(host) {
    const file = loadRoutingConfig(host);
    return file.state === "broken" || (file.state === "loaded" && file.value.workspaces.length > 0);
  },
  grants: (host) => ({ read: [requestsFolder(host)], write: [requestsFolder(host)] }),
  linkedPaths: rootsAsWritten,
  controls: (host) => routingControls(loadRoutingConfig(host)),
  handler: () => routingHandler,
};
