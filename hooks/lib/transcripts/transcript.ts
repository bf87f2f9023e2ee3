/** A session's transcript, read from its end or from where the last turn stopped. */
import { clientFiles } from "../../../core/clients/lib/places.ts";
import type { Entry, TranscriptFormat } from "../../../core/clients/lib/transcript.ts";
import { transcriptFormats } from "../../../core/clients/transcript.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { isObject, textOf } from "../../../core/lib/json.ts";
import { type FileLine, linesBackwards, linesFrom, openIfFile, readRange } from "../../../core/lib/lines.ts";
import { expandHome } from "../../../core/lib/paths.ts";
import type { Turn } from "../../runtime/detector.ts";
import { waitForTurn } from "./wait.ts";

/** A longer line is skipped, which bounds the memory. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;
const SAMPLE_BYTES = 512;

/** A place in a transcript, and enough of what is before it to notice another file. */
export interface Bookmark {
  readonly offset: number;
  readonly sample: string;
}

export const NO_BOOKMARK: Bookmark = { offset: 0, sample: "" };

export class Transcript {
  #hasReported = false;

  private constructor(
    readonly path: string,
    private readonly file: Deno.FsFile,
    private readonly formats: readonly TranscriptFormat[],
    private readonly report: Turn["report"],
  ) {}

  /** Gives `read` the turn's transcript; undefined if there is none that can be read. */
  static async using<T>(
    { payload, client, host, report }: Turn,
    read: (transcript: Transcript) => T,
  ): Promise<T | undefined> {
    const formats = await transcriptFormats();
    const [given, session] = [textOf(payload.transcript_path), textOf(payload.session_id)];
    const format = formats.get(client.name);
    let file: Deno.FsFile | undefined;
    try {
      const path = given
        ? expandHome(given, host.home)
        : session && format?.find?.(clientFiles([client], "transcripts", host)[0], session);
      if (path && format?.isBehind) await waitForTurn(path, payload, format.isBehind);
      file = path ? openIfFile(path) : undefined;
      return file && read(new Transcript(path!, file, [...formats.values()], report));
    } catch (error) {
      report(`the transcript ${given ?? ""} cannot be read: ${messageOf(error)}`);
    } finally {
      file?.close();
    }
  }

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
  #entriesIn(text: string, line: FileLine): Entry[] | undefined {
    try {
      const record = JSON.parse(text);
      return isObject(record) ? this.formats.flatMap(({ entries }) => entries(record)) : [];
    } catch {
      if (line.isFinished && text.trim() !== "" && !this.#hasReported) {
        this.#hasReported = true;
        this.report(
          `the line at byte ${line.offset} of ${this.path} is not JSON, or is over 16 MiB, and was skipped`,
        );
      }
    }
  }

  /** Hands `take` the entries from an offset on, and returns where it stopped. Lines that `isRelevant` rejects are not parsed. */
  forward(offset: number, isRelevant: (line: string) => boolean, take: (entry: Entry) => void): number {
    for (const line of linesFrom(this.file, offset, MAX_LINE_BYTES)) {
      const { text } = line;
      const isParsed = !line.isFinished || !text.startsWith("{") || !text.endsWith("}") || isRelevant(text);
      const entries = isParsed ? this.#entriesIn(text, line) : [];
      // A half-written line is left for next time.
      if (entries === undefined && !line.isFinished) break;
      entries?.forEach(take);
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
      const entry = this.#entriesIn(line.text, line)?.findLast(({ kind }) => kinds.includes(kind));
      if (entry) return { entry, end };
    }
    return { end: end ?? 0 };
  }
}
