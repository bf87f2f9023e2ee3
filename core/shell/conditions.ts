/** Tests of a script's own arguments, which decide whether `./task.sh` reaches its `--deploy` branch. */
import { expandValue } from "./expand.ts";
import { fails, type Outcome, succeeds } from "./state.ts";
import type { Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";

// Any other variable may have been changed by something that was not read, such as a sourced file.
const ARGUMENT_OR_LITERAL = /^("\$(\d|#|\{\d(:?-[\w-]*)?\})"|\$#|"[\w ./-]*"|'[\w ./-]*'|[\w./!=-]+)$/;

function wordsOf(node: Syntax.Command | Syntax.TestCommand): (Syntax.Word | string)[] {
  if (node.type === "TestCommand") {
    const { expression: test } = node;
    if (test.type === "TestUnary") return [test.operator, test.operand];
    return test.type === "TestBinary" ? [test.left, test.operator, test.right] : [];
  }
  const args = node.args.filter((arg) => arg.type === "Word");
  if (node.prefix.length + node.redirects.length > 0) return [];
  return node.name?.text === "test" ? args : node.name?.text === "[" ? args.slice(0, -1) : [];
}

function holds([first, second, third, ...rest]: readonly string[]): boolean | undefined {
  if (second === undefined || rest.length > 0) return undefined;
  if (third === undefined) return /^-[nz]$/.test(first) ? (second === "") === (first === "-z") : undefined;
  if (/^(==?|!=)$/.test(second)) return (first === third) === (second !== "!=");
  if (!/^\d+ \d+$/.test(`${first} ${third}`)) return undefined;
  const [a, b] = [+first, +third];
  return { "-eq": a === b, "-ne": a !== b, "-lt": a < b, "-le": a <= b, "-gt": a > b, "-ge": a >= b }[second];
}

/** How a `test`, `[` or `[[` ends, if that is certain. */
export function testOutcome(
  node: Syntax.Command | Syntax.TestCommand,
  context: Context,
): Outcome[] | undefined {
  const texts: string[] = [];
  for (const word of wordsOf(node)) {
    if (typeof word !== "string" && !ARGUMENT_OR_LITERAL.test(word.text)) return undefined;
    const value = typeof word === "string" ? { text: word, known: true } : expandValue(word, context);
    if (!value.known) return undefined;
    texts.push(value.text);
  }
  const answer = holds(texts);
  return answer === undefined ? undefined : answer ? succeeds(context.state) : fails(context.state);
}
