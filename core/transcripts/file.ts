/** One transcript file, read from its end or from a bookmark. */
import type { Entry, TranscriptFormat } from "../clients/lib/transcript.ts";
import { sha256 } from "../lib/digest.ts";
import { fieldsOf, type JsonObject, tryParseJson } from "../lib/json.ts";
import { type FileLine, linesBackwards, linesFrom, readRange } from "../lib/lines.ts";

/** A longer line is skipped, which bounds the memory. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;
const SAMPLE_BYTES = 512;

/** A place in a transcript, and enough of what is before it to notice another file. */
export interface Bookmark {
  readonly offset: number;
  readonly sample: string;
}

export const NO_BOOKMARK: Bookmark = { offset: 0, sample: "" };

/** A cheap test of whether a line's text is worth parsing. */
export type LineTest = (line: string) => boolean;

export class Transcript {
  /** `onDamage` gets the offset of each line that is skipped as not JSON, or too long. */
  constructor(
    readonly path: string,
    private readonly file: Deno.FsFile,
    private readonly formats: readonly TranscriptFormat[],
    private readonly onDamage: (offset: number) => void,
  ) {}

  bookmark(offset: number): Bookmark {
    const samples = [0, Math.max(0, offset - SAMPLE_BYTES)].map((start) =>
      sha256(readRange(this.file, start, Math.min(offset, start + SAMPLE_BYTES))).slice(0, 16)
    );
    return { offset, sample: `${this.file.statSync().ino} ${samples.join(" ")}` };
  }

  /** Where to go on from: the start, if the file has shrunk or been replaced. */
  resume({ offset, sample }: Bookmark): number {
    const isInside = Number.isSafeInteger(offset) && offset > 0 && offset <= this.file.statSync().size;
    return isInside && this.bookmark(offset).sample === sample ? offset : 0;
  }

  /** Undefined if the line is broken. */
  #recordIn(text: string, line: FileLine): JsonObject | undefined {
    const record = tryParseJson(text);
    if (record !== undefined) return fieldsOf(record);
    if (line.isFinished && !line.isPiece && text.trim() !== "") this.onDamage(line.offset);
  }

  #entriesIn(record: JsonObject | undefined): Entry[] {
    return record ? this.formats.flatMap(({ entries }) => entries(record)) : [];
  }

  /** Each line from an offset on, with its record unless it is broken or `isRelevant` rejects it. */
  *records(offset: number, isRelevant: LineTest): Generator<{ line: FileLine; record?: JsonObject }> {
    for (const line of linesFrom(this.file, offset, MAX_LINE_BYTES)) {
      const { text } = line;
      const isParsed = !line.isFinished || !text.startsWith("{") || !text.endsWith("}") || isRelevant(text);
      const record = isParsed ? this.#recordIn(text, line) : undefined;
      // A half-written line is left for next time.
      if (record === undefined && !line.isFinished) return;
      yield { line, record };
    }
  }

  /** The records that hold a text, from an offset back for as far as one line may be long. */
  *recordsBefore(offset: number, held: string): Generator<JsonObject> {
    for (const line of linesBackwards(this.file, MAX_LINE_BYTES, offset)) {
      if (offset - line.end > MAX_LINE_BYTES) return;
      const { text } = line;
      if (text.includes(held)) yield fieldsOf(tryParseJson(text));
    }
  }

  /** Hands `take` the entries from an offset on, and returns where it stopped. */
  forward(offset: number, isRelevant: LineTest, take: (entry: Entry) => void): number {
    for (const { line, record } of this.records(offset, isRelevant)) {
      this.#entriesIn(record).forEach(take);
      offset = line.end;
    }
    return offset;
  }

  /** The newest entry that is of one of these kinds and not before `offset`, and where the whole lines end. */
  last(kinds: readonly Entry["kind"][], offset: number = 0): { entry?: Entry; end: number } {
    let end: number | undefined;
    for (const line of linesBackwards(this.file, MAX_LINE_BYTES)) {
      end ??= line.isFinished ? line.end : line.offset;
      if (line.offset < offset) break;
      const entry = this.#entriesIn(this.#recordIn(line.text, line)).findLast(({ kind }) =>
        kinds.includes(kind)
      );
      if (entry) return { entry, end };
    }
    return { end: end ?? 0 };
  }
}
