/** What is kept of a page's file, so that a whole site fits in memory. */
import { type FrontMatter, splitFrontMatter, type Syntax } from "./front_matter.ts";

export interface PageOptions {
  readonly syntax?: Syntax;
  readonly withLines?: boolean;
}

export interface Page {
  readonly front?: FrontMatter;
  /** Fingerprints of the body's lines. Of a long one, the lowest: two posts share those about as they share lines. */
  readonly lines?: readonly number[];
  readonly isNotUtf8?: boolean;
  /** Not even its ASCII can be read. */
  readonly isUtf16?: boolean;
}

const LENGTHS = 2 ** 16;
const SAMPLED_LINES = 32;

/** A fingerprint is a line's 32-bit FNV-1a hash, followed by its length. */
function fingerprint(line: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return (hash >>> 0) * LENGTHS + Math.min(line.length, LENGTHS - 1);
}

export const lengthOfLine = (fingerprint: number): number => fingerprint % LENGTHS;

function linesOf(body: string): number[] {
  const lines = body.split("\n").map((line) => fingerprint(line.trim())).filter(lengthOfLine);
  const sample = new Set<number>();
  for (const line of new Float64Array(lines).sort()) if (sample.add(line).size === SAMPLED_LINES) break;
  return [...sample];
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
