import type { ToolCall } from "../../core/clients/lib/event.ts";
import { commandOf } from "../../core/clients/tools.ts";
import type { Host } from "../../core/lib/host.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { askOwner, type Change } from "../../core/protection/changes.ts";
import { doorObjection } from "../../core/protection/door.ts";
import { changesByTool } from "../../core/protection/edits.ts";
import { runsCommand } from "../../core/protection/mod.ts";
import { everydayKind } from "../../core/shell/everyday.ts";
import { allow } from "../../core/verdict.ts";

async function changesBy(call: ToolCall, host: Host): Promise<Change[]> {
  if (!runsCommand(call)) return await changesByTool(call, host);
  if (everydayKind(commandOf(call), ([name]) => name === "git")) return [];
  return await (await import("../../core/protection/commands.ts")).changesByShell(call, host);
}

export const selfHandler: Handler = guardHandler("self-guard", 15, async (call, { host }) => {
  const atDoor = await doorObjection(call, host);
  if (atDoor) return atDoor;
  const changes = await changesBy(call, host);
  return changes.length > 0 ? askOwner(changes) : allow([], "It changes nothing of Gatehouse's own.");
});
