import { CAN_STOP_FLAG, STOP_CODE } from "../clients/entry_flags.ts";
import { withNotice } from "../clients/lib/answers.ts";
import type { Client } from "../clients/lib/client.ts";
import type { HookEvent } from "../clients/lib/event.ts";
import { DEFAULT_CLIENT } from "../clients/mod.ts";
import { fieldsOf } from "../lib/json.ts";
import type { Answer } from "../lib/process.ts";
import type { Caller } from "../program/handler.ts";
import type { Verdict } from "../verdict.ts";

const stop = (text: string): Answer => ({ code: STOP_CODE, stderr: text });

/** Whether the verdict is put to the client's user. Any other `ask` is answered as a block. */
export function isAsked({ action, awaitsCode }: Verdict, { kind }: HookEvent, { answers }: Client): boolean {
  if (kind !== "pre_tool") return false;
  return action === "ask" ? !!answers.ask : action === "block" && !!awaitsCode;
}

/** A verdict in a client's words. The wiring of a program that does not fail closed would swallow an exit 2. */
export function answerTo(
  verdict: Verdict,
  event: HookEvent,
  { client, flags }: Pick<Caller, "client" | "flags">,
  failsClosed: boolean,
): Answer {
  const { action, reason, question, command, context, notice, secret, warning, fault } = verdict;
  const [{ kind, payload }, { answers, events }] = [event, client];
  const warned = (answer: Answer): Answer => (answers.withNotice ?? withNotice)(answer, warning);
  if (fault) return { code: 1, stderr: fault };
  if (secret) {
    // At a prompt, output that the shell has spoilt is handed to the model as text.
    return kind === "stop" ? answers.advise({ notice: secret }, events.stop!) : stop(secret);
  }
  if (action === "allow" && command && answers.rewrite) {
    return withNotice(answers.rewrite({ ...fieldsOf(payload.tool_input), command }, context), notice);
  }
  if (action === "allow") {
    const name = kind === "other" ? String(payload.hook_event_name) : events[kind];
    const isHeard = kind !== "other" || name === client.failedToolEvent;
    if (name && isHeard && (context || notice)) return answers.advise({ context, notice }, name);
    return answers.pass?.(kind) ?? { code: 0 };
  }
  if (kind === "other") return answers.refuse(reason);
  if (kind === "stop") return warned(answers.sendBack(reason));
  if (kind === "post_tool" && answers.withhold) return answers.withhold(reason, payload);
  if (action === "ask" && isAsked(verdict, event, client)) {
    return answers.ask!(question!, command ? { ...fieldsOf(payload.tool_input), command } : undefined);
  }
  if (failsClosed) return answers.refuse(reason);
  if (flags.includes(CAN_STOP_FLAG)) return stop(warning ? `${reason}\n${warning}` : reason);
  return warned(answers.deny(reason));
}

/** For when the event is not known: it stops a call, and in most clients withholds an MCP result too. */
export function stopAnything(reason: string, client: Client = DEFAULT_CLIENT): Answer {
  const refusal = client.answers.refuse(reason);
  // A client that takes the reason from the output loses it among other keys.
  if (refusal.stdout) return refusal;
  const { sendBack, withhold } = DEFAULT_CLIENT.answers;
  const fields = [sendBack(reason), withhold!(reason, {})].map(({ stdout }) => JSON.parse(stdout!));
  return { ...refusal, stdout: JSON.stringify(Object.assign({}, ...fields)) };
}
