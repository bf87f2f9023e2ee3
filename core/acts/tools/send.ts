/** What a sending tool's arguments say of its parties, and of the account that it acts as. */
import type { ToolName } from "../../clients/lib/event.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../../lib/json.ts";
import { quoted } from "../../lib/text.ts";
import type { ActOf, Medium, Selection, Sending, ToolUse } from "../lib/act.ts";
import { partiesIn, sendersOf } from "../lib/parties.ts";
import { bare, listOf, setOf } from "../lib/words.ts";
import { isFilter } from "./account_writes.ts";
import { declaredArguments, ignoresAccountArguments, SELECTED_BY_EMAIL, snakeCase } from "./known_tools.ts";

/** In the order in which they count. */
const USUAL_KEYS = listOf("user_google_email from_email account user_email sender");
const OTHER_KEYS = setOf("accountid accountname accountemail inboxid connectedaccountid");

function valuesAt(value: unknown, [key, ...rest]: readonly string[]): unknown[] {
  if (Array.isArray(value)) {
    return value.flatMap((one) => valuesAt(one, key === undefined ? [] : [key, ...rest]));
  }
  if (key === undefined) return value == null || (typeof value === "string" && !textOf(value)) ? [] : [value];
  return isObject(value) && Object.hasOwn(value, key) ? valuesAt(value[key], rest) : [];
}

function selectionsAt(input: JsonObject, source: string, weight: Selection["weight"]): Selection[] {
  return valuesAt(input, source.replaceAll("[]", "").split("."))
    .map((value) => ({ source, weight, value: typeof value === "string" ? value : JSON.stringify(value) }));
}

type Outer = Omit<NonNullable<ToolUse["inner"]>, "names">;

function byArgument(input: JsonObject, outer: Outer | undefined, argument: string): Selection[] {
  // A path leads in from the outermost call, and a plain name is among the tool's own arguments.
  const key = argument.split(".").at(-1)!;
  const byPath = outer && key !== argument ? selectionsAt(outer.call, argument, "selects") : [];
  const selected = byPath.length > 0 ? byPath : selectionsAt(input, argument, "selects");
  // The same name at another level may or may not be heeded.
  const levels = [key !== argument && input, outer?.holder].filter(isObject);
  return [...selected, ...levels.flatMap((level) => selectionsAt(level, key, "doubtful"))];
}

/** The usual arguments, and those that other connectors select an account by. */
function byCommonKeys(input: JsonObject, outer: Outer | undefined, takesEmail: boolean): Selection[] {
  const usual = USUAL_KEYS.filter((key) => textOf(input[key]));
  const others = Object.keys(input).filter((key) =>
    OTHER_KEYS.has(bare(key)) || (key === "email" && takesEmail) ||
    (/^(user_google_email|account)$/.test(key) && !usual.includes(key))
  );
  return [
    ...usual.flatMap((key) => selectionsAt(input, key, "usual")),
    ...others.flatMap((key) => selectionsAt(input, key, "doubtful")),
    ...outer ? selectionsAt(outer.holder, "account", "doubtful") : [],
  ];
}

/** A tool's act as a send. `argument` is the one that selects an account on its server, if the owner has named that. */
export function sendOf(act: ActOf<"tool">, reading: ToolName, medium: Medium, argument?: string): Sending {
  const [name, fields] = [act.inner?.names.at(-1) ?? reading.name, fieldsOf(act.input)];
  const isScratchpad = snakeCase(name) === "manage_scratchpad";
  const input = isScratchpad ? fieldsOf(fields.targetParams) : fields;
  const outer = act.inner ?? (isScratchpad ? { holder: fields, call: fields } : undefined);
  const takesEmail = SELECTED_BY_EMAIL.has(snakeCase(name));
  const accountKey = argument?.split(".").at(-1) ?? (takesEmail ? "email" : undefined);
  const selected = argument === undefined ? [] : byArgument(input, outer, argument);
  // A filter's only parties are those that it forwards to.
  const forwarding = Object.entries(input).filter(([key]) => !/^(from|to|sender|subject)/i.test(key));
  const addressed = isFilter(name) ? Object.fromEntries(forwarding) : medium === "mailbox" ? {} : input;
  const { senders, recipients } = partiesIn(addressed, accountKey);
  // To a mail API, `userId` is the mailbox that sends.
  const senderKeys = Object.keys(input).filter((key) =>
    medium === "mailbox" ? /^(from_email|sender)$/.test(key) : medium === "mail" && bare(key) === "userid"
  ).filter((key) => key !== accountKey);
  return {
    title: act.inner && !act.tool.endsWith(name)
      ? `${quoted(name)} through ${quoted(act.tool)}`
      : quoted(act.tool),
    medium,
    connector: reading.server,
    // Without the named argument the others are still read, in case the config has mistaken its name.
    selections: selected.length > 0 ? selected : byCommonKeys(input, outer, takesEmail),
    declares: declaredArguments(name, reading.server),
    ignoresUsual: ignoresAccountArguments(name),
    senders: [...senderKeys.flatMap((key) => sendersOf(key, input[key])), ...senders],
    recipients,
    mayBeChat: name === "reply",
    isCut: act.isCut,
  };
}
