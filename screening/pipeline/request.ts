import * as z from "../../core/deps/zod.ts";
import { validate } from "../../core/config/validate.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import {
  actionFor,
  CALL_SITES,
  type Direction,
  type Message,
  type Screening,
  type ScreeningRequest,
  withDefaults,
} from "../model/message.ts";
import type { Socket } from "./socket.ts";

const text = z.nullish(z.string());
const bytes = z.optional(z.unknown());
const part = z.object({ role: text, media_type: text, name: text, digest: text, text, bytes });
const schema = z.object({
  screening: z.optional(z.literal("v1")),
  call_site: z.optional(z.literal(CALL_SITES)),
  direction: z.optional(z.literal(["inbound", "outbound"])),
  subject: z.nullish(z.looseObject({ agent: text, envelope_id: text, room: text, audience: text })),
  counterparty: z.nullish(z.looseObject({ key: text, handle: text, sealed: z.nullish(z.boolean()) })),
  content: z.array(part),
});

/** Checks a request from a caller. A refusal never quotes it, since nothing in it has been screened. */
export function readRequest(request: unknown): Message {
  const checked = validate(schema, request, [], false);
  if (checked.content.length === 0) throw new Refusal("content has no parts");
  return withDefaults(checked as ScreeningRequest);
}

/** The answer for a request that could not be read or finished. The caller still has the content. */
export function unusableRequest(cause: string, direction: Direction = "inbound"): Screening {
  const reason = `Not screened, and not stored for review: ${cause}.`;
  return { outcome: "unscreened", action: actionFor(direction, false), reason, id: null, cause };
}

/** Never throws. */
export async function screenRequest(
  socket: Socket,
  request: unknown,
  how: "screen" | "check" = "screen",
): Promise<Screening> {
  try {
    return await socket[how](readRequest(request));
  } catch (error) {
    const { call_site, direction } = fieldsOf(request);
    const meant = call_site === "send" || direction === "outbound" ? "outbound" : "inbound";
    return unusableRequest(`the request cannot be used: ${messageOf(error)}`, meant);
  }
}
