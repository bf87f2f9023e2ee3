/** The block of settings at the top of a page, not yet parsed. */
export interface FrontMatter {
  /** `yaml`, `toml`, `json`, `lines` for plain `key: value` lines, or whatever else follows the opening dashes. */
  readonly language: string;
  /** Undefined if the block is never closed. */
  readonly text?: string;
  /** Why it may not be front matter: only some generators take it so, none is known to, or it was picked out of text. */
  readonly quirk?: "unusual" | "odd" | "scanned";
}

interface Parts {
  readonly front?: FrontMatter;
  readonly body: string;
}

// The second group is the rest of the line, which may hold spaces that only look like spaces.
const FENCES: readonly [language: string, opening: RegExp, closing: RegExp][] = [
  ["yaml", /^--- ?([a-z]*)((?:[^\S\r\n]|[\u200b-])*)(?:(?<=\s)#.*)?$/my, /^(-{3,}|\.\.\.)[^\S\r\n]*$/m],
  ["toml", /^\+\+\+()((?:[^\S\r\n]|\u200b)*)$/my, /^\+\+\+[^\S\r\n]*$/m],
];

const SETTING =
  /(?<![\w-])(\w{0,20}(?:date|publish)\w{0,20}|title|draft|status)["']?[ \t]*[:=][ \t]*(?:new Date\()?(?:(\\?["'`])(.{0,200}?)\2|[<[]?([^>\]\\\r\n]{1,200}))/gi;
const META_TAG = /<meta\s(?=[^<>]*\bname=["']([^"'<>]*))(?=[^<>]*\bcontent=["']([^"'<>]*))[^<>]*>/gi;

/** The settings that matter here, from any language: code, Org, reST, a notebook or a data file. */
function scanned(text: string): FrontMatter {
  const lines = [...text.replace(META_TAG, "$1: $2\n").matchAll(SETTING)]
    .map(([, key, , quoted, bare]) => `${key}: ${quoted ?? bare}`);
  return { language: "lines", text: lines.join("\n"), quirk: "scanned" };
}

/** Where the object at the start of a text ends. */
function endOfObject(text: string): number | undefined {
  let [depth, isQuoted] = [0, false];
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && text[at] === "{") depth++;
    else if (!isQuoted && text[at] === "}" && --depth === 0) return at + 1;
  }
}

/** Where the text starts, past blanks and HTML comments. A comment that wraps a fence is entered. */
function startOf(file: string): number {
  const filler = /[\s\u200b]+|<!--(?=\s*(?:---|\+\+\+)\s)|<!--[^]*?-->/y;
  let at = 0;
  while (filler.test(file)) at = filler.lastIndex;
  return at;
}

function fenced(file: string): Parts {
  const lead = file.slice(0, startOf(file));
  const page = file.slice(lead.length);
  const isOdd = /[^ \t\r\n]/.test(lead);
  for (const [language, opening, closing] of FENCES) {
    opening.lastIndex = 0;
    const start = opening.exec(page);
    if (start === null) continue;
    const rest = page.slice(start[0].length);
    const end = closing.exec(rest);
    const front = { language: start[1] || language, text: end ? rest.slice(0, end.index) : undefined };
    const body = end ? rest.slice(end.index + end[0].length) : rest;
    if (/^(js|javascript|node)$/.test(front.language)) return { front: scanned(front.text ?? rest), body };
    if (isOdd || /[^ \t]/.test(start[2])) return { front: { ...front, quirk: "odd" }, body };
    return { front: lead || language === "toml" ? { ...front, quirk: "unusual" } : front, body };
  }
  if (!/^\{\s*"/.test(page)) return { body: file };
  const end = endOfObject(page);
  const text = end === undefined ? undefined : page.slice(0, end);
  return { front: { language: "json", text, quirk: isOdd ? "odd" : "unusual" }, body: page.slice(end) };
}

/** Settings with no opening fence end at the closing one, or else at a blank line. */
function headers(file: string): Parts {
  const page = file.replace(/^;;;/, "").trimStart();
  if (!/^"?[\w-]+"?[ \t]*:/.test(page)) return { body: file };
  const end = (/^(-{3,}|;{3,})[ \t]*$/m.exec(page) ?? /\n[ \t\r]*\n/.exec(page))?.index ?? page.length;
  return { front: { ...scanned(page.slice(0, end)), quirk: undefined }, body: page.slice(end) };
}

/** `fenced` is the usual front matter. The next two are for a file that has none, and `data` is settings throughout. */
export type Syntax = "fenced" | "headers" | "scan" | "data";

export function splitFrontMatter(file: string, syntax: Syntax = "fenced"): Parts {
  if (syntax === "data") return { front: { language: "yaml", text: file }, body: "" };
  const parts = fenced(file);
  if (syntax === "fenced" || (syntax === "headers" && parts.front)) return parts;
  if (syntax === "headers") return headers(file);
  return parts.front?.text && !parts.front.quirk ? parts : { front: scanned(file), body: file };
}
