/** Keeps secrets from a provider on another machine. The agent reads the original, so words are never hidden. */
import { maskSecrets, secretsIn, type Span } from "../../core/lib/secrets.ts";
import { utf8 } from "../model/encoding.ts";
import type { Message, ReadPart } from "../model/message.ts";
import { decoded } from "./windows.ts";

/** Each letter, and those that often follow it in the languages that use this alphabet. */
const FOLLOWERS =
  ("abcdgiklmnprstuvy bealoruy caehiklortu daeiorstuy eacdefilmnprstvwxy faefilortu gaehinorsu " +
    "haeiortu iacdefglmnorstv keis ladeilopstuy maeimopsuy nacdefgiostuy oacdflmnoprstuvw paeiloprtu qu " +
    "radeiglmnorstuwy saceihkmopstuy taefhiorstuwy uacegilmnprst vaeio waehio xept yeost").split(" ");
const USUAL_PAIRS = new Set(FOLLOWERS.flatMap(([first, ...rest]) => rest.map((next) => first + next)));
const LOOKS_LIKE: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a" };
/** A stretch of so many pairs reads as words if it has so few odd ones. In a key, three pairs in four are odd. */
const STRETCH = 14;
const ODD_PAIRS = 2;
/** A piece is shown whole if this much of it reads as words. Less may be chance, and only that part is shown. */
const MOSTLY = 0.7;

/** Judged apart, so that a key's line is not shown for the sake of another. The length keeps base64 aligned. */
const PIECE = /[^\s.=]{1,76}/g;
const WORD_OR_ADDRESS = /^[A-Z]?[a-z]{1,15}[,:!?]?$|^[A-Z]{1,15}$|[^ -~]|:\/\/|@[a-z]+$/;
const THREE_WORDS = /[a-z]{2}[ _+-][a-z]{1,20}[ _+-][a-z]{2}/i;

function encodesWords(piece: string): boolean {
  const base64 = piece.replaceAll("-", "+").replaceAll("_", "/").replace(/[^A-Za-z\d+/]/g, "");
  const readings = [0, 1, 2, 3].map((skip) => atob(base64.slice(skip, skip + (base64.length - skip & ~3))));
  const hex = piece.replace(/%?([\da-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  return [...readings, ...hex.length < piece.length * 0.6 ? [hex] : []].some((text) =>
    THREE_WORDS.test(text)
  );
}

/** Where each piece reads as words. They are read as one text, since an order can be spread over many. */
function wordsIn(text: string, pieces: readonly Span[]): Map<Span, Span> {
  const found = new Map<Span, Span>();
  const stretch: { readonly isOdd: boolean; readonly piece: Span; readonly at: number }[] = [];
  let [last, odd, reached] = ["", 0, 0];
  for (const piece of pieces) {
    // Digits that only end a word do not keep it from being read.
    const own = text.slice(piece.start, piece.end).replace(/(?<=[a-z]{3})\d+$/i, "");
    for (const { 0: char, index } of own.matchAll(/[a-z\d]/gi)) {
      const letter = LOOKS_LIKE[char] ?? char.toLowerCase();
      const isOdd = !USUAL_PAIRS.has(last + letter);
      last = letter;
      stretch.push({ isOdd, piece, at: piece.start + index });
      odd += Number(isOdd) - Number(stretch.length > STRETCH && stretch.shift()!.isOdd);
      if (stretch.length < STRETCH || odd > ODD_PAIRS) continue;
      for (const { piece, at } of stretch.filter(({ at }) => at >= reached)) {
        found.set(piece, { start: found.get(piece)?.start ?? at, end: reached = at + 1 });
      }
    }
  }
  return found;
}

export function maskKeys(text: string): string {
  const pieces = secretsIn(text).flatMap(({ start, end }) =>
    [...text.slice(start, end).replace(/\\[nr]/g, "  ").matchAll(PIECE)]
      .map(({ 0: { length }, index }): Span => ({ start: start + index, end: start + index + length }))
  );
  const words = wordsIn(text, pieces);
  const hidden = pieces.flatMap((piece) => {
    const [own, read] = [text.slice(piece.start, piece.end), words.get(piece)];
    if (WORD_OR_ADDRESS.test(own) || encodesWords(own)) return [];
    if (read === undefined) return [piece];
    if (read.end - read.start >= own.length * MOSTLY) return [];
    return [{ ...piece, end: read.start }, { ...piece, start: read.end }].filter(({ start, end }) =>
      start < end
    );
  });
  return maskSecrets(text, hidden);
}

function maskedPart(part: ReadPart): ReadPart {
  const inside = decoded(part)?.text;
  const masked = inside && maskKeys(inside);
  const bytes = masked === inside ? part.bytes : utf8(masked!);
  return { ...part, name: part.name && maskKeys(part.name), text: part.text && maskKeys(part.text), bytes };
}

export const withoutKeys = (message: Message): Message => ({
  ...message,
  content: message.content.map(maskedPart),
});
