/** Reads a tool's name as a verb and what it acts on, and says whether that goes outwards through an account. */
import type { Medium } from "../lib/act.ts";
import { bare, listOf, singular, wordsIn } from "../lib/words.ts";
import {
  AGENT_WORDS,
  ALSO_NOUNS,
  COMPOUND_ENDS,
  COMPOUND_STARTS,
  ELSEWHERE,
  FILLERS,
  MODIFIERS,
  OTHER_VERBS,
  PHRASES,
  PREPOSITIONS,
  READ_VERBS,
  REPORTS,
  type Rule,
  RULES,
  SENDING,
  SETTINGS,
} from "./vocabulary.ts";

/** What is known of a call besides its tool's name. */
export interface Circumstances {
  readonly server?: string;
  /** Whether the owner has said which account that server acts as. */
  readonly isListed: boolean;
  addressesMailbox(): boolean;
  addressesChat(): boolean;
}

interface Clause {
  readonly verb: string;
  /** In the singular. */
  readonly object: readonly string[];
  /** The words before both. */
  readonly prefix: readonly string[];
}

const OUTWARD_VERBS = new Set(RULES.flatMap(({ verbs }) => listOf(verbs)));
const isVerb = (word: string): boolean =>
  OUTWARD_VERBS.has(word) || READ_VERBS.has(word) || OTHER_VERBS.has(word);

function partsOf(word: string): string[] {
  const start = COMPOUND_STARTS.find((one) =>
    word.startsWith(one) && COMPOUND_ENDS.has(word.slice(one.length))
  );
  return start ? [start, word.slice(start.length)] : [word];
}

// Regexes would be shorter, but compiling them is a measurable part of a hook's start.
function termsIn(name: string): string[] {
  const spaced = ` ${wordsIn(name).join(" ")} `.replace(" send as get ", " get ").replace(
    " send as list ",
    " list ",
  );
  return PHRASES.reduce(
    (text, phrase) => text.replace(` ${phrase.replaceAll("-", " ")} `, ` ${phrase} `),
    spaced,
  )
    .trim().split(" ").flatMap(partsOf);
}

function until(words: readonly string[], isEnd: (word: string, index: number) => boolean): readonly string[] {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}

function verbIndex(words: readonly string[]): number {
  const first = words.findIndex(isVerb);
  const plain = until(words, (word, index) => index > first && PREPOSITIONS.has(word))
    .findIndex((word) => isVerb(word) && !ALSO_NOUNS.has(word));
  return plain < 0 ? first : plain;
}

function clauseOf(words: readonly string[]): Clause | undefined {
  const at = verbIndex(words);
  if (at < 0) return undefined;
  const [verb, before, after] = [words[at], words.slice(0, at).map(singular), words.slice(at + 1)];
  const isIndirect = PREPOSITIONS.has(after[0]);
  const object = until(after.slice(isIndirect ? 1 : 0), (word) => PREPOSITIONS.has(word)).map(singular);
  const isReport = listOf(SENDING).includes(verb) && !isIndirect && object.length === 1 &&
    REPORTS.has(object[0]);
  if (isReport) return { verb: "get", object, prefix: before };
  // `add_to_calendar` and `calendar_add` make an event, and `add_calendar` does not.
  const isOnCalendar = isIndirect && object.at(-1) === "calendar";
  return { verb, object: isOnCalendar ? ["calendar", "event"] : object, prefix: before };
}

/** `find_or_create_event` has two. */
function clausesIn(terms: readonly string[]): Clause[] {
  const parts = terms.filter((term) => !FILLERS.has(term)).join(" ").split(/ (?:and|or|then) /);
  const clauses = parts.flatMap((part) => clauseOf(part.split(" ")) ?? []);
  return clauses.map((clause) =>
    clause.object.length > 0 ? clause : { ...clause, object: clauses.at(-1)!.object }
  );
}

export const hasVerb = (name: string): boolean => termsIn(name).some(isVerb);

