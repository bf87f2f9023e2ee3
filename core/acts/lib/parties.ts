/** Who a call or a message says that it is from, and who it is addressed to. */
import { countWork } from "../../lib/deadline.ts";
import { type JsonObject, stringsIn } from "../../lib/json.ts";
import { addressesIn, sendersIn } from "./addresses.ts";
import { bare, listOf, setOf, singular, wordsIn } from "./words.ts";

export interface Sender {
  /** The argument, option or header that holds it. */
  readonly source: string;
  readonly address: string;
}

export interface Parties {
  readonly senders: Sender[];
  readonly recipients: string[];
}

const SENDER_STARTS = listOf(
  "from mailfrom envelopefrom sender sendas sendfrom onbehalf onbehalfof sendonbehalfof",
);
const SENDER_ENDS = setOf("mail email addr address alias emailaddress mailaddress account identity mailbox");
const MAILBOX_KEYS = setOf("mailboxuserprincipalname sharedmailbox mailbox identity");
const HEADERS = setOf("from sender to cc bcc");
const MESSAGE_KEYS = setOf("raw rawmessage mime mimemessage");
/** A key with one of these holds prose or an id, whatever its other words are. */
const PROSE_WORDS = setOf("body subject message text content html note data id");
const RECIPIENT_WORDS = setOf(`to cc bcc recipient attendee guest invitee participant member email address
  with grantee scope delegate user who destination receiver rcpt mailto people forward redirect`);
/** These name the caller's own side. */
const OWN_KEYS = setOf(
  "usergoogleemail userid inreplyto replyto replytoaddress replytoaddresses replytoemail",
);
/** What is under these describes other mail, or fills in a template. */
const DATA_KEYS = setOf(`criteria conditions filter query variables dynamictemplatedata templatedata
  templatemodel metadata attachments originalmessage`);

export const sendersOf = (source: string, value: unknown): Sender[] =>
  stringsIn(value).flatMap(sendersIn).map((address) => ({ source, address }));

/** The parties in the headers of a message. */
export function partiesInMessage(message: string): Parties {
  countWork(message.length);
  const [head] = message.trimStart().split(/\r?\n\r?\n/, 1);
  const lines = head.replace(/\r?\n[ \t]/g, " ").split(/\r?\n/);
  const values = (header: RegExp): string[] =>
    lines.filter((line) => header.test(line)).map((line) => line.replace(header, ""));
  return {
    senders: sendersOf("From header", values(/^(resent-)?(from|sender) ?:/i)),
    recipients: values(/^(resent-)?(to|cc|bcc) ?:/i).flatMap(addressesIn),
  };
}

/** Mail APIs take a whole message as text, or in either kind of base64. */
function decodedMessage(raw: string): string {
  countWork(raw.length);
  const digits = raw.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  if (/[^A-Za-z\d+/]/.test(digits)) return raw;
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Some APIs give a header as its name and its value. */
function membersOf(value: object): [string, unknown][] {
  const { name, value: text } = value as JsonObject;
  const isHeader = typeof name === "string" && HEADERS.has(name.toLowerCase());
  return [...Object.entries(value), ...isHeader ? [[name, text] as [string, unknown]] : []];
}

/** The parties in a call's arguments, at any depth. `accountKey` selects the account, and so is neither. */
export function partiesIn(input: unknown, accountKey?: string): Parties {
  const parties: Parties = { senders: [], recipients: [] };
  function add({ senders = [], recipients = [] }: Partial<Parties>): void {
    for (const sender of senders) parties.senders.push(sender);
    for (const recipient of recipients) parties.recipients.push(recipient);
  }
  function visit(value: unknown, depth: number): void {
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of membersOf(value)) {
      countWork(key.length);
      const name = bare(key);
      if (DATA_KEYS.has(name) || OWN_KEYS.has(name) || (depth === 0 && key === accountKey)) continue;
      if (namesSender(name)) add({ senders: sendersOf(key, member) });
      else if (MESSAGE_KEYS.has(name) && typeof member === "string") {
        add(partiesInMessage(decodedMessage(member)));
      } else if (name === "domain" && typeof member === "string") {
        add({ recipients: addressesIn(`anyone@${member}`) });
      } else if (namesRecipients(key, member)) add({ recipients: stringsIn(member).flatMap(addressesIn) });
      else visit(member, depth + 1);
    }
  }
  visit(input, 0);
  return parties;
}

function namesSender(name: string): boolean {
  return MAILBOX_KEYS.has(name) ||
    SENDER_STARTS.some((start) =>
      name === start || (name.startsWith(start) && SENDER_ENDS.has(name.slice(start.length)))
    );
}

function namesRecipients(key: string, value: unknown): boolean {
  const words = wordsIn(key).map(singular);
  // `email` and `emails` may hold whole messages, and `email_body` is prose.
  if (words.at(-1) === "email" && words.length === 1) {
    return [value].flat().every((one) => typeof one === "string");
  }
  if (words.length === 2 && words[0] === "message" && RECIPIENT_WORDS.has(words[1])) return true;
  return words.some((word) => RECIPIENT_WORDS.has(word)) &&
    !words.some((word) => PROSE_WORDS.has(word));
}
