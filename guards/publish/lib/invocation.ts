import { shellWord } from "../../../core/lib/quote.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Invocation } from "../../../core/shell/types.ts";
import { programOf, type Word } from "../../../core/shell/word.ts";

/** A word as it could be typed again. One that is not known keeps its variables. */
export const wordText = ({ text, known }: Word): string =>
  known ? shellWord(text) : /[$`]/.test(text) ? `"${text}"` : text;
export const lineOf = ({ words }: Invocation): string => words.map(wordText).join(" ");
export const shown = (invocation: Invocation): string => quoted(lineOf(invocation), 120);

/** A program's name, without the version that a runner may be given. */
export const toolNameOf = (word: Word | undefined): string => programOf(word).split("@")[0];

export function hasUnknownProgram({ words: [program] }: Invocation): boolean {
  return program?.known === false && /[$*?`]/.test(programOf(program));
}
