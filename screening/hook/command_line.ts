import type { Answer } from "../../core/clients/lib/client.ts";
import type { Host } from "../../core/lib/host.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";
import { doctorOf } from "../command/self_checks.ts";

const name = "screening-hook";
const help = `Screens an agent's tool results before its model reads them, and its sends before they run.

Usage:
  ${name} [--client claude|codex|gemini|muse] [--after] [--except SERVER]... < payload.json
  ${name} --doctor

  --after          it is wired after the tool, so a payload that cannot be read withholds a result
  --except SERVER  leave this MCP server to screening-mcp
  --doctor         try the provider with a benign and an injected sample

Example:
  gatehouse setup --provider https://screener.example/v1/screen`;

export function byHand(args: string[], host: Host): Promise<Answer> {
  return answerPerson(
    { name, help, options: { doctor: { type: "boolean" } } },
    args,
    ({ values, positionals }) => {
      refuseExtra(positionals);
      if (!values.doctor) throw new UsageError("Expected --doctor, or a payload on standard input.");
      return doctorOf(name, host);
    },
  );
}
