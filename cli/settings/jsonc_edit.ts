/**
 * Edits that touch only the value concerned. jsonc-parser's own `modify` reformats the neighbouring
 * lines and takes comments with a removed member.
 */
import { createScanner, findNodeAtLocation, type JSONPath, type Node } from "../../core/deps/jsonc_parser.ts";
import { parseJsoncTree } from "../../core/config/jsonc.ts";
import { keyPath } from "../../core/config/key_path.ts";
import { Refusal } from "../../core/lib/errors.ts";

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, insert: string = ""): string =>
  text.slice(0, from) + insert + text.slice(to);
const lineEnding = (text: string): string => text.includes("\r\n") ? "\r\n" : "\n";
const lineStart = (text: string, offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))![0];
const indentUnit = (text: string): string => /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = parseJsoncTree(text);
  return path.reduce<Node | undefined>((parent, key, depth) => {
    // A client reads the last of a repeated key, and the edit would go to the first.
    const members = parent?.type === "object" ? parent.children! : [];
    if (members.filter(({ children }) => children![0].value === key).length > 1) {
      throw new Refusal(`${keyPath(path.slice(0, depth + 1))} is given twice; merge the two`);
    }
    return parent && findNodeAtLocation(parent, [key]);
  }, tree);
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnding(text) + indent);
}

/** The offset of the comma that follows a member, past any comments. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function addMember(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children!.at(-1);
  const close = endOf(parent) - 1;
  const outer = indentAt(text, parent.offset);
  const isOwnLine = last !== undefined && lineStart(text, last.offset) > parent.offset;
  const indent = isOwnLine ? indentAt(text, last.offset) : outer + indentUnit(text);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const member = lineEnding(text) + indent + label + render(text, value, indent) +
    (hasTrailingComma ? "," : "");
  // After any last comment, which so stays with the member that it describes.
  const at = text.slice(0, close).trimEnd().length;
  const closing = last === undefined && !text.slice(at, close).includes("\n") ? lineEnding(text) + outer : "";
  const added = splice(text, at, at, member + closing);
  return last === undefined || hasTrailingComma ? added : splice(added, endOf(last), endOf(last), ",");
}

/** Sets the value at `path`, creating what leads to it. An index past an array's end appends. */
export function setValue(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
  const key = path.at(-1);
  if (key === undefined) {
    return (text.trimEnd() && text.trimEnd() + lineEnding(text)) + render(text, value, "") + lineEnding(text);
  }
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(text, parentPath);
  const isIndex = typeof key === "number";
  if (!parent) return setValue(text, parentPath, isIndex ? [value] : { [key]: value });
  const expected = isIndex ? "array" : "object";
  if (parent.type !== expected) throw new Refusal(`${keyPath(parentPath)} must be an ${expected}`);
  return addMember(text, parent, isIndex ? "" : `${JSON.stringify(key)}: `, value);
}

/** Removes the member at `path`, with its comma and its line break. */
export function removeValue(text: string, path: JSONPath): string {
  const node = nodeAt(text, path)!;
  const member = node.parent!.type === "property" ? node.parent! : node;
  const parent = member.parent!;
  const siblings = parent.children!;
  const before = text.slice(0, member.offset);
  // The line break stays if something follows on the member's last line: it may be ending a comment.
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const from = endsLine || !/\/\/[^\n]*\s*$/.test(before) ? before.trimEnd().length : member.offset;
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  if (comma === undefined) {
    const rest = text.slice(parent.offset + 1, from) + text.slice(endOf(member), endOf(parent) - 1);
    return rest.trim() === ""
      ? splice(text, parent.offset + 1, endOf(parent) - 1)
      : splice(text, from, endOf(member));
  }
  return comma > from
    ? splice(splice(text, comma, comma + 1), from, endOf(member))
    : splice(splice(text, from, endOf(member)), comma, comma + 1);
}

/** Whether the object or array at `path` holds nothing, not even a comment. */
export function isEmptyAt(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  return node !== undefined && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, endOf(node)));
}
