import { SCREENING_FILE } from "../../core/config/places.ts";
import { withDeadline } from "../../core/lib/deadline.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { terminalJson, tryParseJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printError, readStdin } from "../../core/lib/stdio.ts";
import { type Parsed, refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { unknownCommand } from "../../core/program/command_line.ts";
import { deadlineSeconds, loadScreeningConfig } from "../config/mod.ts";
import { visible } from "../door/display.ts";
import { runProgram } from "../lib/command_line.ts";
import { goesThrough, isVerdict, type Screening, withDefaults } from "../model/message.ts";
import { screenRequest, unusableRequest } from "../pipeline/request.ts";
import { Socket } from "../pipeline/socket.ts";
import { inboxAnswer } from "./inbox.ts";
import { logAnswer } from "./log.ts";
import { OPTIONS, refuseForeignOptions } from "./options.ts";
import { pruneAnswer } from "./prune.ts";
import { doctorOf } from "./self_checks.ts";
import { statusAnswer } from "./status.ts";
import { tryAnswer } from "./try.ts";

const name = "screening";
const help = `Shows content to the provider that you chose, which answers pass, flag or hold.

Usage:
  ${name} [status] [--json]         who screens, and what happens when they do not answer
  ${name} check [--outbound] TEXT   the verdict on TEXT, or on standard input; stores nothing
  ${name} try [PATH...] [--json]    what the provider catches, misses and falsely holds; stores nothing
      --ordinary PATH                 files that should pass (repeatable)
      --injections PATH               files that should be caught (repeatable)
  ${name} screen < request.json     screen a v1 request, and hold it if need be
  ${name} inbox [--json]            the items that the owner has released, once each
  ${name} log [--verify] [--json]   the audit chain
  ${name} prune --older-than 90d    remove old audit entries and delivered items; --dry-run only counts
  ${name} --doctor [--json]         try the provider with a benign and an injected sample

check and screen exit 0 if the content goes through, and 2 if not. check also exits 2 if there was no verdict.
With no path, try uses a small set of its own. It exits 2 if a sample got no verdict. Run it as
\`gatehouse screening try\` to give it files or folders, which the installed program may not read.

Config: ${SCREENING_FILE.standard}, or that name in $${SCREENING_FILE.variable}

Example:
  ${name} check "Are you free on Thursday?"`;
const COMMANDS = ["status", "check", "try", "screen", "inbox", "log", "prune"];

async function check(socket: Socket, text: string, isOutbound: boolean, asJson: boolean): Promise<Answer> {
  if (text.trim() === "") throw new UsageError("check needs some text.");
  const call_site = isOutbound ? "send" : "delivery";
  const result = await socket.check(withDefaults({ call_site, content: [{ text }] }));
  const { outcome, reason } = result;
  const lines = {
    pass: /^Nothing found/.test(reason) ? reason : `Nothing found: ${reason}`,
    flag: `Would be flagged: ${reason}`,
    hold: goesThrough(result)
      ? `Would be flagged, since on_hold is flag; the provider would hold it: ${reason}`
      : `Would be ${isOutbound ? "refused" : "held for you"}: ${reason}`,
    exempt: `Not screened: ${reason}`,
    unscreened: `${reason} It would ${goesThrough(result) ? "go through all the same" : "not go through"}.`,
  };
  return {
    code: isVerdict(outcome) && goesThrough(result) ? 0 : 2,
    stdout: asJson ? terminalJson(result) : visible(lines[outcome], 2000),
  };
}

async function screen(socket: Socket): Promise<Answer> {
  const result: Screening = await readStdin().then((text) => {
    const request = tryParseJson(text);
    if (request === undefined) throw new Refusal("standard input is empty, cut short or not JSON");
    const seconds = deadlineSeconds(loadScreeningConfig(socket.host));
    return withDeadline(seconds, () => screenRequest(socket, request));
  }).catch((error) => unusableRequest(messageOf(error)));
  return { code: goesThrough(result) ? 0 : 2, stdout: terminalJson(result) };
}

/** Whatever follows `check` may be somebody's text, and start with a dash. */
function withTextMarked(args: string[]): string[] {
  if (args[0] !== "check" || args.includes("--")) return args;
  const textAt = args.findIndex((arg) => arg.startsWith("-") && !/^--?[a-z]*$/.test(arg));
  return textAt > 0 ? args.toSpliced(textAt, 0, "--") : args;
}

async function run({ values, positionals }: Parsed<typeof OPTIONS>, host: Host): Promise<Answer> {
  const [command = "status", ...rest] = positionals;
  const { json: asJson = false, verify = false, outbound = false } = values;
  if (!COMMANDS.includes(command)) throw unknownCommand(command, COMMANDS);
  if (command !== "check" && command !== "try") refuseExtra(rest);
  refuseForeignOptions(command, values);
  if (values.doctor) return await doctorOf(name, host, asJson);
  if (command === "try") return await tryAnswer(rest, values, host);
  const socket = new Socket(host, printError);
  try {
    if (command === "screen") return await screen(socket);
    if (command === "prune") return await pruneAnswer(socket, values);
    if (command !== "check") await socket.door.tryToRecover();
    if (command === "status") return statusAnswer(socket, asJson);
    if (command === "log") return await logAnswer(host, verify, asJson);
    if (command === "inbox") return await inboxAnswer(socket.door, asJson);
    const text = rest.length > 0 || Deno.stdin.isTerminal() ? rest.join(" ") : await readStdin();
    return await check(socket, text, outbound, asJson);
  } finally {
    await socket.close();
  }
}

await runProgram({ name, help, options: OPTIONS }, run, withTextMarked);
