import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, doctorAnswer } from "../../core/program/command_line.ts";
import { ACTIONS_FILE } from "./config/file.ts";
import { NAME as name } from "./config/load.ts";

const help = `Asks the owner before a call does something that cannot be taken back.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --doctor [--json]

--doctor checks the config and its rules' examples; it exits 0 if healthy, else 2.

Config: ${ACTIONS_FILE.standard}, or $${ACTIONS_FILE.variable}

Example:
  gatehouse explain 'git reset --hard'`;
const flag = { type: "boolean" } as const;
const options = { doctor: flag, json: flag, client: { type: "string" } } as const;

export function commandLine(args: string[], host: Host): Promise<Answer> {
  return answerPerson({ name, help, options }, args, async ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected one --client, or --doctor.");
    const { configChecks } = await import("./inspect.ts");
    return doctorAnswer(name, await configChecks(host), values.json);
  });
}
