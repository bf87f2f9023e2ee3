import { SCREENING_FILE } from "../../core/config/places.ts";
import { type Answer, answerByExitCode, type Client } from "../../core/clients/lib/client.ts";
import { decodeEvent } from "../../core/clients/decode.ts";
import type { HookEvent, ToolCall } from "../../core/clients/lib/event.ts";
import { clientNamed, sender } from "../../core/clients/mod.ts";
import { readConfig } from "../../core/config/read.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { type Host, processHost } from "../../core/lib/host.ts";
import { exitWith, withDeadline } from "../../core/lib/process.ts";
import { failure } from "../../core/program/failure.ts";
import { takeStamp } from "../../core/lib/stamp.ts";
import { readStdin } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import { mayTrespass } from "../../core/protection/tool_calls.ts";
import { stopAnything, withhold } from "../../core/clients/claude/withhold.ts";

const INPUT_SECONDS = 10;
const HOOK_ARGUMENTS = /^((--after|--(client|except)[=\0][^\0]*)(\0|$))*$/;

/** As much as is known so far, since what a failure must say depends on it. */
const known: { client?: Client; event?: HookEvent; isAfter?: boolean } = {};

/** A client's own tool is about to run, and no rule can name it. This needs neither the config's reader nor the socket. */
function isPlainlyFine(call: ToolCall, host: Host): boolean {
  if (call.readings.some(({ server }) => server !== undefined) || mayTrespass(call, host)) return false;
  const file = readConfig(SCREENING_FILE, host, (text) => text.includes("send"));
  return file.state !== "loaded" || !file.value;
}

async function main(): Promise<Answer> {
  const [stamp, args] = takeStamp(Deno.args);
  const line = args.join("\0");
  if (!HOOK_ARGUMENTS.test(line)) {
    return await (await import("./command_line.ts")).byHand(args, processHost(stamp));
  }
  const values = (flag: string): string[] =>
    [...line.matchAll(new RegExp(`--${flag}[=\\0]([^\\0]*)`, "g"))].map(([, value]) => value);
  known.isAfter = args.includes("--after");
  known.client = clientNamed(values("client")[0] ?? "claude");
  const event = known.event = decodeEvent(await withDeadline(INPUT_SECONDS, readStdin));
  known.client = sender(known.client, event.payload);
  const host = processHost(stamp);
  if (!event.call || (event.kind === "pre_tool" && isPlainlyFine(event.call, host))) return { code: 0 };
  return await (await import("./decide.ts")).decide(event, known.client, values("except"), host);
}

function onError(error: unknown): Answer {
  const { client, event, isAfter } = known;
  const verdict = failure("screening-hook", error);
  if (event?.kind === "pre_tool" && !isAfter) return answerByExitCode(verdict);
  if (!client || (!event && !isAfter)) return stopAnything(verdict.reason);
  const notice = `Gatehouse withheld this result, and has not stored it; the call itself has run.
Why: screening-hook could not check it: ${printable(messageOf(error), 300)}.
Next: tell the owner, who can run \`gatehouse doctor\`.`;
  return withhold(client.name, notice, event?.payload);
}

await exitWith(main, onError);
