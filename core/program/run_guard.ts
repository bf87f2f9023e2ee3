import { type Answer, answerByExitCode } from "../clients/client.ts";
import { decodeEvent } from "../clients/decode.ts";
import type { ToolCall } from "../clients/event.ts";
import { clientNamed } from "../clients/mod.ts";
import { messageOf } from "../errors.ts";
import { type Host, processHost, takeStamp } from "../host.ts";
import { readStdin } from "../stdio.ts";
import { printable } from "../text.ts";
import { block, type Verdict } from "../verdict.ts";
import { exitWith, withDeadline } from "./lifecycle.ts";

export interface Guard {
  readonly name: string;
  /** Shorter than the client's time-out, which would let the call run. */
  readonly deadlineSeconds: number;
  judge(call: ToolCall, host: Host): Promise<Verdict>;
  /** Handles any arguments other than a client's. */
  byHand(args: string[], host: Host): Promise<Answer>;
}

/** The client's name if these are a hook's arguments. A real parser would cost every call its import. */
export function hookClient(args: readonly string[]): string | undefined {
  return args.length === 0 ? "claude" : /^--client[=\0]([^\0]*)$/.exec(args.join("\0"))?.[1];
}

function failure(name: string, error: unknown): Answer {
  return answerByExitCode(block([], {
    what: `this call, because ${name} could not check it`,
    why: printable(messageOf(error), 500),
    next: "correct that and try again; if it keeps happening, ask the owner to run `gatehouse doctor`.",
  }));
}

/** A guard's whole process: one payload in, one answer out, and a block on any failure. */
export function runGuard(guard: Guard): Promise<void> {
  return exitWith(async () => {
    const [stamp, args] = takeStamp(Deno.args);
    const host = processHost(stamp);
    const name = hookClient(args);
    if (name === undefined) return await guard.byHand(args, host);
    const client = clientNamed(name);
    return await withDeadline(guard.deadlineSeconds, async () => {
      const { kind, call } = decodeEvent(await readStdin());
      return kind === "pre_tool" ? client.answer(await guard.judge(call!, host)) : { code: 0 };
    });
  }, (error) => failure(guard.name, error));
}
