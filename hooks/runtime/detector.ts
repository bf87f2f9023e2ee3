import type { Act } from "../../core/acts/lib/act.ts";
import type { Client, Facility } from "../../core/clients/lib/client.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Host, Place } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import type { Concerns, Program, Subscription } from "../../core/program/declaration.ts";
import type { Grants } from "../../core/program/grants.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { HookKey } from "../config/keys.ts";
import type { Options } from "../config/schema.ts";

/** One event, and all that a detector may use to judge it. */
export interface Turn extends HookEvent {
  /** What the call would do, for a hook that `readsActs`. */
  readonly acts: readonly Act[];
  readonly client: Client;
  readonly host: Host;
  readonly options: Options;
  readonly now: Date;
  /** Where it may keep state. A dry run has no such place. */
  readonly stateFolder?: string;
  log(record: JsonObject): void;
  /** Tells doctor of something that was skipped. */
  report(problem: string): void;
  /** Tells the owner, once a session, what is wrong with the catalog. */
  reportCatalog(fault: string | undefined): void;
  /** The verdict when something is wrong with a finished reply. The hook's `mode` says who hears of it. */
  finding(text: string, ordersToAgent: string): Verdict;
}

export interface Health {
  readonly figures: Readonly<Record<string, string | number | boolean | readonly string[]>>;
  /** What keeps it from working as configured. */
  readonly faults?: readonly string[];
  readonly warnings?: readonly string[];
}

/** A hook: what it needs, and its decision. Its program, grants and doctor are derived from this. */
export interface Detector extends Pick<Program, "rules" | "causes"> {
  readonly key: HookKey;
  readonly summary: string;
  /** Whether it says nothing in ordinary work and needs nothing of the owner's, so that setup recommends it. */
  readonly isRecommended?: boolean;
  /** Whether it judges a reply's wording. Setup has it notify, since most such replies are fine. */
  readonly isAboutStyle?: boolean;
  subscriptions(client: Client): Subscription[];
  /** What a client must have, beside the events, for it to do anything there. */
  readonly needs?: Facility;
  /** The calls that matter under these options. */
  concerns?(options: Options, host: Host): Concerns;
  /** Its log's name in each client's folder. */
  readonly log?: string;
  /** Whether it denies calls. It then also denies one that is past a limit, and no wrong option stops it. */
  readonly denies?: boolean;
  /** Whether it judges a call by its acts. */
  readonly readsActs?: boolean;
  /** Whether it may put a call to the owner. */
  readonly asks?: boolean;
  /** Whether it also puts a change of Gatehouse's programs and configs to the owner. No pause lifts that. */
  readonly protects?: boolean;
  /** Where it keeps state, if not in the usual folder; false if it writes nothing. */
  readonly stateFolder?: false | ((host: Host) => string);
  readonly readsTranscripts?: boolean;
  readonly readsCatalog?: boolean;
  readonly places?: readonly Place[];
  readonly helpers?: readonly Program[];
  grants?(host: Host): Grants;
  health(host: Host, options: Options): Health | Promise<Health>;
  detect(turn: Turn): Verdict | undefined | Promise<Verdict | undefined>;
  /** For a payload that cannot be read, or an error. Without it, the hook stays silent. */
  onFailure?(cause: string, isBadPayload: boolean): Verdict | undefined;
}

export const TIMEOUT_SECONDS = 20;

export const atStop = (): Subscription[] => [{ event: "stop", timeoutSeconds: TIMEOUT_SECONDS }];

/** A hook's subscriptions, less those that can do nothing in this client. */
export function subscriptionsIn(client: Client, { subscriptions, needs }: Detector): Subscription[] {
  if (needs && client.lacks?.includes(needs)) return [];
  return subscriptions(client).filter(({ event }) => client.events[event]);
}

export const clientsOf = (detector: Detector): Client[] =>
  CLIENTS.filter((client) => subscriptionsIn(client, detector).length > 0);
