/** What a tool sends through, by its name and by the action that its arguments ask for. */
import type { ToolName } from "../../clients/lib/event.ts";
import { fieldsOf, isObject, stringsIn, textOf } from "../../lib/json.ts";
import type { Medium, ToolUse } from "../lib/act.ts";
import { addressesIn } from "../lib/addresses.ts";
import { partiesIn } from "../lib/parties.ts";
import { bare, listOf, setOf, singular, wordsIn } from "../lib/words.ts";
import { ALWAYS_GATED, snakeCase } from "./known_tools.ts";
import { type Circumstances, hasVerb, isElsewhere, mediumByName, onlyReads } from "./name_rule.ts";

export const MAX_NAME_LENGTH = 512;

const MAILBOX_KEYS = setOf(
  "spacename spaceid usergoogleemail draftid replythreadid replytomessageid inboxid broadcastid",
);
const CHAT_KEYS = setOf("channel channelid chatid threadts agentid");
const ACTION_KEYS = listOf("action operation op method command mode");

/** A tool that does several things is named for one of these, after `manage` or with no verb. */
const SUBJECTS = listOf("mail email gmail outlook calendar drive");
const MANAGED = [...SUBJECTS, "event", "meeting", "draft", "scratchpad"];
const SUBJECT_TAILS = listOf("tool action operation manager api message event draft");

function hasKey(input: unknown, keys: ReadonlySet<string>): boolean {
  return Object.entries(fieldsOf(input)).some(([key, value]) => value !== null && keys.has(bare(key)));
}

function addressesMailbox(input: unknown): boolean {
  // Arguments that cannot be read might address anything.
  return !isObject(input) || hasKey(input, MAILBOX_KEYS) || textOf(input.raw) !== undefined ||
    partiesIn(input).recipients.length > 0;
}

/** Mail, Chat and agents all have a `send_message`. With these arguments it is mail or Chat on any server. */
function isMailMessage(input: unknown): boolean {
  return !isObject(input) || hasKey(input, MAILBOX_KEYS) ||
    listOf("to recipient recipients cc bcc").some((key) =>
      stringsIn(input[key]).flatMap(addressesIn).length > 0
    );
}

/** The name without `manage`, if it is that of a tool that does several things. */
function subjectOf(name: string): string | undefined {
  const words = wordsIn(name);
  const rest = words.filter((word) => word !== "manage");
  const nouns = rest.map(singular);
  if (hasVerb(rest.filter((word) => word !== "draft").join(" "))) return undefined;
  if (rest.length < words.length) {
    return nouns.some((noun) => MANAGED.includes(noun)) ? rest.join(" ") : undefined;
  }
  const last = SUBJECT_TAILS.includes(nouns.at(-1)!) ? nouns.at(-2) : nouns.at(-1);
  return SUBJECTS.includes(last!) ? rest.join(" ") : undefined;
}

export const actionsIn = (input: unknown): string[] =>
  ACTION_KEYS.flatMap((key) => textOf(fieldsOf(input)[key])?.slice(0, MAX_NAME_LENGTH) ?? []);

/** Whether a tool is named for reading, or is named for no verb and asked only to read. */
export function onlyLooks(name: string, input: unknown): boolean {
  const actions = hasVerb(name) ? [name] : actionsIn(input);
  return actions.length > 0 && actions.every(onlyReads);
}

function mediumOfCall(name: string, input: unknown, call: Circumstances): Medium | undefined {
  const actions = actionsIn(input);
  // On a server for something else, only a known tool's exact name counts.
  const exact = name.replaceAll("-", "_").replaceAll(".", "_");
  const known = ALWAYS_GATED.has(exact) || isElsewhere(call) ? exact : snakeCase(name);
  const always = ALWAYS_GATED.get(known)?.[0][1].medium;
  const isManager = name.toLowerCase().includes("manage") && wordsIn(name).includes("manage");
  if (always) return isManager && actions.length > 0 && actions.every(onlyReads) ? undefined : always;
  if (known === "send_message" && isMailMessage(input)) return "mail";

  if (onlyReads(name)) return undefined;
  const [own, subject] = [mediumByName(name, call), subjectOf(name)];
  if (subject === undefined) return own;
  // With no action to read, it may do any of the things that it can.
  const possible = isManager || call.addressesMailbox() ? ["create", "share"] : [];
  const target = textOf(fieldsOf(input).target)?.slice(0, MAX_NAME_LENGTH) ?? "";
  const names = (actions.length > 0 ? actions : possible).flatMap((
    action,
  ) => [`${subject} ${action}`, `${subject} ${action} ${target}`]);
  const medium = names.map((name) => mediumByName(name, call)).find(Boolean);
  return actions.length > 0 ? medium : own ?? medium;
}

/** What it sends through an account, under one reading of its name. `isListed`: the owner has said whose that server is. */
export function mediumOf(use: ToolUse, { server, name }: ToolName, isListed: boolean): Medium | undefined {
  const call = {
    server,
    isListed,
    addressesMailbox: () => addressesMailbox(use.input),
    addressesChat: () => hasKey(use.input, CHAT_KEYS),
  };
  // What is missing from a name may be any verb.
  return mediumOfCall(use.inner?.names.at(-1) ?? name, use.input, call) ??
    (use.isCut && !isElsewhere(call) ? "mail" : undefined);
}

const SENDING = /\b((re)?send(e?mail|message)?|forward|post|reply)\b/;
const READING = "get|list|read|search|fetch|find|view|query|show|retrieve|lookup|download|open";
/** `post`, `reply` or `send as` as the thing that is read. */
const READ_NOUN = new RegExp(`\\b(${READING})\\b((?! (and|then) ).)*? (post|reply|send as)\\b`, "g");

/** Whether a name has a word for sending, whatever it sends. */
export function isNamedAsSend(name: string): boolean {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z]+/g, " ");
  return SENDING.test(words.replace(READ_NOUN, ""));
}
