import { CLIENTS } from "../../core/clients/mod.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";

/**
 * A reply with a flag's notice where the model will see it. A client may show only the structured content if there is
 * any, so the notice goes there too. `isSealed` says that the tool's schema allows no other key in it.
 */
export function withCaution(reply: JsonObject, text: string, isSealed: boolean, client: string): JsonObject {
  const { result, error } = reply;
  if (isObject(error)) return { ...reply, error: { ...error, message: `${text}\n${error.message}` } };
  if (!isObject(result)) return reply;
  const block = { type: "text", text };
  const first = (key: string, item: unknown): JsonObject =>
    Array.isArray(result[key]) ? { [key]: [item, ...result[key]] } : {};
  const marked = {
    ...result,
    ...first("content", block),
    ...first("contents", { uri: "gatehouse:notice", mimeType: "text/plain", text }),
    ...first("messages", { role: "user", content: block }),
  } as JsonObject;
  const { structuredContent, ...plain } = marked;
  if (!isObject(structuredContent)) return { ...reply, result: marked };
  if (!isSealed) {
    const noted = { ...structuredContent, gatehouse_notice: text };
    return { ...reply, result: { ...marked, structuredContent: noted } };
  }
  if (!CLIENTS.find(({ name }) => name === client)?.mcp.prefersStructured) {
    return { ...reply, result: marked };
  }
  // Only an error may leave the structured content out.
  const whole = `${text} The call succeeded, and gave: ${JSON.stringify(structuredContent)}`;
  return { ...reply, result: { ...plain, content: [{ type: "text", text: whole }], isError: true } };
}
