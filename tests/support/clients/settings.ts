import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { applyEdits, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { stringify } from "smol-toml";

function rewrite(file: string, change: (text: string) => string): void {
  const before = existsSync(file) ? readFileSync(file, "utf8") : "";
  const after = change(before);
  if (after === before) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, after);
}

/** Adds a value to a JSON file unless it has one at `path`. Comments and other values stay. */
export function addJsonSetting(file: string, path: string[], value: unknown): void {
  rewrite(file, (text) => {
    const tree = parseTree(text);
    if (tree && findNodeAtLocation(tree, path)) return text;
    const formattingOptions = { insertSpaces: true, tabSize: 2 };
    return applyEdits(text, modify(text, path, value, { formattingOptions }));
  });
}

/** Adds new tables at the end of a TOML file, which leaves its comments alone. */
export function addTomlTables(file: string, tables: Record<string, unknown>): void {
  rewrite(file, (text) => `${text}\n${stringify(tables)}\n`);
}
