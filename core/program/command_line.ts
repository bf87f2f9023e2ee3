import type { Client } from "../clients/lib/client.ts";
import { toolFields } from "../clients/lib/tool_names.ts";
import { messageOf, Refusal } from "../lib/errors.ts";
import { type Host, processHost } from "../lib/host.ts";
import { type JsonObject, terminalJson } from "../lib/json.ts";
import { type Answer, exitWith } from "../lib/process.ts";
import { takeStamp } from "../lib/stamp.ts";
import { didYouMean } from "../lib/suggest.ts";
import { printableLines, quoted } from "../lib/text.ts";
import { VERSION } from "../lib/version.ts";
import { type Options, parseArguments, type Parsed, UsageError } from "./arguments.ts";
import { anyFailed, type Check, formatCheck } from "../lib/check.ts";
import type { Control } from "./declaration.ts";
import { CONTROL_FIELD } from "./handler.ts";

const COMMON = { help: { type: "boolean", short: "h" }, version: { type: "boolean" } } as const;

/** A command line as a person types it. */
export interface Usage<T extends Options> {
  readonly name: string;
  readonly help: string;
  readonly options: T;
}

/** Answers `--help` and `--version`, and turns mistakes and refusals into a message and exit 2. */
export async function answerPerson<const T extends Options>(
  { name, help, options }: Usage<T>,
  args: string[],
  run: (parsed: Parsed<T>) => Answer | Promise<Answer>,
): Promise<Answer> {
  try {
    const parsed = parseArguments(args, { ...options, ...COMMON });
    const flags: JsonObject = parsed.values;
    if (flags.help) return { code: 0, stdout: help };
    if (flags.version) return { code: 0, stdout: `${name} ${VERSION}` };
    return await run(parsed as Parsed<T>);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const pointer = error instanceof UsageError ? `\nSee \`${name} --help\`.` : "";
    return { code: 2, stderr: `${name}: ${printableLines(messageOf(error))}${pointer}` };
  }
}

/** The whole process of a program that people run and no client does. Any failure is a message and exit 2. */
export function runCommandLine(
  name: string,
  run: (args: string[], host: Host) => Promise<Answer>,
): Promise<void> {
  return exitWith(() => {
    const [stamp, args] = takeStamp(Deno.args);
    return run(args, processHost(stamp));
  }, (error) => ({ code: 2, stderr: `${name}: ${printableLines(messageOf(error))}` }));
}

export function unknownCommand(typed: string, known: readonly string[]): UsageError {
  return new UsageError(`Unknown command ${quoted(typed, 60)}.${didYouMean(typed, known)}`);
}

/** A program's own `--doctor` report. */
export function doctorAnswer(title: string, checks: readonly Check[], asJson: boolean = false): Answer {
  const unhealthy = anyFailed(checks);
  const lines = [title, ...checks.map((check) => formatCheck(check)), unhealthy ? "UNHEALTHY" : "HEALTHY"];
  const stdout = asJson ? terminalJson({ version: 1, healthy: !unhealthy, checks }) : lines.join("\n");
  return { code: unhealthy ? 2 : 0, stdout };
}

/** The payload that `client` would send for a control. */
export function controlPayload({ tool, input, cwd }: Control, client: Client, program?: string): JsonObject {
  const name = tool === "shell" ? { name: client.builtinTools.shell[0] } : tool;
  const call = { ...toolFields(client, name), tool_input: input };
  return { hook_event_name: client.events.pre_tool, cwd, ...call, [CONTROL_FIELD]: program ?? true };
}
