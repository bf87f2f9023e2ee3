/** A client's own shell and editor, which make most calls and need none of the rules for tools' names. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import { literal } from "../shell/word.ts";
import { fileActsOf } from "./files/tools.ts";
import type { Act } from "./lib/act.ts";
import type { Machine } from "./lib/machine.ts";

export interface OwnPart {
  /** What the tool would do, apart from the commands that it is given. */
  readonly acts: Act[];
  /** Each text that it gives a shell. */
  readonly lines: readonly string[];
}

/** Undefined for any other tool. */
export function readBuiltin(call: ToolCall, machine: Machine): OwnPart | undefined {
  const { tool, input, isCut } = call;
  if (!isKind(call, "shell") && !isKind(call, "edit")) return undefined;
  const origin = { tool, folder: literal(machine.cwd), via: [] };
  const readings = call.readings.length > 0 ? call.readings : [{ name: tool }];
  const found = [{ kind: "tool", readings, input, isCut, writes: true }, ...fileActsOf(call, machine)];
  return {
    acts: found.map((act) => ({ ...origin, ...act }) as Act),
    lines: isKind(call, "shell") ? [commandOf(call)] : [],
  };
}
