import { Refusal } from "../lib/errors.ts";
import type { JsonObject } from "../lib/json.ts";
import { quoted } from "../lib/text.ts";
import { claude } from "./claude/mod.ts";
import type { Client } from "./lib/client.ts";
import { codex } from "./codex/mod.ts";
import { gemini } from "./gemini/mod.ts";
import { muse } from "./muse/mod.ts";

export const CLIENTS: readonly Client[] = [claude, codex, gemini, muse];

export function clientNamed(name: string): Client {
  const client = CLIENTS.find((client) => client.name === name);
  if (client) return client;
  const names = CLIENTS.map((client) => client.name).join(", ");
  throw new Refusal(`Unknown client ${quoted(name)}; expected one of ${names}`);
}

/** Who sent a payload. Claude Code is the default, and the others would ignore an answer that is meant for it. */
export function sender(wired: Client, payload: JsonObject): Client {
  if (wired !== claude) return wired;
  return "turn_id" in payload
    ? codex
    : "timestamp" in payload || /^(Before|After)/.test(String(payload.hook_event_name))
    ? gemini
    : claude;
}
