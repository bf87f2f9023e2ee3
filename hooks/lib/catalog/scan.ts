import { printable } from "../../../core/lib/text.ts";
import type { Turn } from "../../runtime/detector.ts";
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
async function hideMentions(text: string): Promise<string> {
  // Most replies have no phrase, and never load the parser.
  const { code, quoteLines } = (await import("../text/markdown.ts")).markupOf(text);
  return blanked(text, [...code, ...quoteLines], HIDDEN).replace(
    /"[^"\n]*"|“[^“”\n]*”/g,
    ({ length }) => HIDDEN.repeat(length),
  );
}

async function isExempt(phrase: Phrase, context: string): Promise<boolean> {
  for (const pattern of phrase.exemptions) if ((await pattern.find(context)).length > 0) return true;
  return false;
}

export class Scanner {
  #slow = 0;

  constructor(private readonly catalog: Catalog, private readonly turn: Pick<Turn, "log" | "report">) {}

  async #skippingSlow<T>(name: string, work: () => Promise<T[]>): Promise<T[]> {
    try {
      return this.#slow < MAX_SLOW ? await work() : [];
    } catch (error) {
      if (!(error instanceof PatternTimeout)) throw error;
      this.#slow++;
      const problem = `a regex of the catalog's ${name} took over ${PATTERN_LIMIT_MS} ms, and was skipped`;
      this.turn.report(problem);
      this.turn.log({ problem });
      return [];
    }
  }

  async isAcknowledged(text: string): Promise<boolean> {
    for (const [index, signal] of this.catalog.acknowledgments.entries()) {
      const found = await this.#skippingSlow(
        `acknowledgment_signals[${index}]`,
        async () => await signal.find(plainApostrophes(text.slice(0, MAX_PROSE_CHARS))),
      );
      if (found.length > 0) return true;
    }
    return false;
  }

  async detect(whole: string): Promise<Detection[]> {
    const raw = whole.slice(0, MAX_PROSE_CHARS);
    const text = plainApostrophes(raw);
    const around = (source: string, [from, to]: Range): string =>
      source.slice(Math.max(0, from - this.catalog.window), to + this.catalog.window);
    let unquoted: string | undefined;
    const usesOf = async (phrase: Phrase): Promise<Detection[]> => {
      const found: Detection[] = [];
      for (const range of await phrase.pattern.find(text)) {
        unquoted ??= await hideMentions(text);
        const isMention = unquoted[range[0]] === HIDDEN || unquoted[range[1] - 1] === HIDDEN;
        if (isMention || await isExempt(phrase, around(text, range))) continue;
        found.push({ phrase, matched: raw.slice(...range), position: range[0], excerpt: around(raw, range) });
      }
      return found;
    };
    const detections: Detection[] = [];
    for (const phrase of this.catalog.phrases) {
      detections.push(...await this.#skippingSlow(`entry ${phrase.id}`, () => usesOf(phrase)));
    }
    return detections.sort((a, b) => a.position - b.position);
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
