/** Cuts a message into the pieces that a provider is shown. All but white space is in at least one. */
import { isTextual } from "../model/digests.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import type { ReadPart } from "../model/message.ts";
import { unseenCause } from "../model/unseen.ts";
import type { Provider } from "../providers/lib/provider.ts";

const MAX_OVERLAP = 1000;
const isTrailSurrogate = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** Neighbours share a quarter of a window, up to 1000 characters, so a sentence across a cut is seen whole. */
export function* windowsOf(text: string, size: number): Generator<string> {
  const overlap = Math.min(size >> 2, MAX_OVERLAP);
  for (let start = 0;;) {
    const end = start + size - Number(isTrailSurrogate(text, start + size));
    const window = text.slice(start, end);
    // A provider may refuse a blank text, which would let a sender cause an outage at will.
    if (/\S/.test(window)) yield window;
    if (end >= text.length) return;
    start = end - overlap - Number(isTrailSurrogate(text, end - overlap));
  }
}

/** The text in a file's bytes, whatever type it claims. `isWhole` is false if some of them are not UTF-8. */
export function decoded(part: ReadPart): { text: string; isWhole: boolean } | undefined {
  if (!part.bytes?.length || /^(image|audio|video)\/(?!svg)|pdf|zip|officedocument/i.test(part.media_type)) {
    return undefined;
  }
  const text = new TextDecoder().decode(part.bytes);
  const isWhole = !text.includes("\ufffd") && !text.includes("\0");
  return isWhole || isTextual(part.media_type) ? { text, isWhole } : undefined;
}

function unreadable(part: ReadPart): Assessment {
  const cause = unseenCause(part);
  if (cause) return unscreened(cause, "unreadable");
  // The sender chose the type, and this reason is shown to the agent.
  const kind = /^(image|audio|video)\//.exec(part.media_type)?.[1];
  const what = kind
    ? `a part that is ${kind === "image" ? "an image" : kind}`
    : "a file that is not plain UTF-8 text";
  return unscreened(`it has ${what}, which the provider cannot read`, "unreadable");
}

function isReadAsText(part: ReadPart): boolean {
  // An extractor gives empty text for a scan, and the file has then not been read.
  if (part.text?.trim()) return true;
  return part.bytes ? part.bytes.length === 0 : part.text !== undefined && isTextual(part.media_type);
}

function* splitPart(part: ReadPart, provider: Provider, size: number): Generator<ReadPart | Assessment> {
  const inside = decoded(part);
  const texts = new Set([part.text, inside?.text].filter((text): text is string => !!text?.trim()));
  if (!inside?.isWhole && !isReadAsText(part)) {
    yield part.bytes && provider.takesFile?.(part) ? { ...part, text: undefined } : unreadable(part);
  }
  // A name of several words can carry an order, and only a native request has a place for names.
  const isNameShown = provider.takesSeveral && texts.size > 0;
  if (part.name && /\S[\s_-]+\S+[\s_-]+\S/.test(part.name) && !isNameShown) texts.add(part.name);
  for (const whole of texts) {
    // A provider would refuse half a surrogate pair, which would let a sender cause an outage at will.
    for (const text of windowsOf(whole.toWellFormed(), size)) yield { ...part, text, bytes: undefined };
  }
}

/** The parts of each request in turn, and an assessment for each part that cannot be shown. */
export function* piecesOf(
  content: readonly ReadPart[],
  provider: Provider,
  size: number,
): Generator<ReadPart[] | Assessment> {
  let [batch, length]: [ReadPart[], number] = [[], 0];
  for (const part of content) {
    for (const piece of splitPart(part, provider, size)) {
      if ("outcome" in piece) {
        yield piece;
        continue;
      }
      const own = piece.text?.length ?? 0;
      if (batch.length > 0 && (!provider.takesSeveral || length + own > size)) {
        yield batch;
        [batch, length] = [[], 0];
      }
      batch.push(piece);
      length += own;
    }
  }
  if (batch.length > 0) yield batch;
}

const SMALLEST_SPLIT = 64;

/** Smaller requests for one that was too long; none if it is as small as is worth trying. */
export function halvesOf(parts: readonly ReadPart[]): ReadPart[][] {
  if (parts.length > 1) return [parts.slice(0, parts.length >> 1), parts.slice(parts.length >> 1)];
  const [{ text = "" }] = parts;
  if (text.length < SMALLEST_SPLIT) return [];
  return [...windowsOf(text, Math.ceil(text.length * 0.6))].map((text) => [{ ...parts[0], text }]);
}
