/** The fields of plain lines, in which nothing marks where free text ends. */
import { type Field, isFreeText, isLongText, isOneLine } from "./labels.ts";

const KEYED = /^\**([\p{L}][\p{L}\d _-]{0,30}?)\**\s*[:=]\**(?:\s+(.*)|)$/u;
const BULLET = /^\s*([-*•]|\d+[.)]|\[\d+\]|#{1,4})\s+/;
const MAX_WORDS = 5;
const COUNT = /(?<=^|[\s(]|found:|total:)\d+(?= (\w+ )?(\w+s|found|people|of)\b|\)|[:.]?\s*$)/gi;
const IS_PARTIAL = /next.?page|page.?token|\bmore (\w+ )?available|truncated|\bshowing\b/i;

const cellsOf = (line: string): { key?: string; value: string }[] =>
  line.split(/[|\t,;()<>[\]]| [-–—] /).map((cell) => cell.trim()).filter(Boolean).map((cell) => {
    const [, key, value = ""] = KEYED.exec(cell) ?? [, undefined, cell.replaceAll("**", "")];
    return { key, value };
  });

const isSentence = (value: string): boolean => value.split(" ").length > MAX_WORDS;

/** One line of a list, such as `Ann Lee <ann@acme.example> (ID: U12)`. A sentence has no fields. */
export function cellFields(line: string, { keys, records }: Omit<Field, "value">, record: unknown): Field[] {
  const fields: Field[] = [];
  for (const { key, value } of cellsOf(line)) {
    if (key && isFreeText(key)) break;
    if (isSentence(value)) return [];
    fields.push(
      key ? { keys: [...keys, key], records: [...records, record], value } : { keys, records, value },
    );
  }
  return fields;
}

/** How many records the first line says that there are. Nobody's free text comes before that line. */
export function countIn(text: string): number | undefined {
  const [heading] = text.slice(0, 200).split("\n", 1);
  const isHeading = !/^\s*([-*•]|\d+[.)])\s/.test(heading) && /found|total|\w\w+s\b|people/i.test(heading) &&
    (!/: \S/.test(heading) || /^\W*(found|total)/i.test(heading));
  const counts = isHeading ? heading.replaceAll("*", "").match(COUNT) : null;
  return counts && !IS_PARTIAL.test(text) ? Math.min(...counts.map(Number)) : undefined;
}

/** Whether a line may start text that goes on in the next. */
export function opensText(whole: string, isMail: boolean): boolean {
  const line = whole.replace(BULLET, "").trim();
  const key = KEYED.exec(line)?.[1];
  if (key && (isMail || isFreeText(key))) return isLongText(key, isMail);
  return cellsOf(line).some((cell) => cell.key ? isLongText(cell.key, isMail) : isSentence(cell.value));
}

/**
 * Nothing counts after free text until a record starts as the first did. That record may be forged too, unless the
 * heading counts just as many as there are. So may one that follows a label of which nothing is known.
 */
export function lineFields(text: string, isMail: boolean): Field[] {
  const count = countIn(text);
  const lines = text.split(/\r?\n/).slice(count === undefined ? 0 : 1);
  const seen = new Set<string>();
  let first: string | undefined;
  let [record, isInText, mayBeInText, mayBeForged] = [0, false, false, false];
  const fields = lines.flatMap((whole): Field[] => {
    const line = whole.replace(BULLET, "").trim();
    const [, key, value] = KEYED.exec(line) ?? [];
    const start = /^\s*/.exec(whole)![0] + (BULLET.exec(whole)?.[1].replace(/\d+/, "1") ?? key);
    if (BULLET.test(whole) || value || /@\w/.test(line)) first ??= start;
    if (start === first && line) [record, isInText] = [record + 1, false];
    mayBeForged ||= mayBeInText && line !== "" && (start === first || !key || seen.has(key));
    if (key) seen.add(key);
    const own = key && value && !/: /.test(value)
      ? [{ keys: [key], records: [record], value }]
      : cellFields(line, { keys: [], records: [] }, record);
    const found = isInText ? [] : own.map((field) => ({ ...field, mayBeForged }));
    // A mail's body may have no label.
    const isBody = isMail && !key && /^[\p{L}>]/u.test(line) && start !== first && !/^\s/.test(whole);
    isInText ||= (first !== undefined || key !== undefined) && (isBody || opensText(whole, isMail));
    mayBeInText ||= isInText ||
      (!!value && !isOneLine(key, isMail) && !/^[^\s@]+@\S+$|^[+\d ()-]+$/.test(value));
    return found;
  });
  return record === count ? fields.map((field) => ({ ...field, mayBeForged: false })) : fields;
}
