import { Refusal } from "../lib/errors.ts";
import type { JsonObject } from "../lib/json.ts";
import { quoted } from "../lib/text.ts";
import { claude } from "./claude/mod.ts";
import { codex } from "./codex/mod.ts";
import { copilot } from "./copilot/mod.ts";
import { cursor } from "./cursor/mod.ts";
import { gemini } from "./gemini/mod.ts";
import type { Client } from "./lib/client.ts";
import { muse } from "./muse/mod.ts";
import { opencode } from "./opencode/mod.ts";
import { qwen } from "./qwen/mod.ts";

export const CLIENTS: readonly Client[] = [claude, codex, gemini, muse, copilot, opencode, qwen, cursor];

export const CLIENT_NAMES: readonly string[] = CLIENTS.map(({ name }) => name);

/** Any of these marks an agent's shell. */
export const SHELL_VARIABLES: readonly string[] = CLIENTS.flatMap(({ shellVariables }) => shellVariables);

/** As in "a, b or c". */
export const CLIENT_LIST = `${CLIENT_NAMES.slice(0, -1).join(", ")} or ${CLIENT_NAMES.at(-1)}`;

/** The one that a hook answers if nothing says otherwise. */
export const DEFAULT_CLIENT: Client = claude;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");

/** By its name or its title, in any case. */
export function clientNamed(name: string): Client {
  const client = CLIENTS.find((client) => client.name === name) ??
    CLIENTS.find((client) => [client.name, client.title].map(lettersOf).includes(lettersOf(name)));
  if (client) return client;
  throw new Refusal(`Unknown client ${quoted(name)}; expected one of ${CLIENT_NAMES.join(", ")}`);
}

/** Who sent a payload. `--client` decides, unless another client is known to run that one's hooks. */
export function sender(wired: Client | undefined, payload: JsonObject): Client {
  const candidates = CLIENTS.filter(({ runsHooksOf }) => !wired || runsHooksOf === wired.name);
  const other = candidates.findLast(({ sent }) => sent?.(payload)) ?? (wired ? undefined : DEFAULT_CLIENT);
  // A client that is only guessed at may run a call that it is asked about.
  return other
    ? { ...other, keepsNoticesPrivate: false, answers: { ...other.answers, ask: undefined } }
    : wired!;
}
