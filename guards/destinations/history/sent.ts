/** Whom the owner has written to. A listing of sent mail may hold whole threads, with what others wrote in them. */
import { setOf } from "../../../core/acts/lib/words.ts";
import { addressesIn, domainOf } from "../../../core/acts/lib/addresses.ts";
import { type Destination, partyOf } from "../lib/destination.ts";
import { isPublicMail } from "../lib/services.ts";
import { type Field, has, isFreeText, wordsOf } from "./labels.ts";

export const ADDRESSED = setOf("to cc bcc recipient payee beneficiary creditor destination");
const FROM = setOf("from sender author");
const LABELS = setOf("label folder mailbox status direction");

interface Mail {
  readonly senders: Set<string>;
  readonly to: { readonly field: Field; readonly destination: Destination }[];
  thread?: unknown;
  labels: string;
  isReply?: boolean;
}

const isReceived = ({ labels }: Mail): boolean => /inbox|received|inbound|incoming|spam/i.test(labels);
const isLabelledSent = ({ labels }: Mail): boolean => /\bsent|outbound|outgoing/i.test(labels);

function mailsIn(
  fields: readonly Field[],
  recipientsIn: (field: Field) => Destination[],
): Map<unknown, Mail> {
  const mails = new Map<unknown, Mail>();
  for (const field of fields) {
    const { keys, records, value, mayBeForged } = field;
    const words = keys.map(wordsOf);
    const at = words.findIndex((key) => has(key, FROM) || has(key, ADDRESSED) || has(key, LABELS));
    const record = records.at(at);
    if (!mails.has(record)) mails.set(record, { senders: new Set(), to: [], labels: "" });
    const [mail, key] = [mails.get(record)!, words.at(at) ?? []];
    if (/^(thread|conversation)id$/.test(key.join(""))) mail.thread = value;
    if (key.includes("subject")) mail.isReply ||= /^(re|aw|sv):/i.test(value);
    if (has(key, LABELS) && !mayBeForged) mail.labels += ` ${value}`;
    if (at < 0 || has(key, LABELS) || keys.some(isFreeText)) continue;
    mail.thread ??= records[at - 1];
    if (!has(key, FROM)) mail.to.push(...recipientsIn(field).map((destination) => ({ field, destination })));
    else if (!words.at(-1)!.includes("name")) {
      mail.senders.add(addressesIn(value).length > 0 ? partyOf(value).key : value.toLowerCase());
    }
  }
  return mails;
}

/** The senders who may be the owner: each who is in every thread, if anyone is. */
function possibleOwners(mails: readonly Mail[]): string[] {
  const sendersOf = (
    some: readonly Mail[],
  ): string[] => [...new Set(some.flatMap(({ senders }) => [...senders]))];
  const all = sendersOf(mails.filter((mail) => !isReceived(mail) || isLabelledSent(mail)));
  const threads = [
    ...Map.groupBy(mails.filter(({ senders }) => senders.size > 0), ({ thread }) => thread).values(),
  ]
    .map((thread) => new Set(sendersOf(thread)));
  const inEach = all.filter((sender) => threads.every((thread) => thread.has(sender)));
  return inEach.length > 0 ? inEach : all;
}

/**
 * The fields' recipients to whom the owner has surely written. Where the owner cannot be told from the other senders,
 * that is whoever all of them have written to.
 */
export function writtenTo(
  fields: readonly Field[],
  recipientsIn: (field: Field) => Destination[],
  isOfThreads: boolean,
): Mail["to"] {
  const byRecord = mailsIn(fields, recipientsIn);
  const mails = [...byRecord.values()];
  const isLabelled = (mail: Mail): boolean => isLabelledSent(mail) && !isReceived(mail);
  // A mail's labels may lie further out than its headers.
  const isInReceived = ({ records }: Field): boolean =>
    records.some((one) => {
      const mail = byRecord.get(one);
      return !!mail && isReceived(mail) && !isLabelledSent(mail);
    });
  const senders = new Set(mails.flatMap(({ senders }) => [...senders]));
  const isThreaded = isOfThreads || fields.some(({ keys }) => keys.some((key) => /^threads?$/i.test(key)));
  // A thread may be summed up by its last mail alone, or by all who were written to in it.
  const isSummary = isThreaded && senders.size <= 1 &&
    (senders.size === 0 || mails.some(({ isReply }) => isReply));
  const owners = new Set(possibleOwners(mails));
  const writers = new Map<string, Set<string>>();
  for (const { senders: [sender], to } of mails) {
    for (const { destination: { key } } of to) {
      if (!writers.has(key)) writers.set(key, new Set(owners.has(key) ? [key] : []));
      if (owners.has(sender)) writers.get(key)!.add(sender);
    }
  }
  // Senders at one firm who never write to each other are the owner's several addresses.
  const domains = [...new Set([...senders].map((one) => one.includes("@") ? domainOf(one) : ""))];
  const areAliases = !isThreaded && domains.length === 1 && domains[0] !== "" && !isPublicMail(domains[0]) &&
    !senders.values().some((one) => writers.has(one));
  return mails.flatMap((mail) =>
    mail.to.filter(({ field, destination: { key } }) => {
      if (isInReceived(field)) return false;
      // The labels of a whole thread say nothing of any one mail.
      const isOneMail = !isThreaded || field.keys.some((key) => /message/i.test(key));
      if ((isOneMail && isLabelled(mail)) || (mail.senders.size === 1 && mail.senders.has("me"))) return true;
      if (isSummary || senders.size === 0) return !isSummary;
      if (areAliases) return mail.senders.size > 0;
      return [...mail.senders].some((one) => owners.has(one)) && writers.get(key)!.size === owners.size;
    })
  );
}
