/** The tools that do what cannot be taken back. Every call of a tool loads these, so commands have files of their own. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { erasedByTool } from "../databases/tools.ts";
import type { Found } from "../lib/act.ts";
import { hostedTools } from "./hosted_tools.ts";
import { serviceTools } from "./service_tools.ts";

const READERS: readonly ((call: ToolCall) => Found[])[] = [hostedTools, erasedByTool, serviceTools];

export const irreversibleTools = (call: ToolCall): Found[] => READERS.flatMap((read) => read(call));
