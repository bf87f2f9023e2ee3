import { Refusal } from "../errors.ts";
import { quoted } from "../text.ts";
import { claude } from "./claude.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { muse } from "./muse.ts";

export const CLIENTS: readonly Client[] = [claude, codex, gemini, muse];

export function clientNamed(name: string): Client {
  const client = CLIENTS.find((client) => client.name === name);
  if (client) return client;
  const names = CLIENTS.map((client) => client.name).join(", ");
  throw new Refusal(`Unknown client ${quoted(name)}; expected one of ${names}`);
}
