import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import type { Answer } from "../../core/lib/process.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";

const name = "dispatcher";

const help = `Reads a tool call once, and starts the installed guards and hooks that it concerns.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] [--after] < payload.json

Setup wires it before and after every tool. It has no config.

Example:
  gatehouse explain 'git push'`;

export function commandLine(args: string[]): Promise<Answer> {
  return answerPerson({ name, help, options: { client: { type: "string" } } }, args, () => {
    throw new UsageError("Expected one --client, and a payload on standard input.");
  });
}
