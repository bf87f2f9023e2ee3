/** A value in a shell command: a literal, or unknown until it runs. */
export interface Word {
  /** If unknown, this keeps the source of the unknown parts, as in `/srv/$NAME`. */
  readonly text: string;
  readonly known: boolean;
  /** Whether any of it was written in quotes. */
  readonly quoted?: boolean;
  /** If unknown, the text that went into making it. */
  readonly origin?: string;
  /** If unknown, the file whose content it is. */
  readonly file?: string;
}

const MAX_LENGTH = 4 * 1024 * 1024;
/** White space to a pattern, and rare in a command. */
const TRACE_BREAK = "\u2028";

export function literal(text: string): Word {
  return { text, known: true };
}

export function unknown(text: string, ...sources: readonly (Word | undefined)[]): Word {
  return { text, known: false, origin: traceOf(sources) };
}

/** Each piece once, or a value that is merged again and again would double every time. */
function merged(traces: readonly (string | undefined)[]): string {
  const pieces = new Set(traces.flatMap((trace) => trace ? trace.split(TRACE_BREAK) : []));
  return [...pieces].join(TRACE_BREAK).slice(0, MAX_LENGTH);
}

/** All the text that these words hold or came from. */
export function traceOf(words: readonly (Word | undefined)[]): string {
  return merged([words.flatMap((word) => word?.text ?? []).join(" "), ...words.map((word) => word?.origin)]);
}

export function joinWords(words: readonly Word[], separator: string = ""): Word {
  const parts = separator ? words : words.filter(({ text, known }) => text !== "" || !known);
  if (parts.length === 1) return parts[0];
  const text = parts.map(({ text }) => text).join(separator);
  // A variable that is doubled in a loop must not fill the memory.
  if (text.length > MAX_LENGTH) return unknown("$_", literal(text));
  if (parts.every(({ known }) => known)) return literal(text);
  return {
    text,
    known: false,
    origin: merged(parts.map(({ origin }) => origin)),
  };
}

/** The value that all of these share, or an unknown one that remembers each. */
export function oneOf(words: readonly Word[]): Word {
  const [first] = words;
  const agree = words.every(({ text, known, origin }) =>
    text === first.text && known === first.known && origin === first.origin
  );
  return first !== undefined && agree ? first : unknown("$_", ...words);
}

/** A path from a directory, with its `..` left for the operating system, which follows symlinks first. */
export function pathFrom(dir: Word, path: Word): Word {
  return path.text.startsWith("/") ? path : joinWords([dir, path], "/");
}

/** Whatever a folder holds. */
export function contentsOf(folder: Word): Word {
  return joinWords([folder, unknown("/*")]);
}

/** The name of the program that a word runs, without its folder. */
export function programOf(word: Word | undefined): string {
  return word?.text.slice(word.text.lastIndexOf("/") + 1) ?? "";
}
