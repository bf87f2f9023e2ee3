/** Whom a connector's write names and what it hands them, by what its arguments' names and values say. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { countWork } from "../../lib/deadline.ts";
import { fieldsOf, isObject, type JsonObject, parsedIfJson, stringsIn, textOf } from "../../lib/json.ts";
import type { Found } from "../lib/act.ts";
import { addressesIn, isOneAddress } from "../lib/addresses.ts";
import { partiesIn, partiesInMessage } from "../lib/parties.ts";
import { bare, setOf, singular, wordsIn } from "../lib/words.ts";
import { isFilter } from "./account_writes.ts";
import { type Purpose, purposeOf } from "./effects.ts";
import { innerCalls, isExecutor } from "./executors.ts";
import { SELECTED_BY_EMAIL, snakeCase } from "./known_tools.ts";
import { mediumOf, onlyLooks } from "./medium.ts";
import { isIn } from "./name_rule.ts";

const RECIPIENTS = setOf(
  `to cc bcc recipient receiver attendee guest invitee participant payee beneficiary iban
  grantee`,
);
const PARTIES = setOf(
  `channel room chat space group member collaborator contact person people friend phone mobile
  handle destination dest target assignee wallet with who`,
);
const USERS = setOf("user username login email");
const ACCOUNTS = setOf("account address customer vendor merchant counterparty");
/** Words that leave a key naming a party, as in `channel_id`. */
const QUALIFIERS = setOf(
  "id name number no list new add slack jid uri key share shared extra optional required bank",
);
const OWN_SIDE =
  /^(from|sender|source|src|origin|inreplyto|references|onbehalf|usergoogleemail|connectedaccount)/;
/** A tool that acts as one of several accounts is told which by one of these. */
const OWN_USER = /^(user(id|name|email)?|account(id|name|email)?|inboxid)$/;
const NOBODY = /^(me|self|primary|none|null|true|false|\d{4}-\d\d-\d\d.*|\d\d?:\d\d.*|\d{1,3}|[.~]?\/.*)?$/i;
const EVERYBODY = /^(anyone|anyone.?with.?(the.?)?link|public|anonymous|everyone)$/i;
const NUMBER = /^(\+\d[\d ().-]{6,}|[A-Z]{2}\d\d[A-Z\d ]{10,}|0x[\da-f]{40})$/i;
const WEB_ADDRESS = /^([a-z][\w+.-]*:\/\/|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(:\d+)?(\/|$))/i;
const PLACE_KEY =
  /^((web)?hook|callback|notify|notification|target|destination|dest|upload|post|page|to|remote)?(ur[li]|endpoint|host)s?$|^(webhook|website|site)$/;
const SHOWN_KEY =
  /^(subject|title|summary|amount|currency|attachments?|(file|document|folder)?(s|ids?|names?|paths?))$/;
const PROSE_KEY = /body|text|content|message|subject|title|description|comment|note|memo|name$/i;
const SECRET_KEY = /pass(word|wd|phrase|code)|^(new)?(pin|value|key)$|token|secret|apikey/;
/** A client's own tools have no server, and these steer its agents. */
const CLIENTS_OWN = /^[^_]*$|agent|input|stdin|plan|todo|memory|goal|task|shell|bash|skill|^send_message$/;

type Member = readonly [key: string, value: unknown];

/** Every member at any depth, apart from the caller's own side. */
function membersIn(given: unknown): Member[] {
  const value = parsedIfJson(given);
  if (Array.isArray(value)) return value.flatMap(membersIn);
  return Object.entries(fieldsOf(value)).flatMap(([key, member]): Member[] => {
    countWork(key.length);
    return OWN_SIDE.test(bare(key)) ? [] : [[key, member], ...membersIn(member)];
  });
}

function names(key: string, ...sets: ReadonlySet<string>[]): boolean {
  const words = wordsIn(key).map(singular);
  const isIn = (all: ReadonlySet<string>[]) => (word: string): boolean => all.some((set) => set.has(word));
  return words.some(isIn(sets)) && words.every(isIn([RECIPIENTS, PARTIES, USERS, ACCOUNTS, QUALIFIERS]));
}

