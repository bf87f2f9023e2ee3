/** What each part of Gatehouse guards, and the clients that really run it. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { Check } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { loadRoutingConfig } from "../../guards/account_routing/config.ts";
import { accountRoutingGuard } from "../../guards/account_routing/program.ts";
import { loadActions } from "../../guards/actions/config/load.ts";
import { summaryOf } from "../../guards/actions/inspect.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { loadDestinations } from "../../guards/destinations/config.ts";
import { destinationGuard } from "../../guards/destinations/program.ts";
import { loadPublishConfig } from "../../guards/publish/config/read.ts";
import { sitesIn } from "../../guards/publish/lib/sites.ts";
import { publishGuard } from "../../guards/publish/program.ts";
import { selfGuard } from "../../guards/self/program.ts";
import { HOOK_PROGRAMS } from "../../hooks/programs.ts";
import { loadScreeningConfig } from "../../screening/config/mod.ts";
import { screeningHook } from "../../screening/hook/program.ts";
import { checkFiles } from "../doctor/program.ts";
import { checkProjects, siteFolders, workspaceFolders } from "../doctor/project_settings.ts";
import { checkClient } from "../doctor/wiring.ts";
import { isDispatched } from "../../guards/dispatcher/program.ts";
import { installDir } from "../lib/machine.ts";
import { dispatcher, withEntriesOfTheirOwn } from "../lib/programs.ts";
import { guardedClients } from "../settings/clients.ts";

export interface Guarded {
  readonly part: "actions" | "destinations" | "accounts" | "publishing" | "screening" | "hooks" | "self";
  readonly programs: readonly string[];
  readonly clients: readonly string[];
  /** Groups and rules, a summary of destinations, workspaces, sites, the provider or hooks. */
  readonly items: readonly { readonly name: string; readonly account?: string; readonly on_hold?: "flag" }[];
}

interface Part {
  readonly part: Guarded["part"];
  readonly programs: readonly Program[];
  /** Where a project's own settings could turn it off. */
  folders?(host: Host): string[];
  items(host: Host, programs: readonly Program[]): Guarded["items"];
}

const PARTS: readonly Part[] = [
  {
    part: "actions",
    programs: [actionGuard],
    items(host) {
      const file = loadActions(host);
      return (file.state === "loaded" ? summaryOf(file.value) : []).map((name) => ({ name }));
    },
  },
  {
    part: "destinations",
    programs: [destinationGuard],
    items(host) {
      const file = loadDestinations(host);
      if (file.state !== "loaded") return [];
      return [{ name: `asks about strangers; ${file.value.known.length} listed as known` }];
    },
  },
  {
    part: "accounts",
    programs: [accountRoutingGuard],
    folders: workspaceFolders,
    items(host) {
      const file = loadRoutingConfig(host);
      return (file.state === "loaded" ? file.value.workspaces : []).map((workspace) => (
        { name: workspace.root, ..."rules" in workspace && { account: workspace.rules.account } }
      ));
    },
  },
  {
    part: "publishing",
    programs: [publishGuard],
    folders: siteFolders,
    items: (host) => sitesIn(loadPublishConfig(host)).map(({ path }) => ({ name: path })),
  },
  {
    part: "screening",
    programs: [screeningHook],
    items(host) {
      const file = loadScreeningConfig(host);
      if (file.state !== "loaded" || !file.value.provider) return [];
      return [{ name: file.value.provider, ...file.value.onHold === "flag" && { on_hold: "flag" as const } }];
    },
  },
  {
    part: "hooks",
    programs: HOOK_PROGRAMS,
    items: (host, programs) => programs.filter((one) => one.isConfigured(host)).map(({ name }) => ({ name })),
  },
  { part: "self", programs: [selfGuard], items: () => [] },
];

const isFault = ({ status, isCovered }: Check): boolean =>
  status === "fail" || (status === "todo" && !isCovered);

/** Whether its entries are in the client's settings, nothing there turns them off, and their programs are in place. */
async function runs(
  client: Client,
  programs: readonly Program[],
  folders: readonly string[],
  host: Host,
): Promise<boolean> {
  const { checks, wired } = await checkClient(client, programs, host, host.rebuild, "quick");
  const own = wired.filter(({ program }) => programs.includes(program));
  const behind = programs.filter((program) => !withEntriesOfTheirOwn(programs, host).includes(program))
    .map((program) => ({ program, path: `${installDir(host)}/${program.name}` }));
  const built = [...own, ...behind].map(({ program, path }) =>
    checkFiles(program, path, host, host.rebuild, "quick")
  );
  return own.length > 0 &&
    ![...checks, ...checkProjects(folders, client, wired, host), ...built].some(isFault);
}

export async function guardedParts(expected: readonly Program[], host: Host): Promise<Guarded[]> {
  const parts: Guarded[] = [];
  for (const { part, programs: all, items, folders } of PARTS) {
    const programs = all.filter((program) => expected.includes(program));
    if (programs.length === 0) continue;
    const clients: string[] = [];
    const isBehind = expected.includes(dispatcher) && programs.some((one) => isDispatched(one, host));
    for (const client of guardedClients(host)) {
      if (await runs(client, isBehind ? [...programs, dispatcher] : programs, folders?.(host) ?? [], host)) {
        clients.push(client.name);
      }
    }
    parts.push({ part, programs: programs.map(({ name }) => name), clients, items: items(host, programs) });
  }
  return parts;
}