export function onlyReads(name: string): boolean {
  const clauses = clausesIn(termsIn(name));
  return clauses.length > 0 && clauses.every(({ verb }) => READ_VERBS.has(verb));
}

export function isIn(setting: keyof typeof SETTINGS, name: string): boolean {
  const text = bare(name).replace(/voicemail|driver/g, "");
  return listOf(SETTINGS[setting]).some((part) => text.includes(part));
}

const mentions = (words: ReadonlySet<string>, text: string): boolean =>
  termsIn(text).some((term) => words.has(term) || words.has(singular(term)));

export const isNamedForElsewhere = (name: string): boolean => mentions(ELSEWHERE, name);

/** Whether a server is named for something else. The owner's word outweighs that, unless it is only on its family. */
export function isElsewhere({ server = "", isListed }: Pick<Circumstances, "server" | "isListed">): boolean {
  return (!isListed || server.includes("__")) && mentions(ELSEWHERE, server) && !isIn("mail", server);
}

/** The words that describe the rule's noun, if the clause acts on that noun. */
function modifiersFor(
  { nouns, tails = "" }: Rule,
  { object, prefix }: Clause,
): readonly string[] | undefined {
  const [wanted, allowed] = [listOf(nouns), listOf(tails)];
  if (wanted.includes("*")) return [];
  if (object.length === 0) {
    // The noun may come first, as in `events_insert`.
    const last = prefix.at(-1);
    const isProduct = last === undefined || isIn("calendar", last) || isIn("mail", last) || last === "chat";
    return wanted.includes(last ?? "-") || (isProduct && wanted.includes("-")) ? [] : undefined;
  }
  const at = object.findLastIndex((word) => wanted.includes(word));
  const isHead = at >= 0 && object.slice(at + 1).every((word) => allowed.includes(word));
  return isHead ? object.slice(0, at) : undefined;
}

function applies(rule: Rule, clause: Clause, name: string, call: Circumstances): boolean {
  const modifiers = listOf(rule.verbs).includes(clause.verb) ? modifiersFor(rule, clause) : undefined;
  if (modifiers === undefined) return false;
  if (rule.needs === "nothing") return true;

  const { server = "" } = call;

  // `by_email` tells how somebody is found.
  const named = isIn(rule.setting, name.replace(/by.?email/i, "")) ||
    (rule.medium === "mail" && clause.prefix.includes("team") && /teams/i.test(name));
  if (named && !clause.prefix.some((word) => ELSEWHERE.has(word))) return true;
  const onServer = isIn(rule.setting, server);
  if (mentions(ELSEWHERE, name) || (!onServer && isElsewhere(call))) return false;

  if (rule.needs === "address" && call.addressesMailbox()) return true;
  const isListed = call.isListed && clause.prefix.length === 0;
  // `team-mail` is a mailbox, and `agent-mail` is usually not.
  const isForAgents = onServer ? /agent[-_. ]/i.test(server) : mentions(AGENT_WORDS, `${server} ${name}`);
  if (rule.medium === "mail" && !isListed && isForAgents) {
    return rule.needs === "no_doubt" && call.addressesMailbox();
  }
  if (onServer) return true;
  if (rule.needs !== "no_doubt") return rule.needs === "address" && isListed;
  const isPlain = modifiers.every((word) => MODIFIERS.has(word)) && !call.addressesChat();
  return isPlain || call.addressesMailbox();
}

/** What a tool of this name acts on, if it acts outwardly. */
export function mediumByName(name: string, call: Circumstances): Medium | undefined {
  // Resend is a product too, so the word is a verb only in a name that has no other.
  const said = /resend/i.test(name) && !hasVerb(name) ? name.replace(/re(?=send)/i, "") : name;
  const clauses = clausesIn(termsIn(said));
  return RULES.find((rule) => clauses.some((clause) => applies(rule, clause, said, call)))?.medium;
}
