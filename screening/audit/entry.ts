import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { jsonIn } from "../model/encoding.ts";
import type { Source } from "../model/finding.ts";
import type { CallSite, Counterparty, Direction, Screening } from "../model/message.ts";
import { stateFolder } from "../model/places.ts";

/** What happened: a verdict, or a decision of the owner's. */
export interface Event {
  readonly direction?: Direction;
  readonly call_site?: CallSite;
  readonly envelope_id?: string | null;
  readonly digest?: string;
  readonly counterparty?: Counterparty | null;
  /** A decision has none, but the delivery of a released item is `exempt`. */
  readonly outcome?: Screening["outcome"];
  readonly action: Screening["action"] | "release" | "block" | "unblock";
  readonly reason?: string;
  readonly cause?: string | null;
  readonly provider?: Source | null;
  readonly detail?: unknown;
  /** The item at the door. */
  readonly id?: string | null;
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

export function auditPaths(host: Host): { dir: string; chain: string; head: string } {
  const dir = stateFolder("audit", host);
  return { dir, chain: `${dir}/audit.jsonl`, head: `${dir}/head` };
}

function numbered(text: string): JsonObject | undefined {
  const fields = fieldsOf(jsonIn(text));
  return Number.isSafeInteger(fields.seq) ? fields : undefined;
}

export const entryIn = (line: string): Entry | undefined => numbered(line) as Entry | undefined;

export function readHead(path: string): Head | undefined {
  const head = numbered(Deno.readTextFileSync(path));
  return typeof head?.hash === "string" ? head as unknown as Head : undefined;
}
