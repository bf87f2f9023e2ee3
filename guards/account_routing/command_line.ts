import { actsInText } from "../../core/acts/in_text.ts";
import { readToolCall } from "../../core/clients/decode.ts";
import { CLIENT_NAMES, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { type Check, failed, passed } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, controlPayload, doctorAnswer } from "../../core/program/command_line.ts";
import { loadRoutingConfig } from "./config.ts";
import { routingControls } from "./controls.ts";
import { decideWithFile } from "./decide.ts";
import { configChecks } from "./inspect.ts";
import { WORKSPACES_FILE } from "./lib/file.ts";

const name = "account-routing-guard";
const help = `Blocks mail, invitations and sharing that would go out from the wrong account.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --doctor [--json]

As a hook it exits 0 to allow the call, or 2 with the reason on stderr.
--doctor checks the config and runs nine controls; it exits 0 if healthy, else 2.

Config: ${WORKSPACES_FILE.standard}, or $${WORKSPACES_FILE.variable}

Example:
  echo '{"tool_name":"mcp__mail__send_email","tool_input":{}}' | ${name}`;
const flag = { type: "boolean" } as const;
const options = { doctor: flag, json: flag, client: { type: "string" } } as const;

function selfChecks(host: Host): Check[] {
  const file = loadRoutingConfig(host);
  const controls = routingControls(file).map((control) => {
    const call = readToolCall(controlPayload(control, DEFAULT_CLIENT));
    const { action, steps } = decideWithFile(call, actsInText(call, host), file);
    if (action === control.expect) {
      return passed(control.name, action === "allow" ? "passes" : "is blocked");
    }
    const detail = `expected ${control.expect}, got ${action}. ${steps.at(-1)}`;
    return failed(control.name, detail, `review ${file.path}`);
  });
  return [...configChecks(file), ...controls];
}

export function commandLine(args: string[], host: Host): Promise<Answer> {
  return answerPerson({ name, help, options }, args, ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected one --client, or --doctor.");
    return doctorAnswer(name, selfChecks(host), values.json);
  });
}
