import { Refusal } from "./errors.ts";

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
