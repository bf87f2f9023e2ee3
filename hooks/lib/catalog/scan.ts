import { printable } from "../../../core/lib/text.ts";
import type { Turn } from "../../runtime/detector.ts";
import { markupOf } from "../text/markdown.ts";
import { blanked, MAX_PROSE_CHARS, type Range } from "../text/ranges.ts";
import type { Catalog, Phrase } from "./catalog.ts";
import { PATTERN_LIMIT_MS, PatternTimeout, plainApostrophes } from "./pattern.ts";

export interface Detection {
  readonly phrase: Phrase;
  readonly matched: string;
  readonly position: number;
  readonly excerpt: string;
}

/** After this many patterns have run out of time, a turn has waited long enough. */
const MAX_SLOW = 8;
const HIDDEN = "\0";

/** The text with code, quote lines and quoted words hidden: there a phrase is mentioned, not used. */
function hideMentions(text: string): string {
  const { code, quoteLines } = markupOf(text);
  return blanked(text, [...code, ...quoteLines], HIDDEN).replace(
    /"[^"\n]*"|“[^“”\n]*”/g,
    ({ length }) => HIDDEN.repeat(length),
  );
}

function isExempt({ exemptions }: Phrase, context: string): boolean {
  return exemptions.some((pattern) => pattern.find(context).length > 0);
}

export class Scanner {
  #slow = 0;

  constructor(private readonly catalog: Catalog, private readonly turn: Pick<Turn, "log" | "report">) {}

  #skippingSlow<T>(name: string, work: () => T[]): T[] {
    try {
      return this.#slow < MAX_SLOW ? work() : [];
    } catch (error) {
      if (!(error instanceof PatternTimeout)) throw error;
      this.#slow++;
      const problem = `a regex of the catalog's ${name} took over ${PATTERN_LIMIT_MS} ms, and was skipped`;
      this.turn.report(problem);
      this.turn.log({ problem });
      return [];
    }
  }

  isAcknowledged(text: string): boolean {
    const prose = plainApostrophes(text.slice(0, MAX_PROSE_CHARS));
    return this.catalog.acknowledgments.some((signal, index) =>
      this.#skippingSlow(`acknowledgment_signals[${index}]`, () => signal.find(prose)).length > 0
    );
  }

  detect(whole: string): Detection[] {
    const raw = whole.slice(0, MAX_PROSE_CHARS);
    const text = plainApostrophes(raw);
    const around = (source: string, [from, to]: Range): string =>
      source.slice(Math.max(0, from - this.catalog.window), to + this.catalog.window);
    let unquoted: string | undefined;
    const usesOf = (phrase: Phrase): Detection[] => {
      const found: Detection[] = [];
      for (const range of phrase.pattern.find(text)) {
        unquoted ??= hideMentions(text);
        const isMention = unquoted[range[0]] === HIDDEN || unquoted[range[1] - 1] === HIDDEN;
        if (isMention || isExempt(phrase, around(text, range))) continue;
        found.push({ phrase, matched: raw.slice(...range), position: range[0], excerpt: around(raw, range) });
      }
      return found;
    };
    return this.catalog.phrases
      .flatMap((phrase) => this.#skippingSlow(`entry ${phrase.id}`, () => usesOf(phrase)))
      .sort((a, b) => a.position - b.position);
  }
}

/** Each phrase once, with its hint. */
export function phraseList(detections: readonly Detection[]): string {
  const firsts = [...Map.groupBy(detections, ({ phrase }) => phrase).values()].map(([first]) => first);
  const line = (text: string, limit: number): string => printable(text.replace(/\s+/g, " "), limit);
  return firsts.slice(0, 20).map(({ matched, phrase }) =>
    `- "${line(matched, 100)}": ${line(phrase.hint, 400)}`
  ).join("\n");
}
