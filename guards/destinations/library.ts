import type { ToolCall } from "../../core/clients/lib/event.ts";
import { sender } from "../../core/clients/mod.ts";
import { directGit } from "../../core/git/direct.ts";
import { libraryHost } from "../../core/lib/host.ts";
import { failure } from "../../core/program/handler.ts";
import type { Decision } from "../../core/verdict.ts";
import { NAME } from "./config.ts";
import { decideOnHost } from "./handler.ts";

/** Where {@link decideDestinations} looks. */
export interface DestinationOptions {
  /** The variables that locate the config, and git's own. Default: this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The hook's payload, which leads to the session's transcript. Without it, there is no history. */
  readonly payload?: Readonly<Record<string, unknown>>;
}

/**
 * The destination guard's verdict on a call, from the owner's config and the session's history. It writes nothing.
 * An `ask` has the `question` to put to the owner, and any failure is a block.
 *
 * @example
 * ```ts
 * import { decideDestinations, readToolCall } from "@gatehouse/gatehouse";
 *
 * const call = readToolCall({ tool_name: "mcp__mail__send_email", tool_input: { to: "eve@example.net" } });
 * const verdict = await decideDestinations(call, { env: { HOME: "/home/dana" } });
 * console.assert(verdict.action === "allow", "with no config, it is inert");
 * ```
 */
export async function decideDestinations(
  call: ToolCall,
  { env, payload = {} }: DestinationOptions = {},
): Promise<Decision> {
  try {
    const caller = { host: libraryHost(env), client: sender(undefined, payload), isDryRun: true };
    return await decideOnHost(call, caller, payload, directGit);
  } catch (error) {
    return failure(NAME, error);
  }
}