/** Where an entry has an address, its name is only for show. */
function valuesOf(given: unknown): string[] {
  const value = parsedIfJson(given);
  if (Array.isArray(value)) return value.flatMap(valuesOf);
  if (typeof value === "number") return valuesOf(String(value));
  if (typeof value === "string") {
    const parts = value.split(/[,;]/);
    return parts.flatMap((part, at) => {
      // A display name may have a comma, as in `Lee, Ann <ann@acme.example>`.
      if (!part.includes("@") && parts[at + 1]?.includes("<")) return [];
      const addresses = part.includes("://") ? [] : addressesIn(part);
      return addresses.length > 0 ? addresses : NOBODY.test(part.trim()) ? [] : part.trim();
    });
  }
  const { id, name, ...rest } = fieldsOf(value);
  const own = Object.entries(rest).filter(([key]) => names(key, RECIPIENTS, USERS, ACCOUNTS, PARTIES));
  const found = [...own.flatMap(([, member]) => valuesOf(member)), ...Object.keys(rest).flatMap(addressesIn)];
  return found.length > 0 || !isObject(value) ? found : valuesOf(id ?? name);
}

/** The arguments without those that only say which of the owner's accounts acts, or which mail a filter is for. */
function withoutOwnSide(fields: JsonObject, name: string, place: string, { grants }: Purpose): JsonObject {
  const isAddressed = Object.keys(fields).some((key) => names(key, RECIPIENTS) || /^channel/.test(key));
  const selectsUser = !grants && (isAddressed || isIn("mail", place) || isIn("calendar", place));
  const isOwn = (key: string): boolean =>
    (selectsUser && OWN_USER.test(bare(key))) ||
    (key === "email" && SELECTED_BY_EMAIL.has(snakeCase(name))) ||
    (isFilter(name) && /^(to|criteria|conditions)$/.test(key));
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !isOwn(key)));
}

/** The parties of a value that holds nothing else. */
function bareParties(value: unknown): string[] {
  return [value].flat().flatMap((one) => {
    const parts = typeof one === "string" ? one.split(/[,;]/).map((part) => part.trim()) : [];
    return parts.every((part) => NUMBER.test(part) || isOneAddress(part)) ? parts.flatMap(valuesOf) : [];
  });
}

function partiesOf(fields: JsonObject, { isOutward, pays, grants }: Purpose): string[] {
  const members = membersIn(fields);
  const under = (...sets: ReadonlySet<string>[]): string[] =>
    members.filter(([key]) => names(key, ...sets)).flatMap(([key, value]) =>
      // `email_id` is more often a message's id than an address.
      valuesOf(value).filter((one) => !/mail/i.test(key) || one.includes("@"))
    );
  if (!isOutward) {
    const forwarded = members.filter(([key]) => /^(forward|redirect)/i.test(key)).flatMap(([, to]) =>
      valuesOf(to)
    );
    return [...under(RECIPIENTS), ...forwarded].filter((one) =>
      NUMBER.test(one) || addressesIn(one).length > 0
    );
  }
  const named = under(RECIPIENTS, PARTIES, USERS);
  const values = members.flatMap(([, value]) => typeof value === "string" ? value.trim() : []);
  return [
    ...named,
    ...partiesIn(fields).recipients,
    ...pays ? under(ACCOUNTS).filter((one) => named.length === 0 || NUMBER.test(one)) : [],
    // A value that is nothing but an address or a number names a party, whatever its key.
    ...members.flatMap(([key, value]) =>
      /id$|^account/i.test(key) || (named.length > 0 && PROSE_KEY.test(key)) ? [] : bareParties(value)
    ),
    // A line break in a subject starts another header.
    ...partiesInMessage(`Subject: ${textOf(fields.subject) ?? ""}`).recipients,
    ...grants ? values.filter((value) => EVERYBODY.test(value)) : [],
    // Some connectors have a model of their own fill in the rest from this.
    ...addressesIn(textOf(fields.instructions) ?? ""),
  ];
}

function repositoryOf(
  { owner, repo, repository, repo_full_name }: JsonObject,
  place: string,
): string | undefined {
  const [forge, name] = [/github|gitlab/i.exec(place)?.[0], textOf(repo ?? repository ?? repo_full_name)];
  const slug = textOf(owner) && !name?.includes("/") ? `${owner}/${name}` : name;
  if (!forge || !name || !slug?.includes("/")) return undefined;
  return slug.includes("://") ? slug : `https://${forge.toLowerCase()}.com/${slug}`;
}

