import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";
import { doctorOf } from "../command/self_checks.ts";

const name = "screening-hook";
const help = `Screens an agent's tool results before its model reads them, and its sends before they run.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] [--after] [--except SERVER]... < payload.json
  ${name} --doctor

  --after          it is wired after the tool, so a payload that cannot be read withholds a result
  --except SERVER  leave this MCP server to screening-mcp
  --doctor         try the provider with a benign and an injected sample

Example:
  gatehouse setup --provider https://screener.example/v1/screen`;

export function commandLine(args: string[], host: Host): Promise<Answer> {
  const options = { doctor: { type: "boolean" } } as const;
  return answerPerson({ name, help, options }, args, ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected --doctor, or a payload on standard input.");
    return doctorOf(name, host);
  });
}
