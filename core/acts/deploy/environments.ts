/** Whether the environment that a command names is the live one. */
import { mayMatch, type ToolCall } from "../lib/tool_call.ts";

export const PRODUCTION = /^prod(uction)?$/i;
/** Where owners name their own environments, only such a name shows that one is not live. */
const PREVIEW = /^(stag(e|ing)|preview|dev(elop(ment)?)?|test(ing)?|qa|uat|sandbox|pr)([-_]?\d+)?$/i;

export const mayName = (call: ToolCall, options: string, pattern: RegExp): boolean =>
  call.values(options).some((word) => mayMatch(word, pattern));

export function namesPreview(call: ToolCall, options: string): boolean {
  const name = call.values(options).at(-1);
  return name !== undefined && name.known && PREVIEW.test(name.text);
}
