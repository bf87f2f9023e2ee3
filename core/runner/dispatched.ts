/** A guard's side of a call that the dispatcher hands it. The dispatcher asks the owner, answers and logs any block. */
import { decodeEvent } from "../clients/decode.ts";
import type { HookEvent } from "../clients/lib/event.ts";
import { tooSlow, withProcessDeadline } from "../lib/deadline.ts";
import type { Answer } from "../lib/process.ts";
import { writeLog } from "../log/record.ts";
import { type Caller, CONTROL_FIELD, type Handler } from "../program/handler.ts";
import { PASS, type Verdict } from "../verdict.ts";
import { handoffIn } from "./handoff.ts";

async function readLine(): Promise<string> {
  const [buffer, decoder] = [new Uint8Array(64 * 1024), new TextDecoder()];
  let line = "";
  for (let count; (count = await Deno.stdin.read(buffer));) {
    line += decoder.decode(buffer.subarray(0, count), { stream: true });
    if (buffer[count - 1] === 10) break;
  }
  return line;
}

export async function answerDispatcher(
  handler: Handler | undefined,
  caller: Caller,
): Promise<Answer> {
  if (handler === undefined) return { code: 0, stdout: JSON.stringify(PASS) };
  const seconds = handler.deadlineSeconds;
  let event: HookEvent | undefined;
  let verdict: Verdict | undefined;
  try {
    verdict = await withProcessDeadline(seconds, () => ({ message: tooSlow(seconds).message }), async () => {
      const { payload, acts, seen } = handoffIn(await readLine());
      // A dispatcher that is killed cannot end its guards, but its end of the pipe closes.
      Deno.stdin.read(new Uint8Array(1)).then(() => verdict ?? Deno.exit(2));
      const { client, ...decoded } = decodeEvent(payload, handler.wiredFor(caller), caller.client);
      event = decoded;
      const ignoresPauses = !!event.payload[CONTROL_FIELD];
      caller = { ...caller, client, acts, seen, host: { ...caller.host, ignoresPauses } };
      return await handler.decide(event, caller);
    });
  } catch (error) {
    handler.report?.(error, event);
    verdict = handler.onError(error, event, caller);
    handler.exitsAtOnce = true;
  }
  const { records = [], ...rest } = verdict;
  const { call, payload } = event ?? {};
  const origin = {
    client: caller.client.name,
    tool: call?.tool,
    session: payload?.session_id,
    cwd: call?.cwd,
  };
  writeLog(caller.host.log, records, origin);
  return { code: 0, stdout: JSON.stringify(rest), isAbrupt: handler.exitsAtOnce };
}
