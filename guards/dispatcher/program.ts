import { INHERITED_VARIABLES } from "../../core/acts/families.ts";
import { attendanceVariables } from "../../core/clients/asking.ts";
import { AFTER_FLAG, LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { CONFIG_FILES, RECORD_FOLDERS } from "../../core/config/own_places.ts";
import { requestsFolder, screeningState } from "../../core/config/places.ts";
import { CONFIG_VARIABLES } from "../../core/git/reader/run_git.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { NOT_RUN } from "../../core/program/handler.ts";
import { wideRead } from "../../core/program/wide_read.ts";
import { publishGuard } from "../publish/program.ts";
import { DEADLINE_SECONDS } from "./handler.ts";
import { contentFingerprint, listedIn } from "./config_content.ts";
import { textFingerprint } from "./fingerprint.ts";
import type { Route } from "./routes.ts";

/** A change to these would make some clients' owners trust the entries again, so no config has a part in them. */
function subscriptions(_: Host, { answers, failedToolEvent, keepsNoticesPrivate }: Client): Subscription[] {
  const timeoutSeconds = DEADLINE_SECONDS + 15;
  const outputOnFailure = answers.withhold?.(NOT_RUN, {}).stdout;
  const listening = { args: [LISTEN_FLAG], onlyListens: true, timeoutSeconds };
  const all: (Subscription | false | undefined)[] = [
    { event: "pre_tool", timeoutSeconds },
    answers.withhold && { event: "post_tool", args: [AFTER_FLAG], timeoutSeconds, outputOnFailure },
    // The owner's yes shows in a call that has run, even one that failed, or else in a code that they type.
    !!answers.ask && !!failedToolEvent && { ...listening, event: "post_tool", eventName: failedToolEvent },
    keepsNoticesPrivate && { ...listening, event: "prompt", canStop: true },
    keepsNoticesPrivate && { ...listening, event: "stop" },
  ];
  return all.filter((one) => !!one);
}

const atTools = (program: Program, host: Host, client: Client): Subscription[] =>
  program.subscriptions?.(host, client).filter(({ event, onlyListens }) =>
    (event === "pre_tool" || event === "post_tool") && !onlyListens
  ) ?? [];

/** Clients that share a subscription share its route, since every start parses them all. */
function routesOf(program: Program, host: Host): Route[] {
  const { name, onFailure, denies, isOnline, needsSurroundings, judges, config: file } = program;
  const config = file &&
    { standard: file.standard, variable: file.variable, variableNamesFolder: file.variableNamesFolder };
  const shared = {
    name,
    onFailure,
    denies,
    isOnline,
    needsSurroundings,
    judges,
    config,
    fingerprints: config && [textFingerprint(config, host), contentFingerprint(config, host)] as const,
  };
  const all = CLIENTS.flatMap((client) =>
    atTools(program, host, client).map((one) => ({ client, own: { ...one, outputOnFailure: undefined } }))
  );
  return [...Map.groupBy(all, ({ own }) => JSON.stringify(own)).values()].map((same) => (
    { ...shared, ...same[0].own, clients: same.map(({ client }) => client.name) }
  ));
}

/** All that the dispatcher would read from the publish guard's config, so that it need not while that is untouched. */
function sitesNoted(host: Host): Record<string, string[]> {
  const { folders, commands } = listedIn({ ...host, notes: publishGuard.notes!(host) });
  return { sites: folders, commands };
}

/** Whether the dispatcher starts a program, which then has no entries of its own beside it. */
export const isDispatched = (program: Program, host: Host): boolean =>
  !program.routes && CLIENTS.some((client) => atTools(program, host, client).length > 0);

/** `installed` gives the programs that setup installs beside it. */
export function dispatcherOf(installed: (host: Host) => readonly Program[]): Program {
  const guards = (host: Host): Program[] => installed(host).filter((program) => isDispatched(program, host));
  return {
    name: "dispatcher",
    summary: "Reads each tool call once, and starts the guards and hooks that it concerns.",
    entry: "guards/dispatcher/main.ts",
    onFailure: "block",
    workload: "reading",
    asks: true,
    protects: () => true,
    places: [...CONFIG_FILES, ...RECORD_FOLDERS],
    dispatches: guards,
    routes: (host) => guards(host).flatMap((program) => routesOf(program, host)),
    subscriptions,
    isConfigured: () => false,
    grants: (host) => ({
      read: guards(host).flatMap(({ config }) => config ? locate(config, host) : []),
      readAllBut: [...wideRead(host).readAllBut!, screeningState(host)],
      write: [requestsFolder(host)],
      env: [...CONFIG_VARIABLES, "JJ_CONFIG", ...INHERITED_VARIABLES, ...attendanceVariables(CLIENTS)],
    }),
    linkedPaths: (host) => guards(host).flatMap((program) => program.linkedPaths?.(host) ?? []),
    notes: (host) => guards(host).includes(publishGuard) ? sitesNoted(host) : {},
  };
}
