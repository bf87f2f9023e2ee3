import * as z from "zod/mini";
import { CALL_SITES } from "../model/message.ts";

const text = z.optional(z.string());
const stance = z.optional(z.literal(["fail_closed", "fail_open"]));
const choice = z.optional(z.literal(["screen", "skip"]));
const between = (low: number, high: number): z.ZodMiniOptional<z.ZodMiniNumber> => {
  const expected = `a number from ${low} to ${high}`;
  return z.optional(z.number(expected).check(z.gte(low, expected), z.lte(high, expected)));
};

export const DIALECTS = ["native", "model-armor", "lakera", "tei"] as const;
/** A client's hook must be able to outwait it. */
export const MAX_TIMEOUT_MS = 60_000;

export const classifierSchema = z.object({ label: text, flag_at: between(0, 1), hold_at: between(0, 1) });

export const configSchema = z.object({
  screening: z.optional(z.literal("v1")),
  provider: text,
  dialect: z.optional(z.literal(DIALECTS)),
  credential_env: text,
  credential: text,
  service_account_env: text,
  ca_file: text,
  policy: text,
  directions: z.optional(z.array(z.literal(["inbound", "outbound"]))),
  on_unreachable: stance,
  on_unreadable: stance,
  sealed: choice,
  for_person: choice,
  exempt: z.optional(z.array(z.string())),
  timeout_ms: between(1, MAX_TIMEOUT_MS),
  window_chars: between(16, 4_000_000),
  classifier: z.optional(classifierSchema),
  offering: text,
  callers: z.optional(
    z.array(z.string().check(z.regex(/^U[A-Z2-7]{55}$/, "an agent's id, as `gatehouse notes id` prints it"))),
  ),
  tools: z.optional(z.array(z.object({ match: z.string(), call_site: z.literal([...CALL_SITES, "skip"]) }))),
});
