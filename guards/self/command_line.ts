import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import type { Answer } from "../../core/lib/process.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";

const name = "self-guard";

const help = `Puts to the owner any call that would change, pause or remove Gatehouse itself.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json

Setup installs it beside any other program that a client runs. It has no config.

Example:
  gatehouse explain 'gatehouse uninstall'`;

export function commandLine(args: string[]): Promise<Answer> {
  return answerPerson({ name, help, options: { client: { type: "string" } } }, args, () => {
    throw new UsageError("Expected one --client, and a payload on standard input.");
  });
}
