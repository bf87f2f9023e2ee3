/** Keeps an agent from changing Gatehouse's own files. */
import type { Act } from "../acts/lib/act.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import type { Verdict } from "../verdict.ts";
import { askOwner } from "./changes.ts";
import { changesByCommands } from "./commands.ts";
import { changesByTool } from "./edits.ts";

/** The question for the owner, if a call would change one of the host's own files. */
export function ownersQuestion(call: ToolCall, acts: readonly Act[], host: Host): Verdict | undefined {
  const changes = [
    ...changesByCommands(acts, host),
    ...isKind(call, "shell") ? [] : changesByTool(call, host),
  ];
  return changes.length > 0 ? askOwner(changes) : undefined;
}
