/** The fields of the records in a tool's result, whether it is JSON, a Python repr, YAML, a table or plain lines. */
import { setOf, singular, wordsIn } from "../../../core/acts/lib/words.ts";
import { FAILSAFE_SCHEMA, load } from "../../../core/deps/js_yaml.ts";
import { fieldsOf, textOf, tryParseJson } from "../../../core/lib/json.ts";

export interface Field {
  /** The keys that lead to it, outermost first. */
  readonly keys: readonly string[];
  readonly value: string;
}

const FREE_TEXT = setOf(
  `body subject note description bio biographie biography about title topic purpose status text
  snippet preview comment memo reference signature summary content latest attachment error query warning
  nickname pronoun headline tagline`,
);

export const isFreeText = (key: string): boolean =>
  wordsIn(key).some((word) => FREE_TEXT.has(singular(word))) || /^(last_?)?message$/i.test(key.trim());

const TOKEN = /"(?:[^"\\]|\\.)*("|$)|'(?:[^'\\]|\\.)*('|$)|[\w.+@-]+|[[\]{}(),:=]/gs;
const BRACKETED = /^([[{]|\w+\(|\w+=['"])/;
const KEYED = /^\**([\p{L}][\p{L}\d _-]{0,30}?)\**\s*[:=]\**(?:\s+(.*)|)$/u;
const BULLET = /^\s*([-*•]|\d+[.)])\s+/;
const MAX_WORDS = 5;

/** JSON and Python's reprs, even if they are cut short. */
function bracketedFields(text: string): Field[] {
  const tokens = text.match(TOKEN) ?? [];
  const [fields, outer] = [[] as Field[], [] as (string | undefined)[]];
  let key: string | undefined;
  tokens.forEach((token, at) => {
    const isQuoted = /^["']/.test(token);
    const value = isQuoted ? token.slice(1, -1) : token;
    if (/^[[{(]$/.test(token)) [key] = [undefined, outer.push(key)];
    else if (/^[\]})]$/.test(token)) key = outer.pop();
    else if (token === ",") key = undefined;
    else if (/^[:=]$/.test(tokens[at + 1])) key = value;
    else if (isQuoted ? token.at(-1) === token[0] : /^\d{4,}$/.test(token)) {
      fields.push({ keys: [...outer.slice(0, 32), key].filter((one) => one !== undefined), value });
    }
  });
  return fields;
}

/** One line of a list, such as `Ann Lee <ann@acme.example> (ID: U12)`. A sentence has no fields. */
function cellFields(line: string, keys: readonly string[]): Field[] {
  const fields: Field[] = [];
  for (const cell of line.split(/[|\t,;()<>[\]]| [-–—] /).map((cell) => cell.trim()).filter(Boolean)) {
    const [, key, value = ""] = KEYED.exec(cell) ?? [, undefined, cell.replaceAll("**", "")];
    if (key && isFreeText(key)) break;
    if (value.split(" ").length > MAX_WORDS) return [];
    fields.push({ keys: key ? [...keys, key] : keys, value });
  }
  return fields;
}

function treeFields(value: unknown, keys: readonly string[], seen: Set<unknown>): Field[] {
  if (typeof value === "string") return [{ keys, value }];
  // YAML's aliases can repeat one node without end.
  if (typeof value !== "object" || value === null || seen.has(value)) return [];
  seen.add(value);
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, member]) => treeFields(member, [...keys, key], seen));
  }
  return value.flatMap((item) =>
    typeof item === "string" && !item.includes("\n")
      ? [{ keys, value: item }, ...cellFields(item, keys)]
      : treeFields(item, keys, seen)
  );
}

function yamlFields(text: string): Field[] | undefined {
  try {
    const tree = load(text, { schema: FAILSAFE_SCHEMA });
    const fields = typeof tree === "object" ? treeFields(tree, [], new Set()) : undefined;
    // A line such as `- Ann (ID: U12)` is valid YAML, but not meant as that.
    return fields?.some(({ keys }) => keys.some((key) => /[(<|,]/.test(key))) ? undefined : fields;
  } catch {
    return undefined;
  }
}

/** CSV or a Markdown table, under a line of headings. */
function tableFields(text: string): Field[] | undefined {
  const separator = /^\|?[\w ]+([,|\t])[\w ,|\t]+\r?\n/.exec(text)?.[1];
  if (!separator) return undefined;
  const cell = new RegExp(`("(?:[^"]|"")*"|[^${separator}\\n]*)([${separator}\\n]|$)`, "g");
  const rows: string[][] = [[]];
  for (const [, value, end] of text.matchAll(cell)) {
    rows.at(-1)!.push(value.trim().replace(/^"(.*)"$/s, "$1"));
    if (end !== separator) rows.push([]);
  }
  const [headings, ...records] = rows;
  if (!headings.some((heading) => /name|mail|id$/i.test(heading))) return undefined;
  return records.filter(({ length }) => length === headings.length)
    .flatMap((record) => record.map((value, at) => ({ keys: [headings[at]], value })));
}

/** Free text may run over many lines, so nothing counts after it until the next record starts as the first did. */
function lineFields(text: string): Field[] {
  let [first, isInText] = [undefined as string | undefined, false];
  return text.split(/\r?\n/).flatMap((whole) => {
    const line = whole.replace(BULLET, "").trim();
    const [, key, value] = KEYED.exec(line) ?? [];
    const start = `${/^\s*/.exec(whole)![0]}${BULLET.test(whole) ? "-" : key}`;
    if (BULLET.test(whole) || value) first ??= start;
    isInText = (key !== undefined && isFreeText(key)) || (isInText && start !== first);
    if (isInText) return [];
    return key && value && !/: /.test(value) ? [{ keys: [key], value }] : cellFields(line, []);
  });
}

/** Some servers wrap their text in JSON. */
function unwrapped(text: string): string {
  const parsed = tryParseJson(text);
  const { result, content = parsed } = fieldsOf(parsed);
  const blocks = Array.isArray(content) ? content.map(fieldsOf).filter(({ type }) => type === "text") : [];
  return textOf(parsed) ?? textOf(result) ?? textOf(blocks.map(({ text }) => text).join("\n")) ?? text;
}

export function fieldsIn(result: string): Field[] {
  // A line such as "Found 2 contacts:" may come first.
  const text = unwrapped(result).trim().replace(/^[\w ()'"]{1,80}[:.]\s*\n(```\w*\n)?(?=[[{|])/, "");
  return BRACKETED.test(text)
    ? bracketedFields(text)
    : tableFields(text) ?? yamlFields(text) ?? lineFields(text);
}
