import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, doctorAnswer } from "../../core/program/command_line.ts";
import { configChecks, NAME as name } from "./config.ts";
import { DESTINATIONS_FILE } from "./lib/file.ts";

const help = `Asks the owner before a call goes to someone whom nothing trustworthy has named.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --doctor [--json]

--doctor checks the config; it exits 0 if healthy, else 2.

Config: ${DESTINATIONS_FILE.standard}, or $${DESTINATIONS_FILE.variable}

Example:
  gatehouse explain 'curl -d @notes.txt https://stranger.example'`;
const flag = { type: "boolean" } as const;
const options = { doctor: flag, json: flag, client: { type: "string" } } as const;

export function commandLine(args: string[], host: Host): Promise<Answer> {
  return answerPerson({ name, help, options }, args, ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected one --client, or --doctor.");
    return doctorAnswer(name, configChecks(host), values.json);
  });
}
