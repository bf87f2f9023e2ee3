/** Edits of one table's values that leave the rest of a TOML file, comments included, as it is. */
import { type AST, getStaticTOMLValue, parseTOML } from "../../core/deps/toml_eslint_parser.ts";
import { stringify } from "../../core/deps/smol_toml.ts";
import { isDeepStrictEqual } from "node:util";

function* pairsIn(
  nodes: readonly (AST.TOMLTable | AST.TOMLKeyValue)[],
  above: readonly (string | number)[],
): Generator<[(string | number)[], AST.TOMLKeyValue]> {
  for (const node of nodes) {
    if (node.type === "TOMLTable") {
      yield* pairsIn(node.body, node.resolvedKey);
      continue;
    }
    const path = [...above, ...getStaticTOMLValue(node.key)];
    yield [path, node];
    if (node.value.type === "TOMLInlineTable") yield* pairsIn(node.value.body, path);
  }
}

function pairAt(text: string, path: readonly string[]): AST.TOMLKeyValue | undefined {
  return pairsIn(parseTOML(text).body[0].body, []).find(([at]) => isDeepStrictEqual(at, path))?.[1];
}

/** Sets a key of the table at `table`, or with undefined removes it. A new key goes just before `neighbour`. */
export function setTomlValue(
  text: string,
  table: readonly string[],
  key: string,
  value: unknown,
  neighbour: string,
): string {
  const splice = (from: number, to: number, insert: string): string =>
    text.slice(0, from) + insert + text.slice(to);
  const pair = pairAt(text, [...table, key]);
  if (value === undefined) {
    if (!pair) return text;
    const [from, to] = pair.range;
    return splice(from, to + /^[ \t]*(, ?|\r?\n[ \t]*)?/.exec(text.slice(to))![0].length, "");
  }
  const written = stringify({ value }).trim().replace(/^value = /, "");
  if (pair) return splice(...pair.value.range, written);
  const next = pairAt(text, [...table, neighbour])!;
  const [start] = next.range;
  const dotted = text.slice(start, next.key.keys.at(-1)!.range[0]);
  const gap = next.parent.type === "TOMLInlineTable"
    ? ", "
    : (text.includes("\r\n") ? "\r\n" : "\n") + /[ \t]*$/.exec(text.slice(0, start))![0];
  return splice(start, start, `${dotted}${key} = ${written}${gap}`);
}
