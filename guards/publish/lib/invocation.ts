import { shellWord } from "../../../core/lib/quote.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Command } from "../../../core/shell/types.ts";
import type { Word } from "../../../core/shell/word.ts";

/** A word as it could be typed again. One that is not known keeps its variables. */
export const wordText = ({ text, known }: Word): string =>
  known ? shellWord(text) : /[$`]/.test(text) ? `"${text}"` : text;
export const lineOf = ({ words }: Command): string => words.map(wordText).join(" ");
export const shown = (command: Command): string => quoted(lineOf(command), 120);
