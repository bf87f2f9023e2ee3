/** The one module that knows the parser. */
import { parse, type ParsedScript, type SyntaxNode, type Word } from "../deps/unbash.ts";
import { countWork } from "../lib/deadline.ts";
import { checkLimit } from "./limits.ts";

export { forEachChild } from "../deps/unbash.ts";
export type * as Syntax from "../deps/unbash.ts";

/** How many reads go between checks, and the least that counts as a pass. */
const BATCH = 4096;

/**
 * The parser goes back over nested and unclosed constructs, at worst in cubic time, and cannot be interrupted.
 * The parser reads one character at a time, so the text itself counts the reads, and throws past the limit.
 */
class CountedText extends String {
  #reads = 0;
  #checked = 0;

  constructor(private readonly text: string) {
    super(text);
  }

  override charCodeAt(index: number): number {
    if (++this.#reads > this.#checked + BATCH) {
      this.#checked = this.#reads;
      checkLimit("passes", this.#reads / (this.text.length + BATCH));
      countWork(BATCH);
    }
    return this.text.charCodeAt(index);
  }

  override lastIndexOf(search: string, from: number): number {
    const index = this.text.lastIndexOf(search, from);
    this.#reads += from - index;
    return index;
  }
}

/** A line is read several times, and a script at each call. A process that lives long keeps only so many characters and trees. */
const MAX_KEPT = 4 * 1024 * 1024;
const MAX_TREES = 2000;
const parsed = new Map<string, ParsedScript>();
let kept = 0;

/** A best-effort tree. Errors sit on the script, and on each script nested in it. */
export function parseScript(text: string): ParsedScript {
  if (parsed.has(text)) return parsed.get(text)!;
  checkLimit("length", text.length);
  // The parser searches the heredocs that are still open for each new one.
  checkLimit("heredocs", text.split("<<").length - 1);
  countWork(text.length);
  const script = parse(new CountedText(text) as unknown as string);
  if (script.errors?.some(({ message }) => message.includes("nesting depth"))) checkLimit("depth", Infinity);
  if ((kept += text.length) > MAX_KEPT || parsed.size >= MAX_TREES) {
    parsed.clear();
    kept = text.length;
  }
  parsed.set(text, script);
  return script;
}

export function parseWord(text: string): Word | undefined {
  const command = parseScript(`: ${text}`).commands[0]?.command;
  const [word] = command?.type === "Command" ? command.args : [];
  return word?.type === "Word" ? word : undefined;
}

/** Backticks with escapes are parsed from a copy of their text, whose reads cannot be counted. */
export function checkBackticks(node: SyntaxNode): void {
  if (node.type === "CommandExpansion" && /^`.*\\/s.test(node.text)) {
    checkLimit("backticks", node.text.length);
  }
}
