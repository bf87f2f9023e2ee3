import { NETWORK } from "../../core/acts/network/mod.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { AFTER_FLAG } from "../../core/clients/entry_flags.ts";
import { clientFiles } from "../../core/clients/lib/places.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type Host, locate, type UserEnv } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Concerns, Control, Program, Subscription } from "../../core/program/declaration.ts";
import { NOT_RUN } from "../../core/program/handler.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { screening } from "../command/program.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { hasMeshProvider, providerVariables, socketGrants } from "../lib/grants.ts";
import { wrappedServers } from "../tools/wrapped.ts";
import { HOOK_DEADLINE_SECONDS, screeningHandler } from "./handler.ts";

/** Longer than the hook's own deadline, since a client's time-out lets the result through. */
const timeoutSeconds = HOOK_DEADLINE_SECONDS + 10;

/** A command that names a network program, or a shell script, which may run one. */
const NETWORK_COMMANDS: Concerns = {
  kinds: ["fetch"],
  readsIf: `(^|[^\\w.-])(${
    NETWORK.programs.join("|")
  })(?![\\w:/.-])|\\b(ba|z)?sh\\b|(^|[;&|(\\n]) *[\\w.~$/-]*/`,
};

const configPath = (host: UserEnv): string => locate(SCREENING_FILE, host);
const savedResults = (host: UserEnv): string[] => clientFiles(CLIENTS, "savedResults", host);

function subscriptions(host: Host, client: Client): Subscription[] {
  const file = loadScreeningConfig(host);
  const all = file.state === "loaded" ? file.value.tools : [];
  const rules = all.filter(({ callSite }) => callSite !== "skip");
  const isShellRuled = all.some(({ match }) => client.builtinTools.shell.some((tool) => match.test(tool)));
  const wrapped = wrappedServers(host).filter((server) => server.client === client.name);
  const args = [...new Set(wrapped.map(({ name }) => `--except=${name}`))];
  const namesAt = (isSend: boolean): string[] =>
    rules.filter(({ callSite }) => (callSite === "send") === isSend).map(({ match }) => match.source);
  // Behind the dispatcher, `self-guard` keeps the agent from the door.
  const concerns: Concerns = {
    kinds: ["send", "fetch", "upload"],
    skipsLookups: !isShellRuled,
    names: namesAt(true),
    writers: ["^mcp__"],
  };
  const before: Subscription = { event: "pre_tool", concerns, args, timeoutSeconds };
  const fetching = CLIENTS.flatMap(({ builtinTools }) => builtinTools.fetch);
  const ownTools = client.withholdsOnlyMcp
    ? []
    : [`(^|\\.)(${[...new Set(fetching)].join("|")})$`, ...namesAt(false)];
  const after: Subscription = {
    event: "post_tool",
    concerns: { names: ["^mcp__", ...ownTools], ...!client.withholdsOnlyMcp && NETWORK_COMMANDS },
    args: [AFTER_FLAG, ...args],
    timeoutSeconds,
    outputOnFailure: client.answers.withhold?.(NOT_RUN, {}).stdout,
  };
  return client.answers.withhold ? [before, after] : [before];
}

function controls(host: Host): Control[] {
  // Behind the dispatcher, these go to `self-guard`.
  if (host.isInstalled) return [];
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
  status: {
    part: "screening",
    items(host) {
      const file = loadScreeningConfig(host);
      if (file.state !== "loaded" || !file.value.provider) return [];
      return [{ name: file.value.provider, ...file.value.onHold === "flag" && { on_hold: "flag" as const } }];
    },
  },
  entry: "screening/hook/main.ts",
  variant: { entry: "screening/hook/with_mesh.ts", isNeeded: hasMeshProvider },
  remembers: providerVariables,
  hasSelfChecks: false,
  places: CLIENTS.filter(({ files }) => files.savedResults).map(({ home }) => home),
  subscriptions,
  isOnline: true,
  causes: {
    unscreened: "it could not be screened",
  },
  grants: (host) => mergeGrants(socketGrants(host), { read: savedResults(host) }),
  linkedPaths: (host) => [configPath(host), dirname(configPath(host)), ...savedResults(host)],
  handler: screeningHandler,
  controls,
};
