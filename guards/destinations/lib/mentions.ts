/** The links, addresses, numbers and words in a text. */
import { addressesIn } from "../../../core/acts/lib/addresses.ts";
import { setOf } from "../../../core/acts/lib/words.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { literal } from "../../../core/shell/word.ts";
import { partyOf, placeOf, WORD } from "./destination.ts";

/** With another ending and no path, a dotted word is more often a file or code than a host. */
const ENDINGS = setOf(
  `com net org edu gov io co ai dev app info biz xyz me us uk de fr eu ca au ch nl ru cn jp br ly gg tv
  tk top site online shop store club cloud tech live click example invalid travel vip icu pw su ws se dk fi cz nz za kr
  ua es pt`,
);

/** Each of these is also a domain's ending, so a stranger can register the name of a file. */
const FILE_NAME = /\.(sh|py|md|rs|tf|cc|so|ps|pm|mk|ml|am|zip|mov|java)$/;

/** Each starts only where a run of such characters does, which keeps the search linear. */
const LINK = new RegExp(
  [
    /(?<![a-z])(?:https?|ftps?|sftp|ssh|git|wss?):\/\/[^\s<>"'`\\|]+/,
    /(?<![\w.-])git@[\w.-]+:[\w./~-]+/,
    /(?<![\p{L}\p{N}_.@/-])[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,8}\.[a-z]{2,24}(?![\w@(-]|\.\w|[\w.+-]{0,64}@)(?::\d+)?(?:[/?][^\s<>"'`\\|]*)?/u,
  ].map(({ source }) => source).join("|"),
  "giu",
);
const ADDRESS = /(?<![\p{L}\p{N}_.+%'-])[\p{L}\p{N}_.+%'-]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const NUMBER =
  /\b[A-Z]{2}\d\d(?:[A-Z\d]{10,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)\b|\+\d[\d ().-]{6,18}\d/g;
const TYPED_NUMBER = /\(?\d[\d ().-]{5,24}\d/g;
/** `owner/repository`, `name@bank` or `@name:server`. */
const HANDLE = /(?<![\w./@:-])@?[\w.-]+(?:[/@:][\w.-]*\w)+/g;

/** Without the punctuation of the sentence or the Markdown round it. */
function trimmed(link: string): string {
  const [own] = link.split(/\]\(|[\])],|,(?=https?:)/, 1);
  let end = own.length;
  while (end > 0 && ".,;:!?*]})’”".includes(own[end - 1])) end--;
  return own.slice(0, own[end] === ")" && own.includes("(") ? end + 1 : end);
}

function isLink(link: string): boolean {
  const [, ending, path] = /^[^/?:]*\.([a-z]+)(?::\d+)?([/?].)?/i.exec(link) ?? [];
  return ending === undefined || /^(www\.|git@)/i.test(link) || ENDINGS.has(ending.toLowerCase()) ||
    (path !== undefined && /^[a-z]{2,}$/.test(ending) &&
      !/^(js|ts|py|md|json|html|php|yml|txt)$/.test(ending));
}

export function linksIn(text: string): string[] {
  countWork(text.length);
  // The text of a Markdown link may look like another address than its target.
  return [...new Set(text.replaceAll("](", "] (").match(LINK))].map(trimmed).filter(isLink);
}

/** The keys of the mail addresses, account numbers and telephone numbers in a text. */
export function partiesIn(text: string): string[] {
  const addresses = text.includes("@") ? [...new Set(text.match(ADDRESS))].flatMap(addressesIn) : [];
  return [...addresses, ...(text.match(NUMBER) ?? []).map((number) => partyOf(number).key)];
}

/** The keys of all that a text spells out as a destination. An ordinary word is not one. */
export function destinationsIn(text: string): string[] {
  const marked = text.match(/(?<![\w#@])[#@][\w.-]*\w/g) ?? [];
  return [
    ...linksIn(text).map((link) => placeOf(literal(link)).key),
    ...partiesIn(text),
    ...marked.filter((name) => !name.includes(".")).map((name) => partyOf(name).key),
  ];
}

/** The parts by which a name of any length is looked up: itself, or each two words that follow each other. */
export function pairsOf(words: readonly string[]): string[] {
  return words.length === 1 ? [...words] : words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

/** The keys of all that a prompt may name. No part of an address or a link counts as a word. */
export function typedIn(prompt: string): string[] {
  const rest = prompt.replace(LINK, (link) => isLink(trimmed(link)) ? " " : link).replace(ADDRESS, " ");
  const words = rest.toLowerCase().match(WORD) ?? [];
  const handles = rest.toLowerCase().match(HANDLE) ?? [];
  const numbers = rest.match(TYPED_NUMBER) ?? [];
  return [
    ...destinationsIn(prompt),
    ...[...words, ...pairsOf(words)].filter((word) => word.includes(" ") || !FILE_NAME.test(word)),
    ...[...handles, ...numbers].map((one) => partyOf(one).key),
  ];
}

/** A text's runs without a space, less the quotes and punctuation round each. Case counts, as in a password. */
export function chunksIn(text: string): string[] {
  return text.match(/[^\s"'`“”‘’(<.,;:!?)>](?:\S*[^\s"'`“”‘’(<.,;:!?)>])?/g) ?? [];
}
