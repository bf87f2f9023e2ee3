/** The path of every hook call: payload, neutral event, decision, verdict, and the client's answer. */
import { UNATTENDED_FLAG } from "../clients/asking.ts";
import { decodeEvent } from "../clients/decode.ts";
import { CAN_STOP_FLAG, ENTRY_FLAG } from "../clients/entry_flags.ts";
import type { HookEvent } from "../clients/lib/event.ts";
import { clientNamed, DEFAULT_CLIENT } from "../clients/mod.ts";
import { hasOwnEntry } from "../clients/own_entry.ts";
import { withConsent } from "../consent/mod.ts";
import {
  countWork,
  type TimeoutReport,
  tooSlow,
  withDeadline,
  withProcessDeadline,
} from "../lib/deadline.ts";
import { HISTORY_WANTED, messageOf } from "../lib/errors.ts";
import { type Host, processHost } from "../lib/host.ts";
import { type Answer, exitWith } from "../lib/process.ts";
import { takeStamp } from "../lib/stamp.ts";
import { readStdin } from "../lib/stdio.ts";
import { printable } from "../lib/text.ts";
import { type LogContext, type LogEntry, recordOf, writeLog } from "../log/record.ts";
import { type Caller, CONTROL_FIELD, failure, type Handler } from "../program/handler.ts";
import type { Verdict } from "../verdict.ts";
import { answerTo, isAsked, stopAnything } from "./answer.ts";
import { answerDispatcher } from "./dispatched.ts";
import { DISPATCHED_FLAG } from "./handoff.ts";

const INPUT_SECONDS = 10;

/** A program that clients start. */
export interface HookProgram {
  readonly name: string;
  /** What its wiring makes of a crash. */
  readonly onFailure: "block" | "allow";
  /** The flags that an entry may pass beside `--client`. One that takes a value ends in `=`. */
  readonly flags?: readonly string[];
  /** Undefined if it is turned off, and then its input is not read. */
  handler(host: Host): Handler | undefined | Promise<Handler | undefined>;
  /** Handles any other arguments. */
  commandLine(args: string[], host: Host): Promise<Answer>;
}

/** Each as `--flag` or `--flag=value`; undefined unless all are an entry's. A real parser would cost its import. */
export function hookFlags(args: readonly string[], own: readonly string[] = []): string[] | undefined {
  const [known, flags] = [
    ["--client=", UNATTENDED_FLAG, CAN_STOP_FLAG, ENTRY_FLAG, DISPATCHED_FLAG, ...own],
    [] as string[],
  ];
  for (let at = 0; at < args.length; at++) {
    const flag = known.includes(`${args[at]}=`) && at + 1 < args.length
      ? `${args[at]}=${args[++at]}`
      : args[at];
    if (!known.includes(flag.replace(/=.*/s, "="))) return undefined;
    flags.push(flag);
  }
  return flags;
}

/** One call. It keeps as much as is known so far, since what a failure must say depends on that. */
export class HookCall {
  #log?: string;
  #handler?: Handler;
  #caller?: Caller;
  #event?: HookEvent;
  #shownCall?: string;

  constructor(
    private readonly program: Omit<HookProgram, "commandLine">,
    private readonly flags: readonly string[],
  ) {}

