/** On a server that acts as somebody's account, any write may reach other people, unless it is known not to. */
import type { ToolName } from "../../clients/lib/event.ts";
import { countWork } from "../../lib/deadline.ts";
import { fieldsOf, parsedIfJson, stringsIn } from "../../lib/json.ts";
import type { Medium, ToolUse } from "../lib/act.ts";
import { addressesIn } from "../lib/addresses.ts";
import { bare, setOf, singular, wordsIn } from "../lib/words.ts";
import { innerCalls, isExecutor } from "./executors.ts";
import { actionsIn } from "./medium.ts";
import { isElsewhere, isIn, isNamedForElsewhere, onlyReads } from "./name_rule.ts";

/** With one of these, the rest of a name proves nothing. */
const OUTWARD = setOf(
  `send forward redirect reply share sharing invite notify publish public post comment
  vacation responder autoreply collaboration collaborator delegate permission acl link webhook subscribe`,
);
/** These stay inside the account, whatever they act on. */
const TIDYING = setOf(`archive unarchive mark unmark label unlabel tag untag flag unflag star unstar pin unpin
  categorize triage snooze unsnooze dismiss mute unmute trash untrash restore delete remove purge empty clear move
  copy duplicate rename upload sync refresh resolve auth authenticate authentication authorize login logout
  connect disconnect`);
/** These stay inside if they act on something {@link PRIVATE}. */
const EDITING = setOf(
  `create make new add insert append write save import apply set select switch enable disable
  manage format sort replace complete test batch bulk update modify patch edit`,
);
const PRIVATE = setOf(
  `label category categorie folder mailbox inbox flag filter rule template signature attachment contact
  audience segment calendar reminder task todo note setting language imap pop smime account connection masked domain key sender topic
  file doc document text sheet spreadsheet worksheet workbook row cell range table chart slide presentation page form`,
);
/** A message that exists can be changed in private, but a new one may be sent. */
const CHANGING = setOf("update modify patch cancel");
const STORED = setOf("message mail email gmail thread");
/** A change to one of these tells its guests, unless it is only about one of the parts. */
const EVENTS = setOf("event meeting booking appointment attendee guest invitee invitation");
const EVENT_PARTS = setOf("type reminder attachment sync");
/** A name of nothing but these and the nouns above only shows something. */
const SHOWING = setOf(
  `gmail outlook google googlecalendar gcal my me whoami profile status health help guide info
  stat summary unread recent latest today upcoming agenda availability free busy freebusy instance detail current
  time version ping recheck permission`,
);

const RECIPIENT_KEYS = setOf("to cc bcc recipient recipients torecipients attendees guests");
const PASSING_ON = /^(auto(matic)?)?(forward|redirect)|^auto(matic)?repl|^vacation|^send(now|immediately)?$/;

/** Whether the arguments turn on forwarding, an automatic reply or sending, at any depth. */
function passesMailOn(given: unknown): boolean {
  const value = parsedIfJson(given);
  if (typeof value === "string") return /^(forward|redirect)(_?to)?$/i.test(value);
  return typeof value === "object" && value !== null && Object.entries(value).some(([key, member]) => {
    countWork(key.length);
    const isSet = member === true || stringsIn(member).some(Boolean);
    return (isSet && PASSING_ON.test(bare(key))) || passesMailOn(member);
  });
}

const hasRecipient = (input: unknown): boolean =>
  Object.entries(fieldsOf(input)).some(([key, value]) =>
    RECIPIENT_KEYS.has(bare(key)) && stringsIn(value).flatMap(addressesIn).length > 0
  );

/** In a filter, `from` and `to` say which mail it is for. */
export const isFilter = (name: string): boolean =>
  wordsIn(name).some((word) => /^(filter|rule)s?$/.test(word));

function staysInside(name: string, input: unknown): boolean {
  const actions = actionsIn(input);
  if (onlyReads(name) || (actions.length > 0 && actions.every(onlyReads))) return true;
  const words = [name, ...actions].flatMap(wordsIn).map(singular);
  const has = (set: ReadonlySet<string>): boolean => words.some((word) => set.has(word));
  if (passesMailOn(input) || (hasRecipient(input) && !isFilter(name))) return false;
  if (words.every((word) => [SHOWING, PRIVATE, STORED, EVENTS].some((set) => set.has(word)))) return true;
  if (has(OUTWARD)) return false;
  if (has(EVENTS)) return has(EVENT_PARTS);
  return has(TIDYING) || (has(EDITING) && has(PRIVATE)) || (has(CHANGING) && has(STORED));
}

/** What a write may send through, though its name does not say so. `isListed`: the owner has said whose that server is. */
export function mediumOfWrite(use: ToolUse, reading: ToolName, isListed: boolean): Medium | undefined {
  const [{ server = "" }, name] = [reading, use.inner?.names.at(-1) ?? reading.name];
  // A server for many products starts each name with the product, and some clients start it with the server.
  const [product] = /^(g?mail|outlook|gcal|google.?calendar)(?![a-z])/i.exec(name) ?? [""];
  // `agent-mail` is usually for messages between agents.
  const place = `${/agent[-_. ]/i.test(server) ? "" : server} ${product}`;
  const isMail = isIn("mail", place);
  if (!use.writes || !(isListed || isMail || isIn("calendar", place))) return undefined;
  if (isElsewhere({ server, isListed }) || (!isMail && isNamedForElsewhere(name))) return undefined;
  // Each tool that it runs is judged for itself.
  if (isExecutor(name) && innerCalls(fieldsOf(use.input)).length > 0) return undefined;
  if (staysInside(name, use.input)) return undefined;
  return !isMail && isIn("calendar", place) ? "calendar" : "mail";
}
