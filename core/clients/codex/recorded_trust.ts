/** Codex's record of the hooks that its owner has trusted: a hash for each position in `hooks.json`. */
import canonicalize from "../../deps/canonicalize.ts";
import { parse as parseToml } from "../../deps/smol_toml.ts";
import { sha256 } from "../../lib/digest.ts";
import { unlessAbsent } from "../../lib/errors.ts";
import { realPath } from "../../lib/files.ts";
import { type Host, locate } from "../../lib/host.ts";
import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import type { PlacedHandler, TrustReader } from "../lib/handlers.ts";
import { codex } from "./mod.ts";

const DEFAULT_SECONDS = 600;
const MAX_SECONDS_AT_END = 3;

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

export function readCodexConfig(host: Host): JsonObject {
  return parseToml(unlessAbsent(() => Deno.readTextFileSync(codex.settings.switchFile!.path(host))) ?? "");
}

/** The names that Codex may know the hook by. */
export function keysOf({ event, groupIndex, handlerIndex }: PlacedHandler, host: Host): string[] {
  return [codex.settings.path(host), `${realPath(locate(codex.home, host))}/hooks.json`]
    .map((path) => `${path}:${snakeCase(event)}:${groupIndex}:${handlerIndex}`);
}

/** Codex hashes a hook with its defaults filled in. */
export function hashOf({ event, group: { matcher }, handler }: PlacedHandler): string {
  const limit = event === codex.events.session_end ? MAX_SECONDS_AT_END : Infinity;
  const timeout = Math.min(Number(handler.timeout ?? DEFAULT_SECONDS), limit) || 1;
  const hook = { event_name: snakeCase(event), matcher, hooks: [{ async: false, ...handler, timeout }] };
  return `sha256:${sha256(canonicalize(hook)!)}`;
}

export function recordedTrust(host: Host): TrustReader {
  let state: JsonObject;
  try {
    state = fieldsOf(fieldsOf(readCodexConfig(host).hooks).state);
  } catch {
    // Doctor reports the file. Once that is mended, any hook may turn out to be trusted.
    return () => "unsure";
  }
  return (hook) => {
    const { enabled, trusted_hash } = fieldsOf(keysOf(hook, host).map((key) => state[key]).find(Boolean));
    if (enabled === false) return "off";
    if (trusted_hash === undefined) return "none";
    return trusted_hash === hashOf(hook) ? "trusted" : "unsure";
  };
}
