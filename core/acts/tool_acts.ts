/** Any tool but a client's own shell and editor. */
import type { ToolCall } from "../clients/lib/event.ts";
import { literal } from "../shell/word.ts";
import type { OwnPart } from "./builtin.ts";
import { fileActsOf } from "./files/tools.ts";
import { readMcpCall } from "./forge/mcp.ts";
import { irreversibleTools } from "./irreversible/tools.ts";
import type { Act } from "./lib/act.ts";
import type { Machine } from "./lib/machine.ts";
import { linesOf } from "./line.ts";
import { toolRequests } from "./network/tools.ts";
import { connectorActs } from "./tools/deliveries.ts";
import { onlyLooks } from "./tools/medium.ts";
import { callsIn, toolActs } from "./tools/mod.ts";

/** A name that the client has cut short may have lost its verb. */
const mayHideWrite = ({ isCut, readings, input }: ToolCall): boolean =>
  !!isCut && !onlyLooks(readings.at(-1)!.name, input);

function ownActs(call: ToolCall, machine: Machine): Act[] {
  const origin = { tool: call.tool, folder: literal(machine.cwd), via: [] };
  const calls = callsIn(call);
  const past = { followsAction: false, moves: [] };
  return [
    ...toolActs(call, origin),
    ...calls.flatMap((
      one,
    ) => [
      ...fileActsOf(one, machine, mayHideWrite(one)),
      ...toolRequests(one),
      ...connectorActs(one),
      ...irreversibleTools(one),
    ])
      .map((
        act,
      ) => ({ ...origin, ...act }) as Act),
    ...calls.flatMap((one) => readMcpCall(one) ?? []).map((act): Act => ({
      ...origin,
      kind: "forge",
      ...act,
      ...past,
    })),
  ];
}

export const readTool = (call: ToolCall, machine: Machine): OwnPart => ({
  acts: ownActs(call, machine),
  lines: linesOf(call),
});
