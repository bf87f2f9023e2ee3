import { styleText } from "node:util";
import { readToolCall } from "../../core/clients/decode.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { UsageError } from "../../core/program/arguments.ts";
import type { Program } from "../../core/program/declaration.ts";
import { failure } from "../../core/program/failure.ts";
import { shellLine } from "../../core/lib/quote.ts";
import { print } from "../../core/lib/stdio.ts";
import { allow, type Verdict } from "../../core/verdict.ts";
import { readManifest } from "../build/manifest.ts";
import { linksOf } from "../build/plan.ts";
import { defineCommand } from "../lib/command.ts";
import { installDir, pathArgument } from "../lib/machine.ts";
import { installedMachine } from "../setup/installed.ts";
import { runCommand } from "../lib/self.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { heading, say } from "../lib/terminal.ts";

function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`--input is not JSON: ${messageOf(error)}`);
  }
}

async function verdictOf(
  program: Program,
  call: ToolCall,
  host: Host,
): Promise<Verdict & { program: string }> {
  const installed = readManifest(installDir(host)).programs[program.name];
  if (!installed && !program.isConfigured(host)) {
    return { program: program.name, ...allow([], "It is not configured, so no client runs it.") };
  }
  const self = installed?.stamp.self ?? runCommand(program);
  const verdict = await program.explain!(call, { ...host, self, links: linksOf(program, host) }).catch((
    error,
  ) => failure(program.name, error));
  return { program: program.name, ...verdict };
}

export const explain = defineCommand({
  name: "explain",
  summary: "Show what the guards would decide about a call, and each step to it. Nothing is spent.",
  help: `Usage: gatehouse explain [--cwd DIR] [--json] COMMAND
       gatehouse explain [--cwd DIR] [--json] --tool NAME [--input JSON]

  COMMAND       a shell command, in quotes
  --tool NAME   a tool's name, as any client spells it
  --input JSON  its arguments (default: {})
  --cwd DIR     the session's directory (default: this one)

Exits 0 whatever the verdict.

Examples:
  gatehouse explain --cwd ~/site 'git commit -am typo && git push'
  gatehouse explain --tool mcp__mail__send_email --input '{"from_email":"dana@home.example"}'`,
  options: {
    tool: { type: "string" },
    input: { type: "string", default: "{}" },
    cwd: { type: "string", default: "." },
    json: { type: "boolean" },
  },
  maxArguments: Infinity,
  async run({ values, positionals }) {
    if ((values.tool === undefined) === (positionals.length === 0)) {
      throw new UsageError("Give either a command or --tool.");
    }
    const host = installedMachine();
    const command = positionals.length === 1 ? positionals[0] : shellLine(positionals);
    const tool_input = values.tool === undefined ? { command } : parseInput(values.input);
    const call = readToolCall({
      tool_name: values.tool ?? "Bash",
      tool_input,
      cwd: pathArgument(values.cwd),
    });
    const guards = await Promise.all(
      PROGRAMS.filter(({ explain }) => explain).map((program) => verdictOf(program, call, host)),
    );
    const blocks = guards.filter(({ action }) => action !== "allow");
    const action = blocks[0]?.action ?? "allow";
    if (values.json) {
      print(JSON.stringify({ action, guards }, null, 2));
      return 0;
    }
    for (const { program, steps } of guards) {
      heading(program);
      steps.forEach((step, index) => say(`  ${index + 1}. ${step}`));
    }
    print(`\nVerdict: ${styleText(action === "allow" ? "green" : "red", action)}`);
    for (const { reason } of blocks) say(`\n${reason}`);
    return 0;
  },
});
