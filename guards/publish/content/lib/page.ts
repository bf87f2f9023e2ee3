/** What is kept of a page's file, so that a whole site fits in memory. */
import { type FrontMatter, splitFrontMatter, type Syntax } from "./front_matter.ts";

export interface PageOptions {
  readonly syntax?: Syntax;
  readonly withLines?: boolean;
}

export interface Page {
  readonly front?: FrontMatter;
  /** A fingerprint of each different line of the body. */
  readonly lines?: readonly number[];
  readonly isNotUtf8?: boolean;
  /** Not even its ASCII can be read. */
  readonly isUtf16?: boolean;
}

const LENGTHS = 2 ** 16;

/** A fingerprint is a line's 32-bit FNV-1a hash, followed by its length. */
function fingerprint(line: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return (hash >>> 0) * LENGTHS + Math.min(line.length, LENGTHS - 1);
}

export const hashOfLine = (fingerprint: number): number => Math.floor(fingerprint / LENGTHS);
export const lengthOfLine = (fingerprint: number): number => fingerprint % LENGTHS;

function linesOf(body: string): number[] {
  return [...new Set(body.split("\n").map((line) => line.trim()).filter(Boolean).map(fingerprint))];
}

const strict = new TextDecoder("utf-8", { fatal: true });

function decode(bytes: Uint8Array): [text: string, faults?: Page] {
  try {
    const text = strict.decode(bytes);
    if (bytes[0] !== 0 && bytes[1] !== 0) return [text];
  } catch {
    // The front matter may be legible all the same.
  }
  const isUtf16 = bytes.subarray(0, 4).includes(0);
  return [new TextDecoder().decode(bytes), { isNotUtf8: true, isUtf16 }];
}

export function pageOf(bytes: Uint8Array, { syntax, withLines }: PageOptions): Page {
  const [text, faults] = decode(bytes);
  const { front, body } = splitFrontMatter(text, syntax);
  return {
    // A slice would keep the whole file alive; the join makes a copy.
    front: front?.text ? { ...front, text: front.text.split("\n").join("\n") } : front,
    lines: withLines ? linesOf(body) : undefined,
    ...faults,
  };
}
