/** A session's history, for guards: the steps of all its files, in order of time. */
import { clientNamed } from "../clients/mod.ts";
import { transcriptFormats } from "../clients/transcript.ts";
import { openIfFile } from "../lib/lines.ts";
import { type LineTest, Transcript } from "./file.ts";
import type { Session } from "./sessions.ts";
import { type Dialect, type Position, type Records, type Step, StepReader } from "./steps.ts";

/** By each file's path. */
export type Positions = Readonly<Record<string, Position>>;

export interface Reading {
  /** Where an earlier reading ended. */
  readonly from?: Positions;
  /** Tested on a line's JSON text. A call that passes comes with its result, and a result with its call. */
  readonly isRelevant?: LineTest;
  /** Once this much is read, each file stops at the end of a line. */
  readonly maxBytes?: number;
}

function stoppable(whole: Records, mustStop: () => boolean): Records {
  return {
    bookmark: (offset) => whole.bookmark(offset),
    resume: (bookmark) => whole.resume(bookmark),
    recordsBefore: (offset, held) => whole.recordsBefore(offset, held),
    *records(offset, isRelevant) {
      for (const record of whole.records(offset, isRelevant)) {
        yield record;
        if (mustStop()) return;
      }
    },
  };
}

/** Each file's own order stays, even where its times fall or are missing. */
function* merged(streams: readonly Iterator<Step>[]): Generator<Step> {
  const heads = streams.map((stream) => ({ stream, step: stream.next().value as Step | undefined }));
  for (let open = heads; (open = open.filter(({ step }) => step)).length > 0;) {
    const first = open.reduce((a, b) => (b.step!.time ?? 0) < (a.step!.time ?? 0) ? b : a);
    yield first.step!;
    first.step = first.stream.next().value;
  }
}

export class History {
  /** The lines so far that were skipped as not JSON, or as too long. */
  damaged = 0;
  bytesRead = 0;
  /** Whether a file is read again from its start, since it has shrunk or been replaced. Set by the first step. */
  hasRestarted = false;
  /** Whether `maxBytes` ended the reading, so that there may be more. */
  hasStopped = false;
  /** Set once every step has been taken. */
  positions?: Positions;

  private constructor(private readonly session: Session, private readonly dialects: readonly Dialect[]) {}

  static async of(session: Session): Promise<History> {
    const formats = [...await transcriptFormats()];
    return new History(session, formats.map(([name, format]) => ({ client: clientNamed(name), format })));
  }

  /** Holds one line of each file at a time. Throws if a file is there and cannot be read. */
  *steps({ from = {}, isRelevant = () => true, maxBytes = Infinity }: Reading = {}): Generator<Step> {
    const opened: Deno.FsFile[] = [];
    try {
      const readers = this.session.flatMap((file) => {
        if (file.sent?.isCut) this.damaged++;
        if (file.sent) return new StepReader(file, file.sent.records, [file.sent.dialect], from[file.path]);
        const handle = openIfFile(file.path);
        if (!handle) return [];
        opened.push(handle);
        const transcript = new Transcript(file.path, handle, [], () => this.damaged++);
        const records = stoppable(transcript, () => this.hasStopped = this.bytesRead >= maxBytes);
        return new StepReader(file, records, this.dialects, from[file.path]);
      });
      this.hasRestarted = readers.some(({ hasRestarted }) => hasRestarted);
      yield* merged(readers.map((reader) => reader.steps(isRelevant, (bytes) => this.bytesRead += bytes)));
      this.positions = Object.fromEntries(readers.map(({ file, position }) => [file.path, position]));
    } finally {
      opened.forEach((file) => file.close());
    }
  }
}
