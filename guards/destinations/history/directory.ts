/** Which tools list the owner's own people, and which fields of their records vouch for a destination. */
import { setOf } from "../../../core/acts/lib/words.ts";
import { domainOf } from "../../../core/acts/lib/addresses.ts";
import { actionsIn } from "../../../core/acts/tools/medium.ts";
import { PREPOSITIONS, READ_VERBS } from "../../../core/acts/tools/vocabulary.ts";
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { fieldsOf, stringsIn } from "../../../core/lib/json.ts";
import { literal } from "../../../core/shell/word.ts";
import { type Destination, partyOf, placeOf } from "../lib/destination.ts";
import { partiesIn } from "../lib/mentions.ts";
import { isPublicMail } from "../lib/services.ts";
import { fieldsIn } from "./fields.ts";
import { type Field, has, isFreeText, wordsOf } from "./labels.ts";
import { ADDRESSED, writtenTo } from "./sent.ts";

const PEOPLE = setOf(
  `contact people person member membership user group team directory addressbook
  employee colleague coworker staff teammate friend roster vendor supplier payee beneficiary beneficiarie recipient profile me
  whoami account iban`,
);
const PAYMENTS = setOf("transaction payment transfer payout standing");
const MAIL = setOf("mail email message item thread");
/** Words that may follow the noun and leave it what is listed. */
const TAILS = setOf(
  "info information detail list all my id name number address book record entry entrie v data order",
);
/** Anybody can make a profile there. */
const PUBLIC =
  /github|gitlab|twitter|bluesky|mastodon|reddit|linkedin|instagram|facebook|youtube|tiktok|web/i;
const RECEIVED = setOf(
  "event meeting thread message received incoming inbox sender request pending suggested",
);
const WRITING =
  /^(create|add|update|set|edit|modify|patch|save|import|upsert|insert|new|invite|merge|sync|manage)$/;

const NAMING = setOf(
  `name id handle username login user member channel contact people person phone mobile number
  account iban value result item data jid`,
);
const SENDERS = setOf("from sender reply creator author inviter");

const ROOMS = setOf("channel space room");
const REACHING = /mail|address|principal|upn|phone|mobile|tel|iban/i;

type Listing = "people" | "rooms" | "sent" | "paid";

function asksForSent(input: unknown): boolean {
  return Object.entries(fieldsOf(input)).some(([key, value]) => {
    const text = stringsIn(value).join(" ");
    const terms = text.replace(/"[^"]*"/g, "_");
    return /folder|label|mailbox/i.test(key)
      ? /^(\[\w+\]\/)?sent.?(items|mail|messages)?$/i.test(text)
      : /^(q|query)$/.test(key) && /(^|\s)(in|label):sent(\s|$)/i.test(terms) &&
        !/\b(OR|NOT)\b|[{|]|-\(/.test(terms);
  });
}

/** What a connector's call lists, or with `isWrite` adds to. */
export function listingOf({ readings, input }: ToolCall): { of: Listing; isWrite: boolean } | undefined {
  const { server = "", name = "" } = readings[0] ?? {};
  const words = wordsOf(name);
  const verbs = [...words, ...actionsIn(input).flatMap(wordsOf)];
  const isWrite = verbs.some((word) => WRITING.test(word) && word !== "manage");
  const end = words.findIndex((word) => PREPOSITIONS.has(word) || word === "of");
  const nouns = words.slice(0, end < 0 ? undefined : end)
    .filter((word) => !READ_VERBS.has(word) && !TAILS.has(word) && !WRITING.test(word));
  const noun = nouns.at(-1) ?? (words.includes("book") ? "addressbook" : "");
  if (PUBLIC.test(`${server} ${words[0]}`) || !(isWrite || has(verbs, READ_VERBS) || words.length === 1)) {
    return;
  }
  if (MAIL.has(noun) || noun === "sent") {
    return !isWrite && (nouns.includes("sent") || asksForSent(input)) ? { of: "sent", isWrite } : undefined;
  }
  if (has(words, RECEIVED)) return undefined;
  if (ROOMS.has(noun)) return { of: "rooms", isWrite };
  const isPeople = PEOPLE.has(noun) || words.join(" ").endsWith("conversation list");
  return isPeople || PAYMENTS.has(noun) ? { of: isPeople ? "people" : "paid", isWrite } : undefined;
}

/** Each of a list of addresses fills its place, and so does the one in `Name <address>`. */
function valuesOf(value: string): Destination[] {
  const parts = value.replace(/ \((work|home|other|mobile)\)/gi, "").split(/[,;] ?/).map(partyOf);
  return parts.every(({ kind }) => kind === "address") ? parts : [partyOf(value)];
}

function vouchedBy({ keys: path, value }: Field, listing: Listing): Destination[] {
  // Some services call a page of records its content.
  const keys = path.length > 1 && path[0] === "content" ? path.slice(1) : path;
  const [all, last] = [keys.flatMap(wordsOf), wordsOf(keys.at(-1) ?? "")];
  if (value.length > 2000 || /\n|\\n/.test(value) || keys.some(isFreeText) || has(all, SENDERS)) return [];
  if ((listing === "sent" || listing === "paid") && !has(all, ADDRESSED)) return [];
  if (/^(website|homepage|domain)$/.test(last.join(""))) return [placeOf(literal(value))];
  // People choose their own display names, so one that looks like an address is not one.
  const isDisplayed = last.includes("name") && !last.includes("principal") && !last.includes("user");
  const isNaming = has(last, NAMING) || has(last, ADDRESSED);
  // In `Ann Lee: ann@acme.example` the key is a person. Anybody may name a channel after an address.
  const isBare = listing !== "rooms" && keys.length <= 1 && !/^\p{Ll}/u.test(keys[0] ?? "");
  const reaches = isNaming || isBare || has(all, ADDRESSED) || keys.some((key) => REACHING.test(key));
  return valuesOf(value).filter(({ kind }) =>
    kind === "name" ? last.length === 0 || isNaming : kind !== "host" && reaches && !isDisplayed
  );
}

/** All that a call's arguments name. */
export function namedInCall({ input }: ToolCall): Destination[] {
  return stringsIn(input).flatMap((text) => [text, ...partiesIn(text)]).map(partyOf);
}

/** The destinations that fill a field of a directory's records. An echo of the call's own argument is not one. */
export function listedIn(result: string, call: ToolCall, listing: Listing): Destination[] {
  const echoes = new Set(namedInCall(call).map(({ key }) => key));
  const fields = fieldsIn(result, listing === "sent");
  const found = listing === "sent"
    ? writtenTo(fields, (field) => vouchedBy(field, listing), /thread/i.test(call.tool))
    : fields.flatMap((field) => vouchedBy(field, listing).map((destination) => ({ field, destination })));
  const domains = new Set(
    found.filter(({ field, destination }) => !field.mayBeForged && destination.kind === "address")
      .map(({ destination }) => domainOf(destination.key)),
  );
  // Nothing is gained by forging a colleague of someone who is surely listed, or a room from within another.
  const isHarmless = ({ kind, key }: Destination): boolean =>
    kind === "address"
      ? domains.has(domainOf(key)) && !isPublicMail(domainOf(key))
      : kind === "name" && listing === "rooms";
  return found.filter(({ field, destination }) => !field.mayBeForged || isHarmless(destination))
    .map(({ destination }) => destination).filter(({ key }) => !echoes.has(key));
}
