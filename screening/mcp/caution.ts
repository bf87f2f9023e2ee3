/** Puts a flag's notice where a model will see it. */
import { isObject, type JsonObject } from "../../core/lib/json.ts";

/** What a tool's listed output schema allows: it has none, it allows a key of ours, or it may not. */
export type OutputSchema = "none" | "open" | "sealed";

const SEALING = [
  ...["additionalProperties", "unevaluatedProperties", "patternProperties", "propertyNames", "maxProperties"],
  ...["$ref", "allOf", "anyOf", "oneOf", "not", "if", "const", "enum"],
];

export function kindOfSchema(schema: unknown): OutputSchema {
  if (!isObject(schema)) return "none";
  return SEALING.some((key) => (schema[key] ?? true) !== true) ? "sealed" : "open";
}

const LISTS: Record<string, (text: string) => JsonObject> = {
  content: (text) => ({ type: "text", text }),
  contents: (text) => ({ uri: "gatehouse:notice", mimeType: "text/plain", text }),
  messages: (text) => ({ role: "user", content: { type: "text", text } }),
  resources: (description) => ({ uri: "gatehouse:notice", name: "Notice from Gatehouse", description }),
};
const TEXTS = ["message", "statusMessage", "data"];

/** A result, an error or a call's parameters, with the notice first in each field that is read, or else beside them. */
export function withCaution(value: JsonObject, text: string | undefined): JsonObject {
  if (text === undefined) return value;
  const marked = [
    ...Object.entries(LISTS).flatMap(([key, item]) =>
      Array.isArray(value[key]) ? [[key, [item(text), ...value[key]]]] : []
    ),
    ...TEXTS.flatMap((key) => typeof value[key] === "string" ? [[key, `${text}\n${value[key]}`]] : []),
  ];
  return { ...value, ...marked.length > 0 ? Object.fromEntries(marked) : { gatehouse_notice: text } };
}

/** A client may show only the structured content if there is any, so the notice goes there too. */
export function toolResultWithCaution(
  result: JsonObject,
  text: string,
  schema: OutputSchema,
  prefersStructured: boolean,
): JsonObject {
  const marked = withCaution({ content: [], ...result }, text);
  const { structuredContent, ...plain } = marked;
  if (isObject(structuredContent) && schema !== "sealed") {
    return { ...marked, structuredContent: { ...structuredContent, gatehouse_notice: text } };
  }
  if (structuredContent === undefined || !prefersStructured) return marked;
  const outcome = result.isError ? "failed" : "succeeded";
  const whole = `${text} The call ${outcome}, and gave: ${JSON.stringify(structuredContent)}`;
  // Under a schema, only an error may leave the structured content out.
  return { ...plain, content: [{ type: "text", text: whole }], ...schema !== "none" && { isError: true } };
}
