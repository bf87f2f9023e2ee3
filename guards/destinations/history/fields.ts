/** The fields of the records in a tool's result, whether it is JSON, a Python repr, YAML, a table or plain lines. */
import { FAILSAFE_SCHEMA, load } from "../../../core/deps/js_yaml.ts";
import { fieldsOf, textOf, tryParseJson } from "../../../core/lib/json.ts";
import { type Field, isLongText } from "./labels.ts";
import { cellFields, countIn, lineFields, opensText } from "./lines.ts";

const TOKEN = /"(?:[^"\\]|\\.)*("|$)|'(?:[^'\\]|\\.)*('|$)|[\w.+@-]+|[[\]{}(),:=]/gs;
const BRACKETED = /^(\[(?!\w+\] )|\{|\w+\(|\w+=['"])/;

/** JSON and Python's reprs, even if they are cut short. */
function bracketedFields(text: string): Field[] {
  const tokens = text.match(TOKEN) ?? [];
  const fields: Field[] = [];
  const outer: { key?: string; record: number }[] = [];
  let [key, record] = [undefined as string | undefined, -1];
  tokens.forEach((token, at) => {
    const isQuoted = /^["']/.test(token);
    const value = isQuoted ? token.slice(1, -1) : token;
    if (/^[[{(]$/.test(token)) [, key, record] = [outer.push({ key, record }), undefined, at];
    else if (/^[\]})]$/.test(token)) ({ key, record } = outer.pop() ?? { record });
    else if (token === ",") key = undefined;
    else if (/^[:=]$/.test(tokens[at + 1])) key = value;
    else if (isQuoted ? token.at(-1) === token[0] : /^\d{4,}$/.test(token)) {
      const path = [...outer.slice(0, 32), { key, record }].filter(({ key }) => key !== undefined);
      fields.push({ keys: path.map(({ key }) => key!), records: path.map(({ record }) => record), value });
    }
  });
  return fields;
}

function treeFields(value: unknown, path: Omit<Field, "value">, seen: Set<unknown>): Field[] {
  if (typeof value === "string") return [{ ...path, value }];
  // YAML's aliases can repeat one node without end.
  if (typeof value !== "object" || value === null || seen.has(value)) return [];
  seen.add(value);
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, member]) =>
      treeFields(member, { keys: [...path.keys, key], records: [...path.records, value] }, seen)
    );
  }
  return value.flatMap((item) =>
    typeof item === "string" && !item.includes("\n")
      ? [{ ...path, value: item }, ...cellFields(item, path, item)]
      : treeFields(item, path, seen)
  );
}

function yamlFields(text: string, isMail: boolean): Field[] | undefined {
  try {
    const tree = load(text, { schema: FAILSAFE_SCHEMA });
    const fields = typeof tree === "object"
      ? treeFields(tree, { keys: [], records: [] }, new Set())
      : undefined;
    const hasKey = (pattern: RegExp): boolean =>
      !!fields?.some(({ keys }) => keys.some((key) => pattern.test(key)));
    // Lines for people to read may be valid YAML, as `- Ann (ID: U12)` is, but their free text is not quoted.
    const isPlain = hasKey(/[(<|,]/) ||
      (hasKey(/^\p{Lu}| /u) && text.split("\n").some((line) => opensText(line, isMail)));
    return isPlain ? undefined : fields;
  } catch {
    return undefined;
  }
}

/** CSV or a Markdown table, under a line of headings. */
function tableFields(text: string, count: number | undefined, isMail: boolean): Field[] | undefined {
  const separator = /^\|?[\w ]+([,|\t])[\w ,|\t]+\r?\n/.exec(text)?.[1];
  if (!separator) return undefined;
  const cell = new RegExp(`("(?:[^"]|"")*"|[^${separator}\\n]*)([${separator}\\n]|$)`, "g");
  const rows: string[][] = [[]];
  for (const [, value, end] of text.matchAll(cell)) {
    rows.at(-1)!.push(value.trim().replace(/^"(.*)"$/s, "$1"));
    if (end !== separator) rows.push([]);
  }
  const [headings, ...rest] = rows;
  if (!headings.some((heading) => /name|mail|id$/i.test(heading))) return undefined;
  const filled = rest.filter((row) => row.some((value) => /[^:-]/.test(value)));
  // Only CSV has a way to quote a line break.
  const isText = (value: string, at: number): boolean => value !== "" && isLongText(headings[at], isMail);
  const withText = filled.findIndex((row) => row.slice(0, headings.length).some(isText));
  const lastSure = separator === "," || filled.length === count || withText < 0 ? Infinity : withText;
  return filled.flatMap((row, index) =>
    row.length === headings.length
      ? row.map((value, at) => ({
        keys: [headings[at]],
        records: [row],
        value,
        mayBeForged: index > lastSure,
      }))
      : []
  );
}

/** Gmail gives each header as a name and a value. Those of a mail's parts are its writer's to choose. */
function withHeaders(fields: readonly Field[]): Field[] {
  const isHeader = ({ keys }: Field, last: string): boolean =>
    keys.slice(-2).join() === `headers,${last}` && !keys.includes("parts");
  const names = new Map(
    fields.filter((one) => isHeader(one, "name")).map((one) => [one.records.at(-1), one.value]),
  );
  return fields.map((field) => {
    const { keys, records, value } = field;
    const name = isHeader(field, "value") && names.get(records.at(-1)) || "";
    return /^(from|to|b?cc|subject)$/i.test(name)
      ? { keys: [...keys.slice(0, -2), name], records: records.slice(0, -1), value }
      : field;
  });
}

/** A vCard escapes a note's line breaks, and indents a line that goes on. */
const cardFields = (text: string): Field[] =>
  [
    ...text.replace(/\r?\n[ \t]/g, "").matchAll(
      /(?:^|\n)(?:\w+\.)?(EMAIL|TEL)\b[^:\n]*:(?:tel:)?([^\r\n]*)/gi,
    ),
  ]
    .map(([, key, value]) => ({ keys: [key], records: [value], value }));

/** Some servers wrap their text in JSON. */
function unwrapped(text: string): string {
  const parsed = tryParseJson(text);
  const { result, content = parsed } = fieldsOf(parsed);
  const blocks = Array.isArray(content) ? content.map(fieldsOf).filter(({ type }) => type === "text") : [];
  return textOf(parsed) ?? textOf(result) ?? textOf(blocks.map(({ text }) => text).join("\n")) ?? text;
}

export function fieldsIn(result: string, isMail: boolean): Field[] {
  const whole = unwrapped(result).trim();
  // A line such as "Found 2 contacts:" may come first.
  const text = whole.replace(/^[\w ()'"]{1,80}[:.]\s*\n(```\w*\n)?(?=[[{|])/, "");
  if (BRACKETED.test(text)) return withHeaders(bracketedFields(text));
  if (/^BEGIN:VCARD/.test(text)) return cardFields(text);
  return tableFields(text, countIn(whole), isMail) ?? yamlFields(text, isMail) ?? lineFields(whole, isMail);
}