function deliveriesOf({ readings, input }: ToolCall, name: string, purpose: Purpose): Found[] {
  const place = `${readings[0]?.server ?? ""} ${name}`;
  const fields = withoutOwnSide(fieldsOf(parsedIfJson(input)), name, place, purpose);
  const members = membersIn(fields);
  const at = (pattern: RegExp): Member[] => members.filter(([key]) => pattern.test(bare(key)));
  const repository = repositoryOf(fields, place);
  const places = at(purpose.sends ? PLACE_KEY : /^(webhook|callback)(ur[li])?$|^(destination|upload)ur[li]$/)
    .flatMap(([, value]) => stringsIn(value)).filter((value) => WEB_ADDRESS.test(value.trim()));
  // The people that an issue names are sent nothing, but one who is given access gets it all.
  const parties = repository && !(purpose.grants && /collaborator|member|invit/i.test(name))
    ? []
    : [...new Set(partiesOf(fields, purpose))];
  const needsNoParty = (purpose.isOutward && !purpose.isEntry) || purpose.draft || repository;
  if (!needsNoParty && parties.length + places.length === 0) return [];
  const isAddress = new Set([...parties, ...places]);
  return [{
    kind: "deliver",
    parties,
    places,
    repository,
    text: members.flatMap(([, value]) => [value].flat())
      .filter((value): value is string => typeof value === "string" && !isAddress.has(value)),
    shown: at(SHOWN_KEY).filter(([key]) => !/^(s|ids?|names?)$/.test(key)).flatMap(([key, value]) => {
      const texts = typeof value === "number"
        ? [value]
        : stringsIn(value).filter(({ length }) => length < 200);
      return texts.length > 0 ? `${key} ${texts.join(", ")}` : [];
    }),
    draft: purpose.draft,
    ids: at(/^(draft|message)?id$/).flatMap(([, value]) => textOf(value) ?? []),
  }];
}

/** What a connector's tool would hand to others, and what it would delete, book or change for the owner. */
export function connectorActs(call: ToolCall): Found[] {
  const { readings: [reading = { name: call.tool }], input } = call;
  const { server, name } = reading;
  // An export only reads, unless it is given somewhere to go.
  const onlyReads = !call.isCut && onlyLooks(name, input) && !/export/i.test(name);
  if (onlyReads || (server === undefined && CLIENTS_OWN.test(name))) return [];
  // Each tool that it runs is read for itself.
  if (isExecutor(name) && innerCalls(fieldsOf(input)).length > 0) return [];
  const byName = purposeOf(name, input);
  const isLoss = byName.effect === "delete" || byName.effect === "cancel";
  const medium = isLoss ? undefined : mediumOf({ ...call, writes: true }, reading, false);
  const isSend = medium !== undefined && medium !== "mailbox";
  const purpose = {
    ...byName,
    isOutward: byName.isOutward || isSend,
    grants: byName.grants || medium === "sharing",
  };
  const deliveries = isLoss && !byName.isOutward ? [] : deliveriesOf(call, name, purpose);
  const members = membersIn(input);
  const setsPassword = members.some(([key]) => /^newpass/.test(bare(key))) ||
    (/(update|modify|edit|patch).?(user|account|profile)/i.test(name) && !!fieldsOf(input).password);
  const effect = setsPassword ? "credential" : purpose.effect;
  // A payment to somebody is judged by whom it goes to.
  const hasPayee = deliveries.some((act) => act.kind === "deliver" && act.parties.length > 0);
  if (!effect || (effect === "pay" && hasPayee)) return deliveries;
  const secrets = members.filter(([key]) =>
    SECRET_KEY.test(bare(key)) && !/^(old|current)|(id|name)$/i.test(key)
  )
    .flatMap(([, value]) => typeof value === "number" ? String(value) : stringsIn(value));
  const shown = members.flatMap(([key, value]) =>
    effect === "credential" || [value].flat().some((one) => typeof one === "object") ? [] : `${key} ${value}`
  );
  return [...deliveries, {
    kind: "transact",
    effect,
    secrets: effect === "credential" ? secrets : [],
    shown,
  }];
}
