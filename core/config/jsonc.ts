import {
  getNodePath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "../deps/jsonc_parser.ts";
import { Refusal } from "../lib/errors.ts";
import { keyPath } from "./key_path.ts";

function position(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

/** The syntax tree of JSON that may have comments and trailing commas; undefined if it holds no value. */
export function parseJsoncTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return tree;
  const [{ error, offset }] = errors;
  const fault = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  const curly = /[“”]/.test(text[offset]) ? "; use straight double quotes" : "";
  throw new Refusal(`it is not valid JSON (${fault} at ${position(text, offset)}${curly})`);
}

/** A node's value. A repeated key is refused, since one of the two would be dropped unseen. */
export function valueOf(node: Node, text: string): unknown {
  if (node.type === "array") return node.children!.map((item) => valueOf(item, text));
  if (node.type !== "object") return node.value;
  const members = new Map<string, unknown>();
  for (const { children } of node.children!) {
    const [key, value] = children!;
    if (members.has(key.value)) {
      const place = keyPath(getNodePath(value));
      throw new Refusal(`${place} is given twice (${position(text, key.offset)}); keep one`);
    }
    members.set(key.value, valueOf(value, text));
  }
  return Object.fromEntries(members);
}

export function parseJsonc(text: string): unknown {
  const tree = parseJsoncTree(text);
  if (tree === undefined) throw new Refusal("it is empty; expected a JSON object");
  return valueOf(tree, text);
}
