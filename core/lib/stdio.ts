import { LimitError } from "./errors.ts";

export const MAX_INPUT_BYTES = 32 * 1024 * 1024;

export function writeAll(sink: { writeSync(bytes: Uint8Array): number }, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let written = 0; written < bytes.length;) written += sink.writeSync(bytes.subarray(written));
}

export function print(line: string): void {
  writeAll(Deno.stdout, line + "\n");
}

/** Prints any number of lines, and stops quietly if the reader, such as `head`, has had enough. */
export function printAll(lines: Iterable<string>): void {
  try {
    for (const line of lines) print(line);
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function printError(line: string): void {
  writeAll(Deno.stderr, line + "\n");
}

/** All of standard input. Plain reads start faster than streams, and unlike `readSync` let a deadline fire. */
export async function readStdin(): Promise<string> {
  const buffer = new Uint8Array(64 * 1024);
  const decoder = new TextDecoder();
  let text = "";
  for (let total = 0; total <= MAX_INPUT_BYTES;) {
    const count = await Deno.stdin.read(buffer);
    if (count === null) return text + decoder.decode();
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
    total += count;
  }
  throw new LimitError("the input is larger than the limit of 32 MiB");
}
