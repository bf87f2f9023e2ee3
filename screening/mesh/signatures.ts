/** Ed25519 over canonical JSON. Keys are nkeys; WebCrypto does the arithmetic, a hundred times faster than theirs. */
import { fromSeed, Prefix } from "../../core/deps/nkeys.ts";
import { Codec } from "../../core/deps/nkeys_codec.ts";
import canonicalize from "../../core/deps/canonicalize.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { base64url, utf8 } from "../model/encoding.ts";

export const ENVELOPE_TAG = "agentmesh-envelope-v1\n";
export const DESCRIPTOR_TAG = "agentmesh-room-descriptor-v1\n";

const CACHED_KEYS = 1000;

export const canonical = (value: unknown): string => canonicalize(value)!;

/** An agent that can sign. */
export interface Identity {
  readonly id: string;
  sign<T extends object>(tag: string, object: T): Promise<T & { sig: string }>;
}

export async function identityFrom(seed: string): Promise<Identity> {
  const id = fromSeed(utf8(seed)).getPublicKey();
  const halves = {
    d: base64url(Codec.decodeSeed(utf8(seed)).buf),
    x: base64url(Codec.decode(Prefix.User, utf8(id))),
  };
  const jwk = { kty: "OKP", crv: "Ed25519", ...halves };
  const key = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["sign"]);
  return {
    id,
    async sign(tag, object) {
      const signature = await crypto.subtle.sign("Ed25519", key, utf8(tag + canonical(object)));
      return { ...object, sig: base64url(new Uint8Array(signature)) };
    },
  };
}

const keys = new Map<string, CryptoKey>();

async function publicKey(nkey: string): Promise<CryptoKey> {
  if (keys.size > CACHED_KEYS) keys.clear();
  const key = keys.get(nkey) ??
    await crypto.subtle.importKey("raw", Codec._decode(utf8(nkey)).slice(1), "Ed25519", false, ["verify"]);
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
    const bytes = Uint8Array.fromBase64(signature as string, { alphabet });
    const key = await publicKey(nkey as string);
    return await crypto.subtle.verify("Ed25519", key, bytes, utf8(tag + canonical(object)));
  } catch {
    return false;
  }
}

/** Whether an object's `sig` covers all else in it, known or not, under the key in one of its fields. */
export function isSigned({ sig, ...object }: JsonObject, tag: string, keyField: string): Promise<boolean> {
  return isSignature(sig, "base64url", object[keyField], tag, object);
}
