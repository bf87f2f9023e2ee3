/** Commands that are another name for one of the programs. */
import type { Program } from "../../core/program/declaration.ts";
import { roomNotes } from "../../screening/rooms/program.ts";
import { screening } from "../../screening/command/program.ts";
import { screeningDoor } from "../../screening/door/program.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import type { Command } from "../lib/command.ts";
import { installedMachine } from "../setup/installed.ts";

function passingTo(program: Program, name: string, summary: string): Command {
  return {
    name,
    summary,
    run: async (args) => ({ code: await runUninstalled(program, args, installedMachine()) }),
  };
}

export const screeningCommand = passingTo(
  screening,
  "screening",
  "Show who screens your mail, try a text, and read the audit.",
);
export const contacts = passingTo(
  screeningDoor,
  "contacts",
  "Review what screening has held, and release or block it.",
);
export const notes = passingTo(roomNotes, "notes", "Write and read signed notes on the files of a room.");
