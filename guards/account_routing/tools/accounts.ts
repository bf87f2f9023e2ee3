/** What a tool's arguments say of the account that it acts as. */
import { isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Selection, Sending } from "../../../core/acts/lib/act.ts";
import { partiesIn, sendersOf } from "../../../core/acts/lib/parties.ts";
import type { Connector, WorkspaceRules } from "../lib/rules.ts";
import { connectorFor, hostedConnectors, listsServer } from "../lib/servers.ts";
import { bare, listOf, setOf } from "../../../core/acts/lib/words.ts";
import type { ToolAct } from "./acts.ts";
import {
  ignoresAccountArguments,
  SELECTED_BY_EMAIL,
  snakeCase,
} from "../../../core/acts/tools/known_tools.ts";

/** On a server that is not listed, the first of these with a value proves the account. */
const USUAL_KEYS = listOf("user_google_email from_email account user_email sender");
const USUAL_SENDER_KEYS = listOf("from_email sender");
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

function byArgument({ input, carrier }: ToolAct, argument: string): Selection[] {
  // A path leads in from the outermost call, and a plain name is among the tool's own arguments.
  const key = argument.split(".").at(-1)!;
  const outer = carrier && key !== argument ? selectionsAt(carrier.call, argument, "selects") : [];
  const selected = outer.length > 0 ? outer : selectionsAt(input, argument, "selects");
  // The same name at another level may or may not be heeded.
  const levels = [key !== argument && input, carrier?.holder].filter(isObject);
  return [...selected, ...levels.flatMap((level) => selectionsAt(level, key, "doubtful"))];
}

/** The arguments that other connectors select an account by. */
function byOtherKeys({ name, input, carrier }: ToolAct): Selection[] {
  const isOther = (key: string): boolean =>
    OTHER_KEYS.has(bare(key)) || (key === "email" && SELECTED_BY_EMAIL.has(snakeCase(name)));
  return [
    ...Object.keys(input).filter(isOther).flatMap((key) => selectionsAt(input, key, "doubtful")),
    ...carrier ? selectionsAt(carrier.holder, "account", "doubtful") : [],
  ];
}

function selectionsOf(
  act: ToolAct,
  server: string | undefined,
  rules: WorkspaceRules,
  connector?: Connector,
): Selection[] {
  const selected = connector?.argument === undefined ? [] : byArgument(act, connector.argument);
  // Without that, the other arguments are still read, in case the config has mistaken its name.
  if (selected.length > 0) return selected;
  const { name, kind, input } = act;
  if (connector !== undefined) {
    // Outside mail, `user_email` is more often who is invited.
    const keys = listOf(`user_google_email account ${kind === "mail" ? "user_email" : ""}`);
    const [first = []] = keys.map((key) => selectionsAt(input, key, "doubtful")).filter(({ length }) =>
      length > 0
    );
    return [...first, ...byOtherKeys(act)];
  }
  const key = USUAL_KEYS.find((key) => textOf(input[key]) !== undefined);
  const isIgnored = !listsServer(rules.servers, server) &&
    (ignoresAccountArguments(name) || listsServer(hostedConnectors(), server));
  return [...key ? selectionsAt(input, key, isIgnored ? "doubtful" : "usual") : [], ...byOtherKeys(act)];
}

/** A tool's act, as it stands to one workspace's rules, or to none. */
export function describeAct(
  act: ToolAct,
  { tool, server }: { readonly tool: string; readonly server?: string },
  rules: WorkspaceRules,
): Sending {
  const connector = connectorFor(rules.connectors, server);
  const { name, kind, input, carrier } = act;
  const accountKey = connector?.argument?.split(".").at(-1) ??
    (SELECTED_BY_EMAIL.has(snakeCase(name)) ? "email" : undefined);
  const { senders, recipients } = partiesIn(kind === "mailbox" ? {} : input, accountKey);
  const senderKeys = [
    ...rules.aliases && !connector ? USUAL_KEYS : USUAL_SENDER_KEYS,
    // To a mail API this is the mailbox that sends.
    ...kind === "mail" ? Object.keys(input).filter((key) => bare(key) === "userid") : [],
  ].filter((key) => key !== accountKey);
  let selections: Selection[] | undefined;
  return {
    title: carrier && !tool.endsWith(name) ? `${quoted(name)} through ${quoted(tool)}` : quoted(tool),
    connector: server,
    // Finding the workspace needs only the recipients.
    get selections(): Selection[] {
      return selections ??= selectionsOf(act, server, rules, connector);
    },
    senders: [...senderKeys.flatMap((key) => sendersOf(key, input[key])), ...senders],
    recipients,
    isMail: kind === "mail",
    mayBeChat: name === "reply",
  };
}
