/** Python's regular expressions, which catalogs are written in, as JavaScript's. */
import { Refusal } from "../../../core/lib/errors.ts";

/** A repeat, for an estimate of the worst case. */
export interface Repeat {
  /** The source of the one character that it repeats; undefined for a group. */
  readonly atom?: string;
  readonly least: number;
  readonly most: number;
}

export interface Translation {
  readonly source: string;
  readonly flags: string;
  readonly repeats: readonly Repeat[];
  /** The number of paths through its alternatives, at most. */
  readonly branches: number;
  /** Words that every match holds, in lower case. A text without them needs no search. */
  readonly required: readonly string[];
}

const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|0[0-7]{0,2}|[0-7]{3}|\d\d?|.)`;
const TOKEN = new RegExp(
  String
    .raw`([a-zA-Z]{2,}(?![\s*+?{#]*[*+?{]|\(\?#))|${ESCAPE}|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?#[^)]*\)|\(\?P<\w+>|\(\?P=\w+\)|\(\?[a-zL]*(?:-[a-z]+)?[:)]|\(\?<?[=!]|(?:[*+?]|\{(?:\d+|\d*,\d*)\})\??|.`,
  "suy",
);
const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const UNICODE: Record<string, string> = {
  w: String.raw`[\p{L}\p{N}_]`,
  W: String.raw`[^\p{L}\p{N}_]`,
  d: String.raw`\p{Nd}`,
  D: String.raw`\P{Nd}`,
};

function escapeChar(code: number): string {
  const hex = code.toString(16);
  if (/[a-z\d]/i.test(String.fromCodePoint(code))) return String.fromCodePoint(code);
  return code > 0xffff ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
}

/** One character or one class of them. */
function atomOf(token: string, isAscii: boolean): string {
  if (token.length === 1 || token[0] !== "\\") return escapeChar(token.codePointAt(0)!);
  const body = token.slice(1);
  if (/^[wWdDsS]$/.test(body)) return isAscii ? token : UNICODE[body] ?? token;
  if (/^[xuU]./.test(body)) return escapeChar(parseInt(body.slice(1), 16));
  if (/^[0-7]+$/.test(body)) return escapeChar(parseInt(body, 8));
  if (/^[a-z\d]/i.test(body) && !(body in CONTROLS)) throw new Refusal(`${token} is not supported`);
  return escapeChar(CONTROLS[body] ?? body.codePointAt(0)!);
}

function classOf(token: string, isAscii: boolean): string {
  const isNegated = token[1] === "^";
  const member = new RegExp(`(${ESCAPE}|.)(?:-(${ESCAPE}|.))?`, "gsu");
  const members = [...token.slice(isNegated ? 2 : 1, -1).matchAll(member)].map(([, from, to]) =>
    atomOf(from, isAscii) + (to ? `-${atomOf(to, isAscii)}` : "")
  );
  return `[${isNegated ? "^" : ""}${members.join("")}]`;
}

function anchorOf(token: string, flags: string, isAscii: boolean): string | undefined {
  if (token.length === 1 ? token !== "^" && token !== "$" : token[0] !== "\\") return undefined;
  const { w } = UNICODE;
  const isMultiline = flags.includes("m");
  return {
    "^": isMultiline ? "(?<![^\\n])" : "^",
    $: isMultiline ? "(?![^\\n])" : "(?=\\n?$)",
    "\\A": "^",
    "\\Z": "$",
    "\\z": "$",
    "\\b": isAscii ? token : `(?:(?<=${w})(?!${w})|(?<!${w})(?=${w}))`,
    "\\B": isAscii ? token : `(?:(?<=${w})(?=${w})|(?<!${w})(?!${w}))`,
  }[token];
}

function boundsOf(token: string): [least: number, most: number] {
  const [, least, comma, most] = /^\{(\d*)(,?)(\d*)/.exec(token) ?? [];
  if (least === undefined) return [token[0] === "+" ? 1 : 0, token[0] === "?" ? 1 : Infinity];
  return [Number(least), comma ? most === "" ? Infinity : Number(most) : Number(least)];
}

/**
 * Throws if it cannot be translated; JavaScript rejects some more. With `forAscii`, `\w`, `\d` and `\b` stay
 * JavaScript's own, which compile far faster and mean the same in a text with no other letters, digits or pairs of surrogates.
 */
export function translate(pattern: string, forAscii: boolean): Translation {
  /** For each open group: the flags in force, and how many alternatives it has had. */
  const scopes = [{ flags: "", alternatives: 1 }];
  const repeats: Repeat[] = [];
  const required: string[] = [];
  let [source, branches] = ["", 1];
  let atom: string | undefined;
  for (let at = 0; at < pattern.length;) {
    TOKEN.lastIndex = at;
    const [token, word] = TOKEN.exec(pattern)!;
    at += token.length;
    if (word) {
      source += word;
      if (scopes.length === 1) required.push(word.toLowerCase());
      atom = undefined;
      continue;
    }
    const scope = scopes.at(-1)!;
    const isAscii = forAscii || scope.flags.includes("a");
    if (scope.flags.includes("x") && token === "#") at = pattern.indexOf("\n", at) >>> 0;
    if (token.startsWith("(?#") || (scope.flags.includes("x") && /^[\s#]$/.test(token))) continue;
    const [, on, off = "", closer] =
      token.startsWith("(?") && /^\(\?([a-zL]*)(?:-([a-z]+))?([:)])$/.exec(token) || [];
    const repeated = atom;
    atom = undefined;
    if (closer) {
      if (/[^aimsux]/.test(on + off)) throw new Refusal(`${token} has an unknown flag`);
      const flags = [...scope.flags + on].filter((flag) => !off.includes(flag)).join("");
      if (closer === ")") scope.flags = flags;
      else {
        scopes.push({ flags, alternatives: 1 });
        source += off.includes("i") ? "(?-i:" : on.includes("i") ? "(?i:" : "(?:";
      }
    } else if (token.startsWith("(?P=")) source += `\\k<${token.slice(4, -1)}>`;
    else if (token[0] === "(") {
      scopes.push({ flags: scope.flags, alternatives: 1 });
      source += token.replace("?P<", "?<");
    } else if (token === ")" || token === "|") {
      if (token === "|") scope.alternatives++;
      else if (scopes.length > 1) branches *= scopes.pop()!.alternatives;
      source += token;
    } else if (/^([*+?]|\{.)/.test(token)) {
      if (source.endsWith("(")) throw new Refusal("conditionals and atomic groups are not supported");
      const [least, most] = boundsOf(token);
      repeats.push({ atom: repeated, least, most });
      const isLazy = token.length > 1 && token.endsWith("?");
      source += `{${least},${most === Infinity ? "" : most}}${isLazy ? "?" : ""}`;
    } else if (token === "[" || token === "\\") throw new Refusal(`a ${token} is left open`);
    else if (/^\\[1-9]\d?$/.test(token)) source += `(?:${token})`;
    else {
      const anchor = anchorOf(token, scope.flags, isAscii);
      if (token === ".") atom = scope.flags.includes("s") ? "[\\s\\S]" : "[^\\n]";
      else if (!anchor) atom = token[0] === "[" ? classOf(token, isAscii) : atomOf(token, isAscii);
      source += anchor ?? atom;
    }
  }
  return {
    source,
    flags: forAscii && !source.includes("\\u{") ? "gi" : "giv",
    repeats,
    branches: branches * scopes[0].alternatives,
    required: scopes[0].alternatives === 1 && !pattern.includes("#") ? required : [],
  };
}
