import type { UserEnv } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject, tryParseJson } from "../../core/lib/json.ts";
import type { Source } from "../model/finding.ts";
import type { CallSite, Counterparty, Direction, Screening } from "../model/message.ts";
import { stateFolder } from "../model/places.ts";

/** What a prune removed. The first two say where the chain now starts. */
export interface Pruned {
  /** The number and the hash of the last entry that is gone. */
  readonly through: number;
  readonly hash: string;
  readonly before: string;
  readonly entries: number;
  readonly items: readonly string[];
}

/** What happened: a verdict, or a decision of the owner's. */
export interface Event {
  readonly direction?: Direction;
  readonly call_site?: CallSite;
  readonly envelope_id?: string | null;
  readonly digest?: string;
  readonly counterparty?: Counterparty | null;
  /** A decision has none, but the delivery of a released item is `exempt`. */
  readonly outcome?: Screening["outcome"];
  readonly action: Screening["action"] | "release" | "block" | "unblock" | "prune" | "damage";
  readonly reason?: string;
  readonly cause?: string | null;
  readonly provider?: Source | null;
  readonly detail?: unknown;
  /** The item at the door. */
  readonly id?: string | null;
  readonly pruned?: Pruned;
}

/** One line of the chain. */
export interface Entry extends Event {
  readonly version: 1;
  readonly seq: number;
  readonly at: string;
  /** The SHA-256 of the line before, without its line feed. */
  readonly prev: string;
}

/** The end of the chain as last written. The last line has no successor to vouch for it, so this does. */
export interface Head {
  readonly seq: number;
  readonly hash: string;
  /** The chain's length in bytes. */
  readonly size: number;
}

export const START: Head = { seq: 0, hash: "0".repeat(64), size: 0 };

export type AuditPaths = Readonly<Record<"dir" | "chain" | "head", string>>;

export function auditPaths(host: UserEnv): AuditPaths {
  const dir = stateFolder("audit", host);
  return { dir, chain: `${dir}/audit.jsonl`, head: `${dir}/head` };
}

function numbered(text: string): JsonObject | undefined {
  const fields = fieldsOf(tryParseJson(text));
  return Number.isSafeInteger(fields.seq) ? fields : undefined;
}

export const entryIn = (line: string): Entry | undefined => numbered(line) as Entry | undefined;

/** Undefined if it is not one that could have been written. */
export function headIn(text: string): Head | undefined {
  const { seq, hash, size } = (numbered(text) ?? {}) as Partial<Head>;
  if (seq === undefined || typeof hash !== "string" || typeof size !== "number") return undefined;
  const isPossible = seq === 0 ? hash === START.hash : seq > 0 && /^[\da-f]{64}$/.test(hash);
  return isPossible ? { seq, hash, size } : undefined;
}
