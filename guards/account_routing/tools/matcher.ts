/**
 * The tools that a client must start the guard for: all that the rule can gate, and few others. The patterns use
 * no flag and no look-around, which clients' regex engines do not share.
 */
import { bare, listOf } from "../../../core/acts/lib/words.ts";
import { MANAGED, SUBJECT_TAILS, SUBJECTS } from "../../../core/acts/tools/medium.ts";
import { BARE_EXECUTORS, EXECUTOR_NOUNS, EXECUTOR_VERBS } from "../../../core/acts/tools/executors.ts";
import { ALWAYS_GATED } from "../../../core/acts/tools/known_tools.ts";
import { type Rule, RULES, SENDING, SETTINGS } from "../../../core/acts/tools/vocabulary.ts";

/** A name that has one of these is matched, whatever else it has. */
const ALONE = listOf(`${SENDING} rsvp`);

/** Any of these as `word`, `Word` or `WORD`. One that holds another needs no place of its own. */
function anyOf(words: readonly string[]): string {
  const parts = new Set(words.map((word) => word.split("-").sort((a, b) => b.length - a.length)[0]));
  const needed = [...parts].filter((word) =>
    ![...parts].some((other) => other !== word && word.endsWith(other))
  );
  const spelt = needed.map((word) =>
    /\d/.test(word) ? word : `[${word[0]}${word[0].toUpperCase()}]${word.slice(1)}|${word.toUpperCase()}`
  );
  return `(${spelt.join("|")})`;
}

const inRow = (words: readonly string[]): string => words.map((word) => anyOf([word])).join("[^a-zA-Z]*");

const WORD_END = "([^a-z]|$)";

function together(verbs: readonly string[], nouns: readonly string[]): string[] {
  const [verb, noun] = [anyOf(verbs), anyOf(nouns)];
  return [`${verb}([^a-z].*)?${noun}`, `${noun}.*${verb}${WORD_END}`];
}

/** What must be in a name beside the verb. Of a mail server's many tools, only those with the noun count. */
function marksOf({ needs, nouns, setting }: Rule): string[] {
  return needs === "setting" && setting !== "mail"
    ? listOf(SETTINGS[setting])
    : listOf(nouns).filter((noun) => /\w/.test(noun));
}

function rulePatterns(): string[] {
  const alone = [...ALONE, "share", "invite"];
  const groups = Map.groupBy(RULES, ({ medium }) => medium === "mail").values().flatMap((rules) => {
    const verbsOf = ({ verbs }: Rule): string[] => listOf(verbs).filter((verb) => !alone.includes(verb));
    const paired = rules.filter((rule) => verbsOf(rule).length > 0);
    return together([...paired.flatMap(verbsOf), "manage"], paired.flatMap(marksOf));
  }).toArray();
  return [
    // Not at the very start, where a client's own SendMessage has it.
    `.${anyOf(ALONE)}`,
    `${anyOf(["share", "invite"])}${WORD_END}`,
    ...groups,
    ...together(
      ["manage"],
      listOf(MANAGED).filter((noun) => !new RegExp(groups.join("|")).test(`manage_${noun}`)),
    ),
    ...together(listOf(EXECUTOR_VERBS), listOf(EXECUTOR_NOUNS)),
    ...listOf(BARE_EXECUTORS).map((end) => `${inRow(end.split("-"))}[sS]?[^a-zA-Z]*$`),
    `${anyOf(listOf(SUBJECTS))}[sS]?([-_.]?${anyOf(listOf(SUBJECT_TAILS))}[sS]?)?[^a-zA-Z]*$`,
    // A client may cut the middle out of a long name.
    "[.]{3}",
  ];
}

/** An owner's name, in any case and with any punctuation. */
function spelledAnyWay(entry: string): string {
  const letters = [...bare(entry.split("__").at(-1)!)];
  return letters.map((one) => /\d/.test(one) ? one : `[${one}${one.toUpperCase()}]`).join("[-_.]*") +
    "[-_.]*$";
}

/** The tools to subscribe to, given the names that the owner has added. */
export function matchedTools(added: readonly string[]): { mcp: string[]; patterns: string[] } {
  const byRule = rulePatterns();
  const matcher = new RegExp(byRule.join("|"));
  const missed = [...ALWAYS_GATED.keys(), "send_message"].filter((name) => !matcher.test(name));
  const endings = missed.filter((name) => !matcher.test(`_${name}`))
    .map((name) => inRow(name.split("_").slice(-2)));
  return {
    // The rest are missed only with no server before them.
    mcp: missed.filter((name) => matcher.test(`_${name}`)),
    patterns: [...byRule, ...new Set(endings), ...added.map(spelledAnyWay)],
  };
}
