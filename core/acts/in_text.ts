import type { ToolCall } from "../clients/lib/event.ts";
import { directoryOf } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { ALL_TABLES } from "./all_families.ts";
import { readBuiltin } from "./builtin.ts";
import type { Act } from "./lib/act.ts";
import { Machine } from "./lib/machine.ts";
import { NOTHING_LISTED } from "./read.ts";
import { Families, shellActs } from "./shell_acts.ts";
import { readTool } from "./tool_acts.ts";

/** The acts that a call's own text shows. No file is read, and git is not asked. */
export function actsInText(call: ToolCall, host: Host): Act[] {
  const machine = new Machine(host, directoryOf(call, host.home), NOTHING_LISTED, false);
  const { acts, lines } = readBuiltin(call, machine) ?? readTool(call, machine);
  return [...acts, ...shellActs(call, lines, machine, new Families(machine, ALL_TABLES))];
}
