/** The one record of what was put to the owner, whichever rule asked and however they answer. */
import type { ToolCall } from "../clients/lib/event.ts";
import { fieldsOf, isObject, type JsonObject } from "../lib/json.ts";
import { digestOf } from "../lib/json_digest.ts";
import { jointText, type Question, type Topic } from "../verdict.ts";
import type { Heard } from "./session.ts";

/** How long a yes that was given beforehand lasts. */
export const YES_MINUTES = 15;
/** A dialog may stay open overnight, and no event reports a no. */
const KEPT_MINUTES = 24 * 60;
/** After a review, the agent may not be resumed until the next night. */
export const REVIEWED_MINUTES = KEPT_MINUTES;
/** How long a request waits, and how long a no stands. The owner may be away for some days. */
const WAITING_MINUTES = 7 * KEPT_MINUTES;

export type Channel = "dialog" | "code" | "terminal";

export interface StoredCode {
  readonly salt: string;
  readonly hash: string;
  readonly wrong_tries: number;
  readonly shown_at: string;
  /** The last prompt that offered a code or asked for one. */
  readonly tried_by?: Heard;
}

/** All that it takes to decide a call again. */
export interface Retry {
  readonly client: string;
  readonly call: ToolCall;
  /** The fields of the payload that lead to the session's history. */
  readonly payload: JsonObject;
  /** The client's variables that choose a repository or an account. */
  readonly variables: Readonly<Record<string, string>>;
}

export interface Request {
  readonly version: 1;
  readonly id: string;
  /** A hash of each question's rule, scope and digest. A yes is for the call that gives the same hash. */
  readonly digest: string;
  readonly state: "asked" | "granted" | "denied" | "spent";
  /** How the owner was asked or, once it is granted, how they answered. */
  readonly channel: Channel;
  readonly session: string;
  readonly asked_at: string;
  readonly questions: readonly Question[];
  /** For a dialog: what its guards hold a yes for already. That is spent only if the call runs. */
  readonly approved?: readonly Topic[];
  /** The call as the owner is shown it, if no dialog shows it. */
  readonly call?: string;
  /** The same, as the log may keep it. */
  readonly logged_call?: string;
  /** A hash of the call, by which a retry with other facts replaces this request. */
  readonly call_digest?: string;
  /** Kept only if `call` shows all of it, and it has no secret. */
  readonly retry?: Retry;
  /** For a dialog: the keys that the call may have once it has run. */
  readonly calls?: readonly string[];
  /** For a dialog: whether its guards wait to hear that the session has gone on. */
  readonly is_open?: boolean;
  /** Made only when the owner is shown it. */
  readonly code?: StoredCode;
  readonly granted_at?: string;
  /** How long the yes lasts, if not {@link YES_MINUTES}. */
  readonly yes_minutes?: number;
  readonly denied_at?: string;
  readonly spent_by?: Heard;
}

export const timestamp = (): string => new Date(Date.now()).toISOString();

/** Either way, since a time from a wrong clock would otherwise last until it comes. */
export const isWithin = (minutes: number, since: unknown): boolean =>
  Math.abs(Date.now() - Date.parse(String(since))) <= minutes * 60_000;

const hasTexts = (value: unknown, keys: readonly string[]): boolean =>
  isObject(value) && keys.every((key) => typeof value[key] === "string");

/** Whether a stored value is a whole request that has not run out. */
export function isCurrent(value: unknown): value is Request {
  if (!isObject(value) || value.version !== 1 || !Array.isArray(value.questions)) return false;
  return hasTexts(value, ["id", "digest", "state", "channel", "session"]) && value.questions.length > 0 &&
    value.questions.every((question) => hasTexts(question, ["rule", "scope", "text", "summary"])) &&
    Array.isArray(value.calls ?? []) && Array.isArray(value.approved ?? []) &&
    isWithin(
      value.state === "denied" || isWaiting(value as unknown as Request) ? WAITING_MINUTES : KEPT_MINUTES,
      value.denied_at ?? value.granted_at ?? value.asked_at,
    );
}

/** Whether a code or a terminal can still say yes to it. */
export const isWaiting = ({ state, channel }: Request): boolean => state === "asked" && channel !== "dialog";

export const hasYes = ({ state, granted_at, yes_minutes = YES_MINUTES }: Request): boolean =>
  state === "granted" && isWithin(yes_minutes, granted_at);

/** When a granted request's yes runs out. */
export const endOfYes = ({ granted_at, yes_minutes = YES_MINUTES }: Request): string =>
  new Date(Date.parse(granted_at!) + yes_minutes * 60_000).toISOString();

/** Without its code, a request still waits for a terminal. */
export const withoutCode = (request: Request): Request => ({
  ...request,
  channel: "terminal",
  code: undefined,
});

export const granted = (request: Request, channel: "code" | "terminal"): Request => (
  { ...request, state: "granted", channel, granted_at: timestamp(), code: undefined }
);

export const isAbout = ({ questions }: Request, topics: readonly Topic[]): boolean =>
  questions.some((one) => topics.some(({ rule, scope }) => one.rule === rule && one.scope === scope));

/** All that a guard may have to hear the end of. */
export const topicsOf = ({ questions, approved = [] }: Request): Topic[] => [
  ...questions,
  ...approved,
];

export const summaryOf = ({ questions }: Request): string =>
  questions.map(({ summary }) => summary).join(", and ");

/** All of a request, for where there is room. The call follows, unless a question has all of it. */
export function wholeText({ questions, call, retry }: Request, home: string): string {
  const text = jointText(questions, Infinity);
  const short = (lines: string): string => `${lines}\n`.replaceAll(`${home}/`, "~/");
  const whole = retry && `\nIn ${retry.call.cwd}:\n  ${fieldsOf(retry.call.input).command}`;
  return !call || (whole && short(text).includes(short(whole))) ? text : `${text}\n${call}`;
}

/** `call` is the text of the call, which is what a yes covers for a question with no digest of its own. */
export async function newRequest(
  asked: readonly Question[],
  channel: Channel,
  session: string,
  call: string = "",
): Promise<Request> {
  // What the agent is told may quote the whole call, and is not kept.
  const questions = await Promise.all(
    asked.map(async ({ rule, scope, digest, text, summary, subject, commit, followUp }) => {
      digest ??= await digestOf(call, text);
      return { rule, scope, digest, text, summary, subject, commit, followUp };
    }),
  );
  const digest = await digestOf(...questions.map(({ rule, scope, digest }) => [rule, scope, digest]).sort());
  // Each session has its own dialog and code. A request for the terminal waits once, whoever repeats it.
  const id = (await digestOf(digest, channel === "terminal" ? "" : session)).slice(0, 12);
  return { version: 1, id, digest, state: "asked", channel, session, asked_at: timestamp(), questions };
}
