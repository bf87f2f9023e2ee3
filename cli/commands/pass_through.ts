/** Commands that hand their arguments to one of the programs. */
import { UsageError } from "../../core/program/arguments.ts";
import type { Program } from "../../core/program/declaration.ts";
import { roomNotes } from "../../screening/rooms/program.ts";
import { screeningDoor } from "../../screening/door/program.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import { type Command, defineCommand } from "../lib/command.ts";
import { programNamed, PROGRAMS } from "../lib/programs.ts";
import { screeningFor } from "../lib/trial.ts";
import { installedMachine } from "../setup/installed.ts";

const start = (program: Program, args: readonly string[]): Promise<number> =>
  runUninstalled(program, args, installedMachine());

/** Another name for a program, which gives its own help. */
function aliasOf(program: Program, name: string, summary: string): Command {
  return { name, summary, run: async (args) => ({ code: await start(program, args) }) };
}

export const screeningCommand: Command = {
  name: "screening",
  summary: "Show the screening settings, try the provider, and read or prune the audit log.",
  run: async (args) => ({ code: await start(screeningFor(args), args) }),
};
export const contacts = aliasOf(
  screeningDoor,
  "contacts",
  "Review what screening has held, and release or block it.",
);
export const notes = aliasOf(roomNotes, "notes", "Write and read signed notes on the files of a room.");

export const run = defineCommand({
  name: "run",
  summary: "Run one program with the permissions that it needs, without installing it.",
  help: `Usage: gatehouse run NAME [ARGUMENT...]

Programs: ${PROGRAMS.map(({ name }) => name).join(", ")}

Example:
  gatehouse run account-routing-guard --doctor`,
  options: {},
  passesOn: (first) => !first?.startsWith("-"),
  run({ positionals: [name, ...args] }) {
    if (name === undefined) throw new UsageError("Name a program.");
    return start(programNamed(name), args);
  },
});
