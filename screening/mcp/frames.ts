/** JSON-RPC frames, one to a line. What is sent on is written from what was parsed, so it is what was screened. */
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";

export const INTERNAL_ERROR = -32603;
export const PARSE_ERROR = -32700;

type Reviver = (key: string, value: unknown, context: { source?: string }) => unknown;
const keepingDigits: Reviver = (_, value, { source }) =>
  typeof value === "number" && source!.length > 15
    ? (JSON as unknown as { rawJSON(text: string): unknown }).rawJSON(source!)
    : value;

export const isLongNumber = (JSON as unknown as { isRawJSON(value: unknown): boolean }).isRawJSON;

/** Undefined if the line is not one frame or a batch of them. An id or a number too long for a double keeps its digits. */
export function framesIn(line: string): JsonObject[] | undefined {
  try {
    const frames = [JSON.parse(line, /\d{16}/.test(line) ? keepingDigits as never : undefined)].flat();
    return frames.every(isObject) ? frames : undefined;
  } catch {
    return undefined;
  }
}

/** `1` and `"1"` are different ids. */
export const keyOf = (id: unknown): string => JSON.stringify(id);

/** A log line may have an `id`, a `method` or an `error` too. Only a bare reply is taken without `jsonrpc`. */
export function isFrame({ jsonrpc, id: _, result, error, ...others }: JsonObject): boolean {
  return jsonrpc === "2.0" || (isObject(error ?? result) && Object.keys(others).length === 0);
}

export const isCall = (frame: JsonObject): boolean =>
  typeof frame.method === "string" && !("result" in frame || "error" in frame);
export const paramsOf = ({ params }: JsonObject): JsonObject => fieldsOf(params);

export function errorFrame(id: unknown, message: string, code: number = INTERNAL_ERROR): JsonObject {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

/** A reply without its envelope. It has one of the two. */
export interface Answer {
  readonly result?: JsonObject;
  readonly error?: JsonObject;
}

export const replyFrame = (id: unknown, answer: Answer): JsonObject => ({ jsonrpc: "2.0", id, ...answer });

/** Revision 2026-07-28 requires `resultType`, and earlier ones ignore it. */
export function toolText(text: string, isError: boolean = true): JsonObject {
  return { resultType: "complete", content: [{ type: "text", text }], isError };
}

/** A tool's failure goes in its result, where every client shows it to the model. */
export function failureOf({ method }: JsonObject, text: string): Answer {
  return method === "tools/call"
    ? { result: toolText(text) }
    : { error: { code: INTERNAL_ERROR, message: text } };
}

export const failureFor = (request: JsonObject, text: string): JsonObject =>
  replyFrame(request.id, failureOf(request, text));
