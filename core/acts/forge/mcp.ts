import type { ToolCall } from "../../clients/lib/event.ts";
import { isKind } from "../../clients/tools.ts";
import { fieldsOf, parsedIfJson } from "../../lib/json.ts";
import type { Operation } from "../lib/act.ts";
import { OPERATIONS } from "./mod.ts";
import { operationOf } from "./operation.ts";

/** What a tool would do, and to which service. An approval covers the tool with these very arguments. */
export function readMcpCall(call: ToolCall): { operation: Operation; service: string } | undefined {
  if (isKind(call, "shell") || isKind(call, "edit")) return undefined;
  const match = OPERATIONS.matchTool(call);
  const details = fieldsOf(parsedIfJson(call.input));
  return match && { operation: { ...operationOf(match), details }, service: match.form.service! };
}