  /** `limit` keeps the deadline. Rejects with any failure, which {@link failed} answers. */
  async answer(
    host: Host,
    read: () => Promise<string>,
    limit = withProcessDeadline<Answer>,
  ): Promise<Answer> {
    const isDispatched = this.flags.includes(DISPATCHED_FLAG);
    this.#log = isDispatched ? undefined : host.log;
    const handler = this.#handler = await this.program.handler(host);
    if (handler === undefined && !isDispatched) return { code: 0 };
    const name = this.flags.find((flag) => flag.startsWith("--client="))?.slice("--client=".length);
    const wired = name === undefined ? undefined : clientNamed(name);
    let caller = this.#caller = { client: wired ?? DEFAULT_CLIENT, host, flags: this.flags };
    if (isDispatched || !handler) return await answerDispatcher(handler, caller);
    const seconds = handler.deadlineSeconds;
    return await limit(seconds, (at) => this.#timeoutReport(seconds, at), async () => {
      const text = await (seconds > INPUT_SECONDS ? withDeadline(INPUT_SECONDS, read) : read());
      countWork(text.length);
      const { client, ...event } = decodeEvent(text, handler.wiredFor(caller), wired);
      this.#event = event;
      caller = this.#caller = {
        ...caller,
        host: event.payload[CONTROL_FIELD] ? { ...host, ignoresPauses: true } : host,
        client,
      };
      const isBorrowed = wired !== undefined && client.name !== wired.name;
      if (isBorrowed && hasOwnEntry(this.program.name, client, event, host)) return { code: 0 };
      const verdict = await withConsent(handler, event, caller).catch(async (error) => {
        await this.#describeCall();
        throw error;
      });
      if (verdict.action !== "allow" || verdict.records?.length) await this.#describeCall();
      const answer = answerTo(verdict, event, caller, this.program.onFailure === "block");
      this.#record(verdict, isAsked(verdict, event, caller.client));
      return { ...answer, isAbrupt: handler.exitsAtOnce };
    });
  }

  failed(error: unknown): Answer {
    const [handler, caller, failsClosed] = [this.#handler, this.#caller, this.program.onFailure === "block"];
    handler?.report?.(error, this.#event);
    const kind = this.#event?.kind ?? (caller && handler?.wiredFor(caller));
    if (!handler || !caller || !kind) {
      if (!failsClosed) return { code: 0 };
      const verdict = failure(this.program.name, error);
      this.#record(verdict, false);
      return stopAnything(verdict.reason, caller?.client);
    }
    const verdict = handler.onError(error, this.#event, caller);
    const event = this.#event ?? { kind, payload: {} };
    this.#record(verdict, isAsked(verdict, event, caller.client));
    return answerTo(verdict, event, caller, failsClosed);
  }

  /** Few calls are logged, so the code that masks one is loaded late. */
  async #describeCall(): Promise<void> {
    const call = this.#log && this.#event?.call;
    if (!call) return;
    // The verdict stands, even for a call that is too malformed to describe.
    this.#shownCall = await import("../clients/logged_call.ts").then(({ loggedCall }) => loggedCall(call))
      .catch(() => undefined);
  }

  get #logContext(): LogContext {
    const { call, payload } = this.#event ?? {};
    return {
      client: this.#caller?.client.name,
      tool: call?.tool,
      session: payload?.session_id,
      cwd: call?.cwd,
      call: this.#shownCall,
      callId: payload?.tool_use_id,
    };
  }

  /** Logs the answer that is given. A decision that ends after its time limit was not, so only the first counts. */
  #record(
    { action, reason, cause = "unstated", subject, program, questions = [], records = [] }: Verdict,
    isQuestion: boolean,
  ): void {
    // The call comes again with its history, and is logged then.
    if (reason.startsWith(HISTORY_WANTED)) return;
    const isShown = action !== "allow" && !this.#event?.payload[CONTROL_FIELD];
    const rule = [...new Set(questions.map(({ rule }) => rule))].join(", ") || undefined;
    const refusal: LogEntry = { event: isQuestion ? "question" : "block", cause, subject, program, rule };
    const entries = records.filter(({ event }) => event !== "send" || action === "allow");
    // Any part of a call that screening has stopped may be the text that it holds.
    const context = { ...this.#logContext, ...cause === "held" && { call: undefined } };
    writeLog(this.#log, isShown ? [...entries, refusal] : entries, context);
    this.#log = undefined;
  }

  #timeoutReport(seconds: number, at: number): TimeoutReport {
    const line = JSON.stringify(recordOf({ event: "block", cause: "limit" }, this.#logContext, at)) + "\n";
    const message = failure(this.program.name, tooSlow(seconds)).reason;
    return { message, log: this.#log ? { path: this.#log, line } : undefined };
  }
}

/** A program's whole process: one payload in and one answer out, or else its command line. */
export function runHookProgram(program: HookProgram): Promise<void> {
  const [stamp, args] = takeStamp(Deno.args);
  const flags = hookFlags(args, program.flags);
  const call = new HookCall(program, flags ?? []);
  const isOwnersMistake = flags === undefined && program.onFailure === "allow";
  return exitWith(
    () => flags ? call.answer(processHost(stamp), readStdin) : program.commandLine(args, processHost(stamp)),
    (error) => isOwnersMistake ? { code: 1, stderr: printable(messageOf(error)) } : call.failed(error),
  );
}
