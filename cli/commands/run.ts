import { UsageError } from "../../core/program/arguments.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import { type Command, defineCommand } from "../lib/command.ts";
import { installedMachine } from "../setup/installed.ts";
import { programNamed, PROGRAMS } from "../lib/programs.ts";

const definition = defineCommand({
  name: "run",
  summary: "Run one program under grants computed now, with nothing installed.",
  help: `Usage: gatehouse run NAME [ARGUMENT...]

Programs: ${PROGRAMS.map(({ name }) => name).join(", ")}

Example:
  gatehouse run account-routing-guard --doctor`,
  options: {},
  run({ positionals: [name, ...args] }) {
    if (name === undefined) throw new UsageError("Name a program.");
    return runUninstalled(programNamed(name), args, installedMachine());
  },
});

export const run: Command = {
  ...definition,
  // Everything after the name is the program's own.
  run: (args) => definition.run(args[0]?.startsWith("-") ? args : ["--", ...args]),
};
