/** Everything in a tool's input or result that a model could read, whatever its shape. */
import type { Host } from "../../lib/host.ts";
import { isObject, type JsonObject, textOf } from "../../lib/json.ts";

/** A result's text, or one of its files in base64. */
export interface ResultPart {
  readonly role?: string;
  readonly media_type?: string;
  readonly text?: string;
  readonly bytes?: string;
}

export type ResultReader = (response: unknown, payload: JsonObject, host: Host) => ResultPart[];

const isRawNumber = (JSON as unknown as { isRawJSON(value: unknown): boolean }).isRawJSON;

/** Keys are text too, and so are numbers. */
function linesOf(value: unknown, label: string = ""): string[] {
  if (value === undefined) return [];
  if (isRawNumber(value)) return [label + JSON.stringify(value)];
  if (typeof value !== "object" || value === null) return [label + String(value)];
  const members = Array.isArray(value)
    ? value.map((item) => ["", item])
    : Object.entries(value).map(([key, item]) => [`${key}: `, item]);
  return [...label ? [label.trimEnd()] : [], ...members.flatMap(([key, item]) => linesOf(item, key))];
}

export const flattened = (value: unknown): string => linesOf(value).join("\n");

const BLOCK_TYPES = ["text", "image", "audio", "document", "resource", "resource_link", "base64"];
/** Fields that hold more blocks, in MCP and in the clients' own spellings of it. */
const NESTING = ["content", "contents", "messages", "resource", "source", "inlineData"];
const BASE64 = /^[\w+/-]+={0,2}$/;

/** The file in a block, and the field that it was decoded from. One that cannot be decoded has no bytes. */
function fileIn(block: JsonObject): { part: ResultPart; field?: string } | undefined {
  const type = textOf(block.mimeType) ?? textOf(block.media_type);
  const field = textOf(block.blob) ? "blob" : type && textOf(block.data) ? "data" : undefined;
  if (field === undefined) return undefined;
  // A tool's own fields may have these names too, and plain words in them.
  const isFile = field === "blob"
    ? "uri" in block || type !== undefined
    : ["image", "audio", "base64"].includes(block.type as string);
  const given = block[field] as string;
  const joined = isFile || /^\S{40}\S*\r?\n/.test(given) ? given.replace(/\s+/g, "") : given;
  const bytes = joined.replace(/==?$/, "").replaceAll("-", "+").replaceAll("_", "/");
  const part = { role: "attachment", media_type: type ?? "text/plain" };
  if (BASE64.test(joined) && bytes.length % 4 !== 1) return { part: { ...part, bytes }, field };
  return isFile ? { part } : undefined;
}

function blockParts(block: unknown): (string | ResultPart)[] {
  if (Array.isArray(block)) return block.flatMap(blockParts);
  if (!isObject(block)) return linesOf(block ?? undefined);
  const { text, ...fields } = block;
  const rest: JsonObject = fields;
  const found: (string | ResultPart)[] = linesOf(text);
  if (BLOCK_TYPES.includes(rest.type as string)) delete rest.type;
  if (typeof rest.isError === "boolean") delete rest.isError;
  const file = fileIn(block);
  if (file) found.push(file.part);
  if (file?.field) delete rest[file.field];
  for (const key of ["mimeType", "media_type"]) {
    if (/^[a-z]+\/[\w.+-]{1,80}$/.test(String(rest[key]))) delete rest[key];
  }
  for (const key of NESTING) {
    found.push(...blockParts(rest[key]));
    delete rest[key];
  }
  return [...found, ...linesOf(rest)];
}

/** An MCP result, or a list of its blocks, as one text and any files. */
export function partsOf(result: unknown): ResultPart[] {
  const found = blockParts(result);
  return [
    { text: found.filter((one) => typeof one === "string").join("\n") },
    ...found.filter((one) => typeof one !== "string"),
  ];
}
