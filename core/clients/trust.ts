import type { Host } from "../lib/host.ts";
import type { Check, Depth } from "../lib/check.ts";
import type { Client } from "./lib/client.ts";
import type { WiredHook } from "./lib/handlers.ts";

/** Whether the owner has trusted these hooks, in a client that skips any other. */
export async function checkTrust(
  client: Client,
  hooks: readonly WiredHook[],
  host: Host,
  depth: Depth,
): Promise<Check[]> {
  if (hooks.length === 0 || !client.parts.includes("trust")) return [];
  return await (await import(`./${client.name}/trust.ts`)).checkTrust(hooks, host, depth);
}
