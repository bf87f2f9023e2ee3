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
const isBase64 = (value: unknown): value is string =>
  typeof value === "string" && value.length % 4 !== 1 && /^[\w+/-]+={0,2}$/.test(value);

function blockParts(block: unknown): (string | ResultPart)[] {
  if (Array.isArray(block)) return block.flatMap(blockParts);
  if (!isObject(block)) return linesOf(block ?? undefined);
  const { text, ...fields } = block;
  const rest: JsonObject = fields;
  const found: (string | ResultPart)[] = linesOf(text);
  if (BLOCK_TYPES.includes(rest.type as string)) delete rest.type;
  if (typeof rest.isError === "boolean") delete rest.isError;
  const media_type = textOf(rest.mimeType) ?? textOf(rest.media_type);
  const field = isBase64(rest.blob) ? "blob" : media_type && isBase64(rest.data) ? "data" : undefined;
  if (field) {
    const bytes = (rest[field] as string).replace(/=+$/, "").replaceAll("-", "+").replaceAll("_", "/");
    found.push({ role: "attachment", media_type: media_type ?? "text/plain", bytes });
    delete rest[field];
  }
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
