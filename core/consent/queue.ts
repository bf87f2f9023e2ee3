/** Keeps a request that nobody could be asked about, until the owner reviews it. */
import { TABLE_VARIABLES } from "../acts/family_words.ts";
import type { HookEvent } from "../clients/lib/event.ts";
import { loggedCall } from "../clients/logged_call.ts";
import { commandOf, directoryOf, isKind } from "../clients/tools.ts";
import { mayReadVariable } from "../lib/host.ts";
import { digestOf } from "../lib/json_digest.ts";
import { maskSecrets } from "../lib/secrets.ts";
import { quoted } from "../lib/text.ts";
import type { Caller } from "../program/handler.ts";
import { jointText, type Verdict } from "../verdict.ts";
import { textOfCall } from "./calls.ts";
import { isAbout, isWaiting, type Request, withoutCode } from "./request.ts";
import type { Store } from "./store.ts";

const MAX_SHOWN = 1000;
const HISTORY_FIELDS = ["session_id", "transcript_path", "agent_id"];

/** Masks any secret that a rule has quoted, since a question is shown and stored. */
export function withoutSecrets(verdict: Verdict): Verdict {
  const questions = verdict.questions!.map((one) => (
    { ...one, scope: maskSecrets(one.scope), text: maskSecrets(one.text), summary: maskSecrets(one.summary) }
  ));
  return { ...verdict, questions, question: jointText(questions) };
}

/** What a request keeps of its call. That is never more than the owner is shown. */
export async function storedCall(
  { call: given, payload }: HookEvent,
  { client, host }: Caller,
): Promise<Pick<Request, "call" | "logged_call" | "call_digest" | "retry">> {
  const [call, isShell, folder] = [given!, isKind(given!, "shell"), directoryOf(given!, host.home)];
  const whole = isShell ? commandOf(call) : `${call.tool} ${JSON.stringify(call.input)}`;
  const text = maskSecrets(whole);
  const rest = text.length > MAX_SHOWN ? `, and ${text.length - MAX_SHOWN} more characters` : "";
  const variables = TABLE_VARIABLES.filter((name) => mayReadVariable(name) && host.env(name))
    .map((name) => [name, host.env(name)!]);
  const isPlain = !rest && text === whole && variables.every(([, value]) => maskSecrets(value) === value);
  return {
    call: `In: ${quoted(folder)}\n${isShell ? "Command" : "Call"}: ${quoted(text, MAX_SHOWN)}${rest}`,
    logged_call: loggedCall(call),
    call_digest: await digestOf(textOfCall(call, host.home)),
    retry: !isPlain ? undefined : {
      client: client.name,
      call: isShell ? { ...call, input: { command: whole }, cwd: folder } : call,
      payload: Object.fromEntries(HISTORY_FIELDS.map((key) => [key, payload[key]])),
      variables: Object.fromEntries(variables),
    },
  };
}

/** Saves the request before it drops those that it replaces, so that a kill loses none. */
export function enqueue(request: Request, { requests, save, remove }: Store): void {
  const { id, digest, call_digest, session, questions } = request;
  save({ ...request, spent_by: requests.find((one) => one.id === id)?.spent_by });
  for (const one of requests.filter((one) => isWaiting(one) && one.id !== id)) {
    if (one.call_digest === call_digest && one.digest !== digest) remove(one);
    else if (one.channel === "code" && one.session === session && isAbout(one, questions)) {
      save(withoutCode(one));
    }
  }
}
