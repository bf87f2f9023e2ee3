import * as z from "../../core/deps/zod.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import type { CallSite, Direction } from "./message.ts";

export type Stance = "fail_closed" | "fail_open";

export interface ToolRule {
  readonly match: RegExp;
  readonly callSite: CallSite | "skip";
}

export interface ScreeningConfig {
  /** A URL, or `mesh:` and a handle. Undefined if nothing is screened. */
  readonly provider?: string;
  readonly dialect: string;
  /** The variable that authenticates, and the config key that names it. */
  readonly credential?: { readonly key: string; readonly variable: string };
  /** The checked document, from which a dialect reads its own keys. */
  readonly settings: JsonObject;
  readonly caFile?: string;
  readonly policy?: string;
  readonly directions: readonly Direction[];
  readonly onUnreachable: Stance;
  readonly onUnreadable: Stance;
  /** `flag` lets through what the provider would hold. */
  readonly onHold: "hold" | "flag";
  readonly screensSealed: boolean;
  readonly screensForPerson: boolean;
  readonly exempt: readonly string[];
  readonly timeoutMs: number;
  readonly windowChars?: number;
  readonly offering: string;
  readonly callers: readonly string[];
  readonly tools: readonly ToolRule[];
  readonly warnings: readonly string[];
}

export const isMesh = (provider: string | undefined): boolean => provider?.startsWith("mesh:") ?? false;
export const dialectName = ({ provider, dialect }: ScreeningConfig): string =>
  isMesh(provider) ? "mesh" : dialect;

/** The schema of an optional number. */
export function between(low: number, high: number): z.ZodMiniOptional<z.ZodMiniNumber> {
  const expected = `a number from ${low} to ${high}`;
  return z.optional(z.number(expected).check(z.gte(low, expected), z.lte(high, expected)));
}
