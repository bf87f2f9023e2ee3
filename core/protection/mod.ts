/** Keeps an agent from changing Gatehouse's own files, and from reading or releasing what is held. */
import type { ToolCall } from "../clients/lib/event.ts";
import { isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { fieldsOf } from "../lib/json.ts";
import type { Area, Intrusion } from "./areas.ts";
import { intrusionByPath } from "./paths.ts";

/** An MCP tool may run a command too. */
export function runsCommand(call: ToolCall): boolean {
  const { command, cmd } = fieldsOf(call.input);
  return isKind(call, "shell") || (!isKind(call, "edit") && typeof (command ?? cmd) === "string");
}

/** Where a call of any tool reaches one of these areas. */
export async function intrusionBy(
  call: ToolCall,
  areas: readonly Area[],
  host: Host,
): Promise<Intrusion | undefined> {
  const found = runsCommand(call)
    ? await (await import("./shell.ts")).intrusionByShell(call, areas, host)
    : undefined;
  return found ?? (isKind(call, "shell") ? undefined : intrusionByPath(call, areas, host));
}
