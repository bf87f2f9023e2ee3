import { styleText } from "node:util";
import type { Act } from "../../core/acts/lib/act.ts";
import { readToolCall } from "../../core/clients/decode.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { HookEvent, ToolCall } from "../../core/clients/lib/event.ts";
import { CLIENTS, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { directGit } from "../../core/git/direct.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellLine } from "../../core/lib/quote.ts";
import { UsageError } from "../../core/program/arguments.ts";
import type { Program } from "../../core/program/declaration.ts";
import { destinationGuard } from "../../guards/destinations/program.ts";
import { actsOf } from "../../guards/dispatcher/read.ts";
import { allow, strictest, type Verdict } from "../../core/verdict.ts";
import { defineCommand } from "../lib/command.ts";
import { withAnswers } from "../explain/answers.ts";
import { DryRun, hostOf, isGuard } from "../explain/dry_run.ts";
import { pathArgument } from "../lib/machine.ts";
import { pausedPrograms } from "../lib/pauses.ts";
import { dispatcher, PROGRAMS } from "../lib/programs.ts";
import { heading, print, say } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import { installedMachine, installedPrograms } from "../setup/installed.ts";

const NO_HISTORY =
  "There is no session here, so the history is empty. In a session, your prompts and contacts count too.";

function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`--input is not JSON: ${messageOf(error)}`);
  }
}

/** The first client that has a tool of this name. */
function clientOf({ tool }: ToolCall): Client {
  return CLIENTS.find(({ builtinTools, mcp }) =>
    Object.values(builtinTools).flat().includes(tool) || (mcp.start !== "" && tool.startsWith(mcp.start))
  ) ?? DEFAULT_CLIENT;
}

/** What a program would answer; undefined if it would not be started. `acts` are the dispatcher's, if it is installed. */
async function verdictOf(
  program: Program,
  event: HookEvent,
  acts: Promise<Act[]> | undefined,
  host: Host,
): Promise<Verdict | undefined> {
  // A guard always has a line, since to hear why it stays out is half of the answer.
  if (!installedPrograms(host).includes(program) && !program.isConfigured(host)) {
    return isGuard(program) ? allow([], "It is not configured, so no client runs it.") : undefined;
  }
  const [run, client] = [new DryRun(program, host), clientOf(event.call!)];
  // Each program answers for a failure to read the call.
  const read = await acts?.catch(() => undefined);
  if (read && !isGuard(program) && !run.isConcerned(event.call!, client, read)) return undefined;
  return await run.decide(event, { client }, acts);
}

export const explain = defineCommand({
  name: "explain",
  summary: "Show what the guards and hooks would decide about a call, and each step to it. It runs nothing.",
  help: `Usage: gatehouse explain [--cwd DIR] [--json] COMMAND
       gatehouse explain [--cwd DIR] [--json] --tool NAME [--input JSON]

  COMMAND       a shell command, in quotes
  --tool NAME   a tool's name, as any client spells it
  --input JSON  its arguments (default: {})
  --cwd DIR     the session's directory (default: this one)

It asks each program that the call would start. The screening hook shows a send to your provider.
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
    const tool_name = values.tool ?? DEFAULT_CLIENT.builtinTools.shell[0];
    const payload = { tool_name, tool_input, cwd: pathArgument(values.cwd) };
    const event = { kind: "pre_tool", payload, call: readToolCall(payload) } as const;
    const guards: (Verdict & { program: string; paused_until?: string })[] = [];
    const pauses = new Map(pausedPrograms(host).map(({ program, until }) => [program, until]));
    const acts = installedPrograms(host).includes(dispatcher)
      ? actsOf(event.call, hostOf(dispatcher, host), directGit)
      : undefined;
    // This may fail before any program waits for it.
    acts?.catch(() => {});
    for (const program of PROGRAMS.toSorted((a, b) => Number(!!a.isOnline) - Number(!!b.isOnline))) {
      if (program.isOnline && guards.some(({ action }) => action === "block")) continue;
      const verdict = await verdictOf(program, event, acts, host);
      if (!verdict) continue;
      const steps = [
        ...program === destinationGuard && verdict.action === "ask" ? [NO_HISTORY] : [],
        ...verdict.steps,
      ];
      guards.push({ ...verdict, steps, program: program.name, paused_until: pauses.get(program.name) });
    }
    const [found, read] = [strictest(guards), await acts?.catch(() => undefined)];
    const { action, question, reason, notice } = read
      ? await withAnswers(found, event.call, read, host)
      : found;
    if (values.json) {
      print(JSON.stringify({ action, guards }, null, 2));
      return 0;
    }
    for (const { program, steps, paused_until: until } of guards) {
      heading(until ? `${program} (paused until ${localTime(until)})` : program);
      steps.forEach((step, index) =>
        say(`  ${index + 1}. ${until ? step.replace(until, localTime(until)) : step}`)
      );
    }
    print(`\nVerdict: ${styleText(action === "allow" ? "green" : "red", action)}`);
    const texts = {
      allow: found.action === "ask" ? [reason] : [],
      ask: [question, notice ?? []].flat(),
      block: guards.filter(({ action }) => action === "block").map(({ reason }) => reason),
    };
    for (const text of new Set(texts[action])) say(`\n${text}`);
    return 0;
  },
});
