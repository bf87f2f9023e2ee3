import { type Answer, answerByExitCode } from "../clients/lib/client.ts";
import { decodeEvent } from "../clients/decode.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { clientNamed, sender } from "../clients/mod.ts";
import { type Host, processHost } from "../lib/host.ts";
import { takeStamp } from "../lib/stamp.ts";
import { readStdin } from "../lib/stdio.ts";
import type { Verdict } from "../verdict.ts";
import { failure } from "../program/failure.ts";
import { hookClient } from "../program/hook_client.ts";
import { exitWith, withDeadline } from "../lib/process.ts";

export interface Guard {
  readonly name: string;
  /** Shorter than the client's time-out, which would let the call run. */
  readonly deadlineSeconds: number;
  /** A flag that only says "run as a hook". */
  readonly hookFlag?: string;
  judge(call: ToolCall, host: Host): Promise<Verdict>;
  /** Handles any arguments other than a client's. */
  byHand(args: string[], host: Host): Promise<Answer>;
}

/** A guard's whole process: one payload in, one answer out, and a block on any failure. */
export function runGuard(guard: Guard): Promise<void> {
  return exitWith(async () => {
    const [stamp, args] = takeStamp(Deno.args);
    const host = processHost(stamp);
    const name = hookClient(args.filter((arg) => arg !== guard.hookFlag));
    if (name === undefined) return await guard.byHand(args, host);
    const client = clientNamed(name);
    return await withDeadline(guard.deadlineSeconds, async () => {
      const { kind, call, payload } = decodeEvent(await readStdin());
      return kind === "pre_tool"
        ? sender(client, payload).answer(await guard.judge(call!, host))
        : { code: 0 };
    });
  }, (error) => answerByExitCode(failure(guard.name, error)));
}
