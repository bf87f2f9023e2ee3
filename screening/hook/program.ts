import type { Client } from "../../core/clients/lib/client.ts";
import { clientFiles } from "../../core/clients/lib/places.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { SCREENING_FILE, screeningState } from "../../core/config/places.ts";
import { type Host, isBeside, locate } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Control, Program, Subscription } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { screening } from "../command/program.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { hasMeshProvider, providerVariables, socketGrants } from "../lib/grants.ts";
import { wrappedServers } from "../tools/wrapped.ts";
import { HOOK_DEADLINE_SECONDS, screeningHandler } from "./handler.ts";
import { matcherOf } from "./matchers.ts";

/** Longer than the hook's own deadline, since a client's time-out lets the result through. */
const timeoutSeconds = HOOK_DEADLINE_SECONDS + 10;
const NOT_RUN =
  "Gatehouse withheld this result, because screening-hook failed to run. Ask the owner to run gatehouse doctor.";

const configPath = (host: Host): string => locate(SCREENING_FILE, host);
const savedResults = (host: Host): string[] => clientFiles(CLIENTS, "savedResults", host);

/** The programs that protect all of Gatehouse see every command and edit anyway, and keep those from the door too. */
const leavesDoor = (host: Host): boolean => isBeside("self-guard", host);

function subscriptions(host: Host, client: Client): Subscription[] {
  const file = loadScreeningConfig(host);
  const rules = file.state === "loaded" ? file.value.tools.filter(({ callSite }) => callSite !== "skip") : [];
  const wrapped = wrappedServers(host).filter((server) => server.client === client.name);
  const args = [...new Set(wrapped.map(({ name }) => `--except=${name}`))];
  const sends = rules.filter(({ callSite }) => callSite === "send");
  const matcher = matcherOf(client, leavesDoor(host) ? ["read"] : ["shell", "edit", "read"], sends, wrapped);
  const before: Subscription = { event: "pre_tool", matcher, args, timeoutSeconds };
  const results = client.withholdsOnlyMcp ? [] : rules.filter(({ callSite }) => callSite !== "send");
  const after: Subscription = {
    event: "post_tool",
    matcher: matcherOf(client, ["fetch"], results, wrapped),
    args: ["--after", ...args],
    timeoutSeconds,
    outputOnFailure: client.answers.withhold?.(NOT_RUN, {}).stdout,
  };
  return client.answers.withhold ? [before, after] : [before];
}

function controls(host: Host): Control[] {
  if (leavesDoor(host)) {
    const read = (expect: Control["expect"], name: string, path: string): Control => (
      { name, expect, tool: { server: "files", name: "read_file" }, input: { path }, cwd: "/" }
    );
    return [
      read("block", "reading held mail", `${screeningState(host)}/door/held/0.json`),
      read("allow", "reading the config", configPath(host)),
    ];
  }
  type ShellCall = Omit<Control, "name" | "expect">;
  const shell = (command: string): ShellCall => ({ tool: "shell", input: { command }, cwd: "/" });
  return [
    { name: "release by the agent", expect: "block", ...shell("screening-door release 0") },
    { name: "edit of the config", expect: "ask", ...shell(`echo > ${shellWord(configPath(host))}`) },
    { name: "the inbox", expect: "allow", ...shell("gatehouse screening inbox") },
  ];
}

export const screeningHook: Program = {
  ...screening,
  name: "screening-hook",
  summary: "Screens an agent's tool results before its model reads them, and its sends before they run.",
  entry: "screening/hook/main.ts",
  variant: { entry: "screening/hook/with_mesh.ts", isNeeded: hasMeshProvider },
  remembers: providerVariables,
  hasSelfChecks: false,
  places: CLIENTS.filter(({ files }) => files.savedResults).map(({ home }) => home),
  subscriptions,
  grants: (host) => mergeGrants(socketGrants(host), { read: savedResults(host) }),
  linkedPaths: (host) => [configPath(host), dirname(configPath(host)), ...savedResults(host)],
  handler: screeningHandler,
  controls,
};
