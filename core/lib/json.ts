import { printable } from "./text.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value's members; none if it is not an object. */
export const fieldsOf = (value: unknown): JsonObject => isObject(value) ? value : {};

/** The value if it is a string with something in it. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** Undefined if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object or array that a text holds as JSON; any other value as it is. */
export function parsedIfJson(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? tryParseJson(value) ?? value : value;
}

/** Every string in a JSON value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** JSON as people like to find it in a file. */
export function prettyJson(value: unknown): string {
  return JSON.stringify(value, null, 2) + "\n";
}

/** JSON on one line that no terminal acts on; it parses to the same value. */
export function terminalJson(value: unknown): string {
  return printable(JSON.stringify(value));
}
