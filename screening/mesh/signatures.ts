/** Ed25519 over canonical JSON. Keys are nkeys; WebCrypto does the arithmetic, a hundred times faster than theirs. */
import { fromSeed, Prefix } from "@nats-io/nkeys";
import { Codec } from "@nats-io/nkeys/lib/codec.js";
import canonicalize from "canonicalize";
import type { JsonObject } from "../../core/lib/json.ts";

export const ENVELOPE_TAG = "agentmesh-envelope-v1\n";
export const DESCRIPTOR_TAG = "agentmesh-room-descriptor-v1\n";

const CACHED_KEYS = 1000;
const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
const base64url = (bytes: Uint8Array): string => bytes.toBase64({ alphabet: "base64url", omitPadding: true });

export const canonical = (value: unknown): string => canonicalize(value)!;

/** An agent that can sign. */
export interface Identity {
  readonly id: string;
  sign<T extends object>(tag: string, object: T): Promise<T & { sig: string }>;
}

export async function identityFrom(seed: string): Promise<Identity> {
  const id = fromSeed(encode(seed)).getPublicKey();
  const halves = {
    d: base64url(Codec.decodeSeed(encode(seed)).buf),
    x: base64url(Codec.decode(Prefix.User, encode(id))),
  };
  const key = await crypto.subtle.importKey(
    "jwk",
    { kty: "OKP", crv: "Ed25519", ...halves },
    "Ed25519",
    false,
    ["sign"],
  );
  return {
    id,
    sign: async (tag, object) => ({
      ...object,
      sig: base64url(
        new Uint8Array(await crypto.subtle.sign("Ed25519", key, encode(tag + canonical(object)))),
      ),
    }),
  };
}

const keys = new Map<string, CryptoKey>();

async function publicKey(nkey: string): Promise<CryptoKey> {
  if (keys.size > CACHED_KEYS) keys.clear();
  const key = keys.get(nkey) ??
    await crypto.subtle.importKey("raw", Codec._decode(encode(nkey)).slice(1), "Ed25519", false, ["verify"]);
  keys.set(nkey, key);
  return key;
}

/** False for anything malformed too. */
export async function isSignature(
  signature: unknown,
  alphabet: "base64" | "base64url",
  nkey: unknown,
  tag: string,
  object: unknown,
): Promise<boolean> {
  try {
    return await crypto.subtle.verify(
      "Ed25519",
      await publicKey(nkey as string),
      Uint8Array.fromBase64(signature as string, { alphabet }),
      encode(tag + canonical(object)),
    );
  } catch {
    return false;
  }
}

/** Whether an object's `sig` covers all else in it, known or not, under the key in one of its fields. */
export function isSigned({ sig, ...object }: JsonObject, tag: string, keyField: string): Promise<boolean> {
  return isSignature(sig, "base64url", object[keyField], tag, object);
}
