import * as z from "zod/mini";
import { validate } from "../core/config/validate.ts";
import { messageOf, Refusal } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import {
  actionFor,
  CALL_SITES,
  type Direction,
  type Message,
  type ReadPart,
  type Screening,
} from "./message.ts";
import type { Socket } from "./socket.ts";

const text = z.nullish(z.string());
const part = z.object({
  role: text,
  media_type: text,
  name: text,
  digest: text,
  text,
  bytes: z.optional(z.unknown()),
});
const schema = z.object({
  screening: z.optional(z.literal("v1")),
  call_site: z.optional(z.literal(CALL_SITES)),
  direction: z.optional(z.literal(["inbound", "outbound"])),
  subject: z.nullish(z.looseObject({ agent: text, envelope_id: text, room: text, audience: text })),
  counterparty: z.nullish(z.looseObject({ key: text, handle: text, sealed: z.nullish(z.boolean()) })),
  content: z.array(part),
});

function bytesOf(given: unknown): ReadPart["bytes"] {
  if (given === undefined || given instanceof Uint8Array) return given as ReadPart["bytes"];
  try {
    return Uint8Array.fromBase64(given as string);
  } catch {
    throw new Refusal("a part's bytes are not base64");
  }
}

/** Checks a request from a caller. A refusal never quotes it, since nothing in it has been screened. */
export function readRequest(request: unknown): Message {
  const { call_site: site, direction: given, subject, counterparty, content } = validate(
    schema,
    request,
    [],
    false,
  );
  const call_site = site ?? (given === "outbound" ? "send" : "delivery");
  const direction = call_site === "send" ? "outbound" : "inbound";
  if ((given ?? direction) !== direction) {
    throw new Refusal(`call_site ${call_site} is ${direction}, not ${given}`);
  }
  if (content.length === 0) throw new Refusal("content has no parts");
  return {
    screening: "v1",
    direction,
    call_site,
    subject: { ...subject, audience: subject?.audience ?? (call_site === "person" ? "person" : "agent") },
    counterparty: counterparty ?? undefined,
    content: content.map(({ role, media_type, name, digest, text, bytes }) => ({
      role: role ?? "message",
      media_type: media_type ?? (bytes === undefined ? "text/plain" : "application/octet-stream"),
      name: name ?? undefined,
      digest: digest ?? undefined,
      text: text ?? undefined,
      bytes: bytesOf(bytes),
    })),
  };
}

/** The answer for a request that could not be read or finished. The caller still has the content. */
export function unread(cause: string, direction: Direction = "inbound"): Screening {
  const reason = `Not screened, and not stored at the door: ${cause}.`;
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
    const isOutbound = isObject(request) &&
      (request.call_site === "send" || request.direction === "outbound");
    return unread(`the request cannot be used: ${messageOf(error)}`, isOutbound ? "outbound" : "inbound");
  }
}
