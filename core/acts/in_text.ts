import type { ToolCall } from "../clients/lib/event.ts";
import { directoryOf } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import type { Act } from "./lib/act.ts";
import { Machine } from "./lib/machine.ts";
import { NOTHING_LISTED, ownActs } from "./read.ts";
import { shellActs } from "./shell_acts.ts";

/** The acts that a call's own text shows. No file is read, and git is not asked. */
export function actsInText(call: ToolCall, host: Host): Act[] {
  const machine = new Machine(host, directoryOf(call, host.home), NOTHING_LISTED, false);
  return [...ownActs(call, machine), ...shellActs(call, machine)];
}
