/** The acts of the text that a call gives a shell. */
import type { ToolCall } from "../clients/lib/event.ts";
import { type Host, mayReadVariable } from "../lib/host.ts";
import { readShell } from "../shell/read.ts";
import { CommandReader } from "./commands.ts";
import { Families, INHERITED_VARIABLES } from "./families.ts";
import type { Act } from "./lib/act.ts";
import type { Machine } from "./lib/machine.ts";

export { Families };

let readable: readonly string[] | undefined;

function startingVariables(host: Host): Record<string, string> {
  readable ??= INHERITED_VARIABLES.filter(mayReadVariable);
  const inherited = readable.filter((name) => host.env(name))
    .map((name) => [name, host.env(name)!]);
  return { ...host.ownFiles?.variables, ...Object.fromEntries(inherited), HOME: host.home };
}

export function shellActs(
  call: ToolCall,
  lines: readonly string[],
  machine: Machine,
  families: Families,
): Act[] {
  const acts: Act[] = [];
  if (lines.length === 0) return acts;
  const start = {
    cwd: machine.cwd,
    env: startingVariables(machine.host),
    isReal: () => machine.isReal(machine.cwd),
  };
  let readings = 0;
  // A tool's several commands may share a shell, or each have one that no earlier command can end.
  for (const line of [lines.join("\n"), ...lines.slice(1)]) {
    readShell(line, start, () => new CommandReader(acts, machine, readings++, call, families));
  }
  return acts;
}
