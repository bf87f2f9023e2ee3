/** What a field's label says of its value. */
import { setOf, singular, wordsIn } from "../../../core/acts/lib/words.ts";

export interface Field {
  /** The keys that lead to it, outermost first. */
  readonly keys: readonly string[];
  /** For each key, what stands for the record that has it. */
  readonly records: readonly unknown[];
  readonly value: string;
  /** Set if it comes after free text whose end cannot be told, and so may be part of that. */
  readonly mayBeForged?: boolean;
}

const LONG_TEXT = setOf(
  `body note description bio biographie biography about topic purpose text snippet preview comment memo
  reference signature summary content latest attachment error warning remark annotation narrative intro greeting`,
);
const SHORT_TEXT = setOf("subject title status query nickname pronoun headline tagline");
const DATA = setOf(
  `name id email mail address phone mobile tel fax number handle username login user member contact person people
  channel role type team group department organization organisation org company position manager office location city
  country timezone tz language birthday website url link domain iban bic account amount currency date time created
  updated sent received active admin bot label folder from sender to cc bcc recipient payee beneficiary total count`,
);

export const wordsOf = (text: string): string[] => wordsIn(text).map(singular);
export const has = (words: readonly string[], set: ReadonlySet<string>): boolean =>
  words.some((word) => set.has(word));

/** A mail's subject is one line, and a payment's may be several. */
export function isLongText(key: string, isMail: boolean): boolean {
  const words = wordsOf(key);
  return has(words, LONG_TEXT) || /^(last_?)?message$/i.test(key.trim()) ||
    (!isMail && words.includes("subject"));
}

export const isFreeText = (key: string): boolean => isLongText(key, false) || has(wordsOf(key), SHORT_TEXT);

export const isOneLine = (key: string, isMail: boolean): boolean =>
  !isLongText(key, isMail) && (isFreeText(key) || has(wordsOf(key), DATA));
