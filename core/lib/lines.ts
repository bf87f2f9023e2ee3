import { Refusal, unlessAbsent } from "./errors.ts";

/** The lines of a stream of UTF-8 text, without their line feeds. A line over `limit` characters is refused. */
export async function* linesOf(
  chunks: AsyncIterable<Uint8Array>,
  limit: number = Infinity,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let pending = "";
  for await (const chunk of chunks) {
    const [first, ...rest] = decoder.decode(chunk, { stream: true }).split("\n");
    pending += first;
    for (const next of rest) {
      yield pending;
      pending = next;
    }
    if (pending.length > limit) throw new Refusal(`a line is longer than the limit of ${limit} characters`);
  }
  if (pending !== "") yield pending;
}

const LINE_FEED = 10;
const BLOCK = 64 * 1024;

/** A line of a file, without its line feed. */
export class FileLine {
  /** `isFinished` is false for a last line that has no line feed, and may still be being written. */
  constructor(
    readonly bytes: Uint8Array,
    readonly offset: number,
    readonly isFinished: boolean,
    readonly isPiece: boolean = false,
  ) {}

  /** Where the next line starts. */
  get end(): number {
    return this.offset + this.bytes.length + Number(this.isFinished && !this.isPiece);
  }

  get text(): string {
    return new TextDecoder().decode(this.bytes);
  }
}

/** Undefined unless the path is a regular file, since opening a pipe would wait. */
export const openIfFile = (path: string): Deno.FsFile | undefined =>
  unlessAbsent(() => Deno.statSync(path))?.isFile ? Deno.openSync(path) : undefined;

export function readRange(file: Deno.FsFile, start: number, end: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(end - start);
  file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  for (let count; filled < bytes.length && (count = file.readSync(bytes.subarray(filled)));) filled += count;
  return bytes.subarray(0, filled);
}

export function bytesAt(path: string, start: number, length: number): Uint8Array<ArrayBuffer> {
  const file = Deno.openSync(path);
  try {
    return readRange(file, start, start + length);
  } finally {
    file.close();
  }
}

/** The lines from an offset to where the file ended at the call. A line over `limit` bytes comes in pieces. */
export function* linesFrom(
  file: Deno.FsFile,
  offset: number = 0,
  limit: number = Infinity,
): Generator<FileLine> {
  const { size } = file.statSync();
  for (let length = BLOCK; offset < size;) {
    const block = readRange(file, offset, Math.min(offset + length, size));
    let start = 0;
    for (let end; (end = block.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      yield new FileLine(block.subarray(start, end), offset + start, true);
    }
    if (block.length < length) {
      if (start < block.length) yield new FileLine(block.subarray(start), offset + start, false);
      return;
    }
    if (start === 0 && length >= limit) {
      yield new FileLine(block.subarray(0, start = length), offset, true, true);
    }
    length = start === 0 ? length * 2 : BLOCK;
    offset += start;
  }
}

/** The lines from the last to the first, reading only as far back as the caller goes. A line over `limit` bytes comes in pieces. */
export function* linesBackwards(
  file: Deno.FsFile,
  limit: number = Infinity,
  end: number = file.statSync().size,
): Generator<FileLine> {
  for (let length = BLOCK; end > 0;) {
    const from = Math.max(0, end - length);
    const block = readRange(file, from, end);
    let stop = block.length;
    while (stop > 0) {
      const start = stop < 2 ? 0 : block.lastIndexOf(LINE_FEED, stop - 2) + 1;
      if (start === 0 && from > 0 && (length < limit || stop < block.length)) break;
      const isFinished = block[stop - 1] === LINE_FEED;
      yield new FileLine(block.subarray(start, stop - Number(isFinished)), from + start, isFinished);
      stop = start;
    }
    length = stop === block.length ? length * 2 : BLOCK;
    end = from + stop;
  }
}
