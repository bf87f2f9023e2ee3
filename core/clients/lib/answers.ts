import type { JsonObject } from "../../lib/json.ts";
import type { Answer } from "../../lib/process.ts";
import type { Verdict } from "../../verdict.ts";
import type { HookEvent } from "./event.ts";

/** The answers that a client honours. Several obvious ones leak, and some silently. */
export interface Answers {
  /** Stops a call, in the way that also holds if the program is wired to fail closed. */
  refuse(reason: string): Answer;
  /** Stops a call with exit 0, for a program that is wired to fail open. */
  deny(reason: string): Answer;
  /** Puts a call to the user; a yes runs it with `input`, if that is given. Absent if the client would run it unasked. */
  ask?(question: string, input?: JsonObject): Answer;
  /** Has a call go on with this input, and grants it nothing. */
  rewrite?(input: JsonObject, context?: string): Answer;
  /** Keeps a tool's result from the model. Absent if nothing can. */
  withhold?(notice: string, payload: JsonObject): Answer;
  /** Sends a finished reply back to the model. */
  sendBack(reason: string): Answer;
  /** The client's own way to do what {@link withNotice} does. */
  withNotice?(answer: Answer, notice: string | undefined): Answer;
  /** Says that it has no objection. Absent if silence does. */
  pass?(kind: HookEvent["kind"]): Answer;
  /** Stops nothing. `event` is the client's name for it. */
  advise(advice: Pick<Verdict, "context" | "notice">, event: string): Answer;
}

export const jsonAnswer = (value: JsonObject): Answer => ({ code: 0, stdout: JSON.stringify(value) });

/** Exit 2 with text on stderr is the one refusal that every client honours. */
export const refuse = (reason: string): Answer => ({ code: 2, stderr: reason });

export function permission(
  permissionDecision: "deny" | "ask",
  reason: string,
  updatedInput?: JsonObject,
): JsonObject {
  const decision = { permissionDecision, permissionDecisionReason: reason, updatedInput };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } };
}

/** For a client that hands the question to the model when it is headless, which a hook cannot tell. */
export const askOrRefuse = (question: string): Answer =>
  jsonAnswer(permission("ask", `${question}\nWith no answer, this is refused and left to the owner.`));

/** What most clients share. */
export const COMMON_ANSWERS: Answers = {
  refuse,
  deny: (reason) => jsonAnswer(permission("deny", reason)),
  sendBack: (reason) => jsonAnswer({ decision: "block", reason }),
  advise: ({ context, notice }, hookEventName) =>
    jsonAnswer({
      systemMessage: notice,
      hookSpecificOutput: context && { hookEventName, additionalContext: context },
    }),
};

/** A JSON answer, with something for the user beside it. */
export function withNotice(answer: Answer, notice: string | undefined): Answer {
  return notice && answer.stdout
    ? jsonAnswer({ ...JSON.parse(answer.stdout), systemMessage: notice })
    : answer;
}
