/** The tools that do what cannot be taken back. Every call of a tool loads these, so commands have files of their own. */
import type { ToolCall } from "../../clients/lib/event.ts";
import type { Found } from "../lib/act.ts";

const READERS: readonly ((call: ToolCall) => Found[])[] = [];

export const irreversibleTools = (call: ToolCall): Found[] => READERS.flatMap((read) => read(call));
