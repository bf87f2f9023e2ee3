/** What the programs that protect Gatehouse are told at the build, since their sandbox could not find it out. */
import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { CONFIG_FILES, RECORD_FOLDERS } from "../../core/config/own_places.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { programsAndConfigs } from "../../core/protection/places.ts";
import { screening } from "../../screening/command/program.ts";
import { bothSpellings } from "../build/plan.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { wrappedIn } from "../mcp/server_lists.ts";
import { inEveryProfile } from "../settings/record.ts";

/** The files that make a client run our programs. */
function settingsOf(client: Client, host: Host): string[] {
  const { settings: { path, switchFile }, mcp: { servers } } = client;
  const hasWrapped = unlessRefused(() => wrappedIn(client, host))?.length;
  return [path(host), switchFile?.path(host) ?? [], hasWrapped && servers ? servers.path(host) : []].flat();
}

/** The host with Gatehouse's own files, for an install that guards these clients in every profile. */
export function withOwnFiles(host: Host, clients: readonly Client[]): Host {
  const hosts = inEveryProfile(installDir(host), host);
  const paths = hosts.flatMap((
    host,
  ) => [...programsAndConfigs(host), ...PROGRAMS.flatMap((program) => program.records?.(host) ?? [])]);
  const settings = hosts.flatMap((host) =>
    clients.flatMap((client) =>
      settingsOf(client, host).flatMap((file) =>
        bothSpellings([file]).map((path) => [path, { client: client.name, file }] as const)
      )
    )
  );
  const variables = [...CONFIG_FILES, ...RECORD_FOLDERS, ...CLIENTS.map(({ home }) => home)]
    .filter(({ variable }) => variable && host.env(variable))
    .map((place) => [place.variable, locate({ ...place, variableNamesFolder: false }, host)]);
  // A link that setup is about to remove will lead nowhere.
  const staying = paths.filter((path) => host.drafts?.get(path) !== null);
  const ownFiles = {
    paths: [...new Set([...paths, ...bothSpellings(staying)])].sort(),
    settings: Object.fromEntries(settings.sort(([a], [b]) => a < b ? -1 : 1)),
    variables: Object.fromEntries(variables),
    ...screening.isConfigured(host) && { screening: dirname(locate(SCREENING_FILE, host)) },
  };
  return { ...host, ownFiles };
}
