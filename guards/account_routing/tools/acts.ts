/** What a tool call would do through an account: by its name, by its action, or by the tools that it runs. */
import type { ToolName } from "../../../core/clients/lib/event.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import { fieldsOf, isObject, type JsonObject, stringsIn, textOf } from "../../../core/lib/json.ts";
import { addressesIn } from "../../../core/acts/lib/addresses.ts";
import { partiesIn } from "../../../core/acts/lib/parties.ts";
import { listsServer } from "../lib/servers.ts";
import { bare, listOf, setOf, singular, wordsIn } from "../../../core/acts/lib/words.ts";
import { innerCalls, isExecutor } from "../../../core/acts/tools/executors.ts";
import { ALWAYS_GATED, snakeCase } from "../../../core/acts/tools/known_tools.ts";
import {
  type Circumstances,
  hasVerb,
  isElsewhere,
  kindOf,
  onlyReads,
} from "../../../core/acts/tools/name_rule.ts";
import type { Kind } from "../../../core/acts/tools/vocabulary.ts";

/** One use of a tool that acts outwardly. */
export interface ToolAct {
  readonly name: string;
  readonly kind: Kind;
  readonly input: JsonObject;
  /** If another tool carries this one: what holds its arguments, and the whole call without any other that it carries. */
  readonly carrier?: { readonly holder: JsonObject; readonly call: JsonObject };
}

/** What the config adds to the rule. */
export interface OwnersChoices {
  readonly gated: readonly string[];
  readonly exempt: readonly string[];
  /** Whether it says which account the call's server acts as. */
  readonly isListed: boolean;
}

const MAX_NAME_LENGTH = 512;
const MAX_DEPTH = 4;

const MAILBOX_KEYS = setOf(
  "spacename spaceid usergoogleemail draftid replythreadid replytomessageid inboxid broadcastid",
);
const CHAT_KEYS = setOf("channel channelid chatid threadts agentid");
const ACTION_KEYS = listOf("action operation op method command mode");

/** A tool that does several things is named for one of these, after `manage` or with no verb. */
export const SUBJECTS = "mail email gmail outlook calendar drive";
export const MANAGED = `${SUBJECTS} event meeting draft scratchpad`;
export const SUBJECT_TAILS = "tool action operation manager api message event draft";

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
    return nouns.some((noun) => listOf(MANAGED).includes(noun)) ? rest.join(" ") : undefined;
  }
  const last = listOf(SUBJECT_TAILS).includes(nouns.at(-1)!) ? nouns.at(-2) : nouns.at(-1);
  return listOf(SUBJECTS).includes(last!) ? rest.join(" ") : undefined;
}

function kindOfCall(name: string, input: unknown, call: Circumstances): Kind | undefined {
  const fields = fieldsOf(input);
  const actions = ACTION_KEYS.flatMap((key) => textOf(fields[key])?.slice(0, MAX_NAME_LENGTH) ?? []);
  // On a server for something else, only a known tool's exact name counts.
  const exact = name.replaceAll("-", "_").replaceAll(".", "_");
  const known = ALWAYS_GATED.has(exact) || isElsewhere(call) ? exact : snakeCase(name);
  const always = ALWAYS_GATED.get(known);
  const isManager = name.toLowerCase().includes("manage") && wordsIn(name).includes("manage");
  if (always) return isManager && actions.length > 0 && actions.every(onlyReads) ? undefined : always;
  if (known === "send_message" && isMailMessage(input)) return "mail";

  if (onlyReads(name)) return undefined;
  const [own, subject] = [kindOf(name, call), subjectOf(name)];
  if (subject === undefined) return own;
  // With no action to read, it may do any of the things that it can.
  const possible = isManager || call.addressesMailbox() ? ["create", "share"] : [];
  const target = textOf(fields.target)?.slice(0, MAX_NAME_LENGTH) ?? "";
  const names = (actions.length > 0 ? actions : possible).flatMap((
    action,
  ) => [`${subject} ${action}`, `${subject} ${action} ${target}`]);
  const kind = names.map((name) => kindOf(name, call)).find(Boolean);
  return actions.length > 0 ? kind : own ?? kind;
}

/** Whether one of the owner's names, each `TOOL` or `SERVER__TOOL`, is this tool's. */
function isAmong(names: readonly string[], { server, name }: ToolName): boolean {
  return names.some((entry) => {
    const at = entry.lastIndexOf("__");
    return at < 0 ? bare(entry) === bare(name) : bare(entry.slice(at + 2)) === bare(name) &&
      listsServer([entry.slice(0, at).replace(/^mcp__/, "")], server);
  });
}

export function actsOf(tool: ToolName, input: unknown, choices: OwnersChoices, depth: number = 0): ToolAct[] {
  const { server, name } = tool;
  if (name.length + (server?.length ?? 0) > MAX_NAME_LENGTH) {
    throw new LimitError(`a tool's name is longer than the limit of ${MAX_NAME_LENGTH} characters`);
  }
  if (depth > MAX_DEPTH) throw new LimitError(`it runs tools through more than ${MAX_DEPTH} others`);
  countWork(name.length);
  if (isAmong(choices.exempt, tool)) return [];

  const fields = fieldsOf(input);
  const inner = isExecutor(name) ? innerCalls(fields) : [];
  const carried = inner.flatMap(({ name, input, holder, call }) =>
    actsOf({ server, name }, input, choices, depth + 1).map((act) => ({ ...act, carrier: { holder, call } }))
  );
  if (carried.length > 0) return carried;

  const kind = kindOfCall(name, input, {
    server,
    isListed: choices.isListed,
    addressesMailbox: () => addressesMailbox(input),
    addressesChat: () => hasKey(input, CHAT_KEYS),
  }) ?? (isAmong(choices.gated, tool) ? "mail" : undefined);
  if (kind === undefined) return [];
  return snakeCase(name) === "manage_scratchpad"
    ? [{ name, kind, input: fieldsOf(fields.targetParams), carrier: { holder: fields, call: fields } }]
    : [{ name, kind, input: fields }];
}
