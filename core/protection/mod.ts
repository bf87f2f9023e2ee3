/** Keeps an agent from changing Gatehouse's own files, and from reading or releasing what is held. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { fieldsOf } from "../lib/json.ts";
import { everydayKind } from "../shell/everyday.ts";
import type { Verdict } from "../verdict.ts";
import { askOwner, type Change } from "./changes.ts";
import { changesByTool } from "./edits.ts";

/** An MCP tool may run a command too. */
export function runsCommand(call: ToolCall): boolean {
  const { command, cmd } = fieldsOf(call.input);
  return isKind(call, "shell") || (!isKind(call, "edit") && typeof (command ?? cmd) === "string");
}

async function changesBy(call: ToolCall, host: Host): Promise<Change[]> {
  if (!runsCommand(call)) return await changesByTool(call, host);
  if (everydayKind(commandOf(call), ([name]) => name === "git")) return [];
  return await (await import("./commands.ts")).changesByShell(call, host);
}

/** The question for the owner, if a call would change one of the host's own files. */
export async function ownersQuestion(call: ToolCall, host: Host): Promise<Verdict | undefined> {
  const changes = await changesBy(call, host);
  return changes.length > 0 ? askOwner(changes) : undefined;
}
