import { shellLine } from "../../../core/lib/quote.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Invocation } from "../../../core/shell/types.ts";
import { programOf } from "../../../core/shell/word.ts";

export const lineOf = ({ words }: Invocation): string => shellLine(words.map(({ text }) => text));
export const shown = (invocation: Invocation): string => quoted(lineOf(invocation), 120);

export function hasUnknownProgram({ words: [program] }: Invocation): boolean {
  return program?.known === false && /[$*?`]/.test(programOf(program));
}
