/** The guard as the library offers it. The program itself loads only the tables that a call needs. */
import { actsInText } from "../../core/acts/in_text.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { bareHost } from "../../core/lib/host.ts";
import { failure } from "../../core/program/handler.ts";
import type { Decision } from "../../core/verdict.ts";
import type { RoutingConfig } from "./config.ts";
import { decideWithFile } from "./decide.ts";

/**
 * Decides whether a tool call or a shell command acts as the account of the workspace that it is made from. It
 * opens no file, so a script is not followed. A call that cannot be read is blocked. An `ask` needs the owner's yes.
 *
 * @example
 * ```ts
 * import { decideRouting, parseRoutingConfig, readToolCall } from "@gatehouse/gatehouse";
 *
 * const config = parseRoutingConfig('{"workspaces": {"~/acme": {"account": "dana@acme.example"}}}', "/home/dana");
 * const call = readToolCall({ tool_name: "mcp__mail__send_email", tool_input: {}, cwd: "/home/dana/acme" });
 * console.assert(decideRouting(call, config).action === "block");
 * ```
 */
export function decideRouting(call: ToolCall, config: RoutingConfig): Decision {
  try {
    const acts = actsInText(call, bareHost(config.home));
    return decideWithFile(call, acts, { state: "loaded", path: "workspaces.json", value: config });
  } catch (error) {
    return failure("account-routing-guard", error);
  }
}
