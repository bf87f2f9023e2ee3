/**
 * Files that may have held text. They are scrambled so that a search of the disk cannot show it to an agent, which
 * could read base64. Each has its own key inside it, so this is no secret from anyone who means to read it.
 */
import { chacha20 } from "../../core/deps/ciphers_chacha.ts";
import { fieldsOf, tryParseJson } from "../../core/lib/json.ts";

const NONCE = new Uint8Array(12);
/** A search prints whole lines. */
const LINE = /.{1,100}/g;

/** Whether a file that starts so is in this format or a later one. */
export const isScrambled = (start: string): boolean => /^\{\s*"version":\s*(?!1\b)\d/.test(start);

/** `beside` is stored as it is. */
export function scrambled(plain: Uint8Array, beside?: object): string {
  const key = crypto.getRandomValues(new Uint8Array(32));
  const data = chacha20(key, NONCE, plain).toBase64().match(LINE) ?? [];
  return JSON.stringify({ version: 2, ...beside, key: key.toBase64(), data }, null, 1);
}

/** The JSON in a file, scrambled or not. Undefined if it is damaged. */
export function unscrambled(stored: string): unknown {
  const outer = tryParseJson(stored);
  const { version, key, data } = fieldsOf(outer);
  if (version !== 2) return outer;
  try {
    const [secret, bytes] = [key as string, (data as string[]).join("")].map((one) =>
      Uint8Array.fromBase64(one)
    );
    return JSON.parse(new TextDecoder().decode(chacha20(secret, NONCE, bytes)));
  } catch {
    return undefined;
  }
}
