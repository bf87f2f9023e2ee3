import { checkLimit } from "./limits.ts";

/** Pieces of text. Long ones are linked and not copied, since a value may grow at every step. */
type Sources = string | readonly Sources[];

/** A value in a shell command: a literal, or unknown until it runs. */
export interface Word {
  /** If unknown, this keeps the source of the unknown parts, as in `/srv/$NAME`. */
  readonly text: string;
  readonly known: boolean;
  /** Whether any of it was written in quotes. */
  readonly quoted?: boolean;
  /** If unknown, the text that went into making it, for {@link originOf}. */
  readonly sources?: Sources;
  /** If unknown, the file whose content it is. */
  readonly file?: string;
}

const MAX_COPIED = 2048;
/** White space to a pattern, and rare in a command. */
const TRACE_BREAK = "\u2028";

export function literal(text: string): Word {
  return { text, known: true };
}

export function unknown(text: string, from: readonly (Word | undefined)[] = []): Word {
  const words = from.filter((word) => word !== undefined);
  const own = joinedText(words, " ");
  return { text, known: false, sources: merged([own, ...words.map(({ sources }) => sources)]) };
}

/** The words of a text that has quotes but no expansions, as git splits an alias. */
export function literalWords(text: string): Word[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])+/gs) ?? [];
  return words.map((word) => literal(word.replace(/"([^"]*)"|'([^']*)'|\\(.)/gs, "$1$2$3")));
}

export function lengthOf(words: readonly Word[]): number {
  return words.reduce((sum, { text }) => sum + text.length, 0);
}

/** `+` links long strings where `join` would copy them, so adding to a value costs only what is added. */
function joinedText(words: readonly Word[], separator: string): string {
  checkLimit("value", lengthOf(words));
  return words.reduce((all, { text }, index) => index > 0 ? all + separator + text : text, "");
}

/** Short text keeps each piece once, so that values with the same history compare equal. */
function merged(all: readonly (Sources | undefined)[]): Sources {
  const parts = all.filter((part): part is Sources => Boolean(part));
  if (parts.length <= 1) return parts[0] ?? "";
  if (!parts.every((part): part is string => typeof part === "string" && part.length <= MAX_COPIED)) {
    return parts;
  }
  return [...new Set(parts.flatMap((part) => part.split(TRACE_BREAK)))].join(TRACE_BREAK);
}

/** The text that went into making the unknown ones of these words. */
export function originOf(words: readonly Word[]): string {
  const [pending, seen] = [[merged(words.map(({ sources }) => sources))], new Set<Sources>()];
  let origin = "";
  while (pending.length > 0) {
    const next = pending.pop()!;
    if (seen.has(next)) continue;
    seen.add(next);
    if (typeof next === "string") origin += origin ? TRACE_BREAK + next : next;
    else for (const part of next.toReversed()) pending.push(part);
    checkLimit("value", origin.length);
  }
  return origin;
}

/** All the text that these words hold or came from. */
export function traceOf(words: readonly (Word | undefined)[]): string {
  return originOf([unknown("", words)]);
}

export function joinWords(words: readonly Word[], separator: string = ""): Word {
  const parts = separator ? words : words.filter(({ text, known }) => text !== "" || !known);
  if (parts.length === 1) return parts[0];
  const text = joinedText(parts, separator);
  if (parts.every(({ known }) => known)) return literal(text);
  return { text, known: false, sources: merged(parts.map(({ sources }) => sources)) };
}

export function sameWord(a: Word, b: Word): boolean {
  return a.text === b.text && a.known === b.known && a.sources === b.sources;
}

/** The value that all of these share, or an unknown one that remembers each. */
export function oneOf(words: readonly Word[]): Word {
  return words.length > 0 && words.every((word) => sameWord(word, words[0]))
    ? words[0]
    : unknown("$_", words);
}

/** A path from a directory, with its `..` left for the operating system, which follows symlinks first. */
export function pathFrom(dir: Word, path: Word): Word {
  return path.text.startsWith("/") ? path : joinWords([dir, path], "/");
}

/** Whatever a folder holds. */
export function contentsOf(folder: Word): Word {
  return joinWords([folder, unknown("/*")]);
}

export function fileNameOf(word: Word | undefined): string {
  return word?.text.slice(word.text.lastIndexOf("/") + 1) ?? "";
}

/** The name of the program that a word runs, without its folder. macOS ignores its case, and zsh a leading `=`. */
export function programOf(word: Word | undefined): string {
  const name = fileNameOf(word);
  return /[$`]/.test(name) ? name : name.replace(/^=(?=\w)/, "").toLowerCase();
}

/** A program's name, without the version that a runner may be given. */
export const toolNameOf = (word: Word | undefined): string => programOf(word).split("@")[0];

export function hasUnknownProgram({ words: [program] }: { readonly words: readonly Word[] }): boolean {
  return program?.known === false && /[$*?`]/.test(programOf(program));
}
