import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { MeshError } from "../mesh/envelope.ts";
import { DESCRIPTOR_TAG, isSigned } from "../mesh/signatures.ts";
import { base64url } from "../model/encoding.ts";

export const SUBJECTS = {
  write: "mesh.rooms.note",
  read: "mesh.rooms.notes",
  /** Our own. The operation is in the signed payload, so a request cannot be replayed as another. */
  manage: "gatehouse.rooms.manage",
};

/** A room's signed description. Whoever holds it can ask about the room, so it is a secret. */
export interface Descriptor extends JsonObject {
  readonly room_id: string;
  readonly creator: string;
  readonly sig: string;
}

async function isDescriptor(value: unknown): Promise<boolean> {
  return isObject(value) && value.rooms === "v1" && typeof value.room_id === "string" &&
    /^[\w-]{16,64}$/.test(value.room_id) &&
    await isSigned(value, DESCRIPTOR_TAG, "creator");
}

export const tokenOf = (descriptor: Descriptor): string => base64url(JSON.stringify(descriptor));

/** From the object or its token. Undefined unless it is one, and its creator signed it. */
export async function descriptorIn(given: unknown): Promise<Descriptor | undefined> {
  try {
    const value = typeof given === "string"
      ? JSON.parse(new TextDecoder().decode(Uint8Array.fromBase64(given.trim(), { alphabet: "base64url" })))
      : given;
    return await isDescriptor(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function digestIn(given: unknown): string {
  const digest = typeof given === "string" ? given.trim().toLowerCase() : "";
  if (!/^sha256:[\da-f]{64}$/.test(digest)) {
    throw new MeshError("INVALID_ENVELOPE", "A digest is sha256: and 64 hex digits.");
  }
  return digest;
}
