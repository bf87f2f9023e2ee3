import type { Client } from "../../core/clients/lib/client.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import type { Host, Place } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import type { Grants } from "../../core/program/grants.ts";
import type { HookKey, Options } from "../config/schema.ts";
import type { Memory } from "./memory.ts";

/** What a detector wants done. */
export type Action =
  /** Something is wrong with a finished reply; the hook's `mode` says who hears of it. */
  | { readonly finding: string }
  | { readonly notice: string }
  | { readonly context: string }
  | { readonly denial: string }
  /** The hook could not do its job, and exits 1. */
  | { readonly failure: string };

/** One event, and all that a detector may use to judge it. */
export interface Turn extends HookEvent {
  readonly client: Client;
  readonly host: Host;
  readonly options: Options;
  readonly now: Date;
  /** This session's state. */
  readonly memory: Memory;
  log(record: JsonObject): void;
  /** Tells doctor of something that was skipped. */
  report(problem: string): void;
}

export interface Health {
  readonly figures: Readonly<Record<string, string | number | boolean | readonly string[]>>;
  /** What keeps it from working as configured. */
  readonly faults?: readonly string[];
  readonly warnings?: readonly string[];
}

/** A hook: what it needs, and its decision. Its program, grants and doctor are derived from this. */
export interface Detector {
  readonly key: HookKey;
  readonly summary: string;
  subscriptions(client: Client): Subscription[];
  /** Its log's name in each client's folder, and a variable that moves Codex's. */
  readonly log?: { readonly name: string; readonly codexVariable?: string };
  /** Where it keeps state, if not in the usual folder; false if it writes nothing. */
  readonly stateFolder?: false | ((host: Host) => string);
  readonly readsTranscripts?: boolean;
  readonly readsCatalog?: boolean;
  readonly places?: readonly Place[];
  readonly helpers?: readonly Program[];
  grants?(host: Host): Grants;
  health(host: Host, options: Options): Health | Promise<Health>;
  detect(turn: Turn): Action | undefined | Promise<Action | undefined>;
  /** For a payload that cannot be read, or an error. Without it, the hook stays silent. */
  onFailure?(cause: string, isBadPayload: boolean): Action | undefined;
}

export const TIMEOUT_SECONDS = 20;

export const atStop = (): Subscription[] => [{ event: "stop", timeoutSeconds: TIMEOUT_SECONDS }];
