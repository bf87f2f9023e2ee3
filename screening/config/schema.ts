import * as z from "../../core/deps/zod.ts";
import { between } from "../model/config.ts";
import { CALL_SITES } from "../model/message.ts";
import { AUTHS, DIALECTS, SETTINGS } from "../providers/dialects.ts";

const text = z.optional(z.string());
const stance = z.optional(z.literal(["fail_closed", "fail_open"]));
const choice = z.optional(z.literal(["screen", "skip"]));

/** A client's hook must be able to outwait it. */
const MAX_TIMEOUT_MS = 60_000;

export const toolRuleSchema = z.object({ match: z.string(), call_site: z.literal([...CALL_SITES, "skip"]) });

export const configSchema = z.object({
  screening: z.optional(z.literal("v1")),
  provider: text,
  dialect: z.optional(z.literal(Object.keys(DIALECTS))),
  ...Object.fromEntries(AUTHS.map(({ key }) => [key, text])),
  credential: text,
  ca_file: text,
  policy: text,
  directions: z.optional(z.array(z.literal(["inbound", "outbound"]))),
  on_unreachable: stance,
  on_unreadable: stance,
  on_hold: z.optional(z.literal(["hold", "flag"])),
  sealed: choice,
  for_person: choice,
  exempt: z.optional(z.array(z.string())),
  timeout_ms: between(1, MAX_TIMEOUT_MS),
  window_chars: between(16, 4_000_000),
  ...Object.fromEntries(SETTINGS.map(({ key, schema }) => [key, z.optional(schema)])),
  offering: text,
  callers: z.optional(
    z.array(z.string().check(z.regex(/^U[A-Z2-7]{55}$/, "an agent's id, as `gatehouse notes id` prints it"))),
  ),
  tools: z.optional(z.array(toolRuleSchema)),
  paused: z.optional(z.unknown()),
});
