/** From setup's options, and at a terminal from the owner's answers too, to what it is asked to do. */
import { linkInfo } from "../../core/lib/files.ts";
import { type Host, locate, type UserEnv } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { destinationGuard } from "../../guards/destinations/program.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { configuredPrograms } from "../lib/programs.ts";
import { guardedClients, presentClients } from "../settings/clients.ts";
import { askForActions, declineActions } from "./action_questions.ts";
import { configChanges, type ConfigOptions, siteFolder } from "./config_edits.ts";
import { askForDestinations, declineDestinations } from "./destination_questions.ts";
import { askForClients, askForEach, askForOptions } from "./first_questions.ts";
import { offerCatalog } from "./hook_edits.ts";
import { installedPrograms } from "./installed.ts";
import { clientsToWire, type SetupRequest } from "./plan.ts";
import { askAboutRouting, isAboutRouting } from "./routing_questions.ts";
import { askAboutScreening } from "./screening_questions.ts";
import { withProposals } from "./site_questions.ts";

export interface SetupOptions extends ConfigOptions {
  readonly client?: readonly string[];
  readonly "screen-mcp"?: readonly string[];
  readonly "no-wrap"?: boolean;
  readonly "dry-run"?: boolean;
  readonly yes?: boolean;
}

export interface Choices extends Pick<SetupRequest, "edits" | "clients" | "servers"> {
  /** Whether the owner was taken through the questions for a newcomer. */
  readonly isFirstRun: boolean;
}

/** The options that say how to install, and not what to guard. */
const HOW = ["client", "form", "compiler", "dry-run"];

/** Either answer leaves a config file. One that an installed guard has lost is a fault, which the plan names. */
const isUndecided = (guard: Program, host: UserEnv): boolean =>
  !linkInfo(locate(guard.config!, host)) && !installedPrograms(host).includes(guard);

/** Without a `dialogue` it asks nothing. */
export async function choicesFrom(given: SetupOptions, host: Host, dialogue?: Dialogue): Promise<Choices> {
  let [options, clients] = [given, clientsToWire(given.client ?? [], host)];
  const isFirstRun = dialogue !== undefined && configChanges(given, host, () => {}).length === 0 &&
    configuredPrograms(host).length === 0;
  if (isFirstRun) {
    dialogue.say("Gatehouse changes nothing until you have seen its plan. Enter takes the usual answer.\n");
  }
  const isPlain = Object.keys(given).every((name) => HOW.includes(name));
  if (dialogue && (isFirstRun || isPlain) && !given.client && guardedClients(host).length === 0) {
    clients = await (isFirstRun ? askForClients : askForEach)(presentClients(host), dialogue);
  }
  const offers = (guard: Program): boolean =>
    !!dialogue && (isFirstRun || (isPlain && isUndecided(guard, host)));
  if (offers(actionGuard)) options = { ...options, actions: await askForActions(dialogue!) };
  if (offers(destinationGuard)) options = { ...options, destinations: await askForDestinations(dialogue!) };
  if (isFirstRun) options = { ...options, ...await askForOptions(clients, host, dialogue) };
  if (dialogue && isAboutRouting(options)) options = askAboutRouting(options, clients, host, dialogue);

  let [edits, servers] = [configChanges(options, host), given["screen-mcp"] ?? []];
  // A newcomer who wants nothing is left with no file.
  if (!isFirstRun || edits.length > 0) {
    if (options.actions?.length === 0 && isUndecided(actionGuard, host)) edits.push(...declineActions(host));
    if (options.destinations === false && isUndecided(destinationGuard, host)) {
      edits.push(...declineDestinations(host));
    }
  }
  const proposes = dialogue && !given["dry-run"];
  if (proposes) {
    const folders = (options.site ?? []).map((value) => siteFolder(value, host));
    edits = await withProposals(edits, folders, host, dialogue);
  }
  edits.push(...await offerCatalog(options.hook ?? [], given.yes ?? false, host));
  if (options.provider !== undefined) {
    const choices = { edits, servers, clients: given["no-wrap"] ? [] : clients };
    ({ edits, servers } = await askAboutScreening(choices, host, proposes ? dialogue : undefined));
  }
  return { edits, clients, servers, isFirstRun };
}
