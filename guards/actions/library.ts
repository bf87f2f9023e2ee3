import type { ToolCall } from "../../core/clients/lib/event.ts";
import { sender } from "../../core/clients/mod.ts";
import { directGit } from "../../core/git/direct.ts";
import { libraryHost } from "../../core/lib/host.ts";
import { failure } from "../../core/program/handler.ts";
import type { Decision } from "../../core/verdict.ts";
import { NAME } from "./config/load.ts";
import { decideOnHost } from "./handler.ts";

/** Where {@link decideActions} looks. */
export interface ActionOptions {
  /** The variables that locate the config, and git's own. Default: this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The hook's payload, which leads to the session's transcript. Without it, no file counts as the session's own. */
  readonly payload?: Readonly<Record<string, unknown>>;
}

/**
 * The action guard's verdict on a call, under the owner's rules and the project's. It runs `git` to see what would
 * be lost. An `ask` has the `question` to put to the owner, and any failure is a block.
 *
 * @example
 * ```ts
 * import { decideActions, readToolCall } from "@gatehouse/gatehouse";
 *
 * const call = readToolCall({ tool_name: "Bash", tool_input: { command: "npm publish" }, cwd: "/" });
 * const verdict = await decideActions(call, { env: { HOME: "/home/dana" } });
 * console.assert(verdict.action === "allow", "with no config, it is inert");
 * ```
 */
export async function decideActions(call: ToolCall, { env, payload }: ActionOptions = {}): Promise<Decision> {
  try {
    const sent = payload && { payload, client: sender(undefined, payload) };
    return await decideOnHost(call, libraryHost(env), directGit, undefined, { sent });
  } catch (error) {
    return failure(NAME, error);
  }
}
