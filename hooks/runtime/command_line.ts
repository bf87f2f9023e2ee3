import { CLIENT_NAMES, clientNamed, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";
import { HOOKS_FILE } from "../config/files.ts";
import { programName } from "../config/read.ts";
import type { Detector } from "./detector.ts";
import { doctor } from "./doctor.ts";

export async function commandLine(detector: Detector, args: string[], host: Host): Promise<Answer> {
  const name = programName(detector.key);
  const help = `${detector.summary}

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --doctor [--json] [--client NAME]

It does nothing until it is enabled in ${HOOKS_FILE.standard}, or $${HOOKS_FILE.variable}.
--doctor exits 1 if it is unhealthy.

Example:
  gatehouse setup --hook ${detector.key}`;
  const flag = { type: "boolean" } as const;
  const options = { doctor: flag, json: flag, client: { type: "string" } } as const;
  const answer = await answerPerson({ name, help, options }, args, ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected --doctor, or a payload on standard input.");
    return doctor(detector, clientNamed(values.client ?? DEFAULT_CLIENT.name), values.json ?? false, host);
  });
  // Exit 2 from a mistyped Stop entry would send the agent round for ever.
  return { ...answer, code: Math.min(answer.code, 1) };
}
