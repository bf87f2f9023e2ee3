import { readToolCall } from "../../core/clients/decode.ts";
import { messageOf } from "../../core/errors.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { print } from "../../core/stdio.ts";
import { linksOf } from "../build/plan.ts";
import { defineCommand } from "../command.ts";
import { installedMachine, pathArgument } from "../machine.ts";
import { PROGRAMS } from "../programs.ts";
import { heading, paint, say } from "../terminal.ts";

function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`--input is not JSON: ${messageOf(error)}`);
  }
}

export const explain = defineCommand({
  name: "explain",
  summary: "Show what the guards would decide about a call, and each step to it. Nothing is spent.",
  help: `Usage: gatehouse explain --tool NAME [--input JSON] [--cwd DIR] [--json]

  --tool NAME   the tool's name, as any client spells it
  --input JSON  its arguments (default: {})
  --cwd DIR     the session's directory (default: this one)

Exits 0 whatever the verdict.

Example:
  gatehouse explain --tool mcp__mail__send_email --input '{"from_email":"dana@home.example"}'`,
  options: {
    tool: { type: "string" },
    input: { type: "string", default: "{}" },
    cwd: { type: "string", default: "." },
    json: { type: "boolean" },
  },
  async run({ values, positionals }) {
    refuseExtra(positionals);
    if (!values.tool) throw new UsageError("Name the tool with --tool.");
    const host = installedMachine();
    const call = readToolCall({
      tool_name: values.tool,
      tool_input: parseInput(values.input),
      cwd: pathArgument(values.cwd),
    });
    const guards = await Promise.all(
      PROGRAMS.filter(({ explain }) => explain).map(async (program) => (
        { program: program.name, ...await program.explain!(call, { ...host, links: linksOf(program, host) }) }
      )),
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
    print(`\nVerdict: ${paint(action === "allow" ? "green" : "red", action)}`);
    for (const { reason } of blocks) say(`\n${reason}`);
    return 0;
  },
});
