import { described } from "../../../core/config/described.ts";
import { paused, PAUSED_MEANING } from "../../../core/config/pause_schema.ts";
import * as z from "../../../core/deps/zod.ts";
import { fileSchema, ruleSchema } from "./schema.ts";

const rule = described(ruleSchema, {
  id: "Its name in questions and the log. Default: its command or tool.",
  command: "The words that a command starts with. Wrappers and scripts count.",
  tool: "A tool, as TOOL or SERVER__TOOL. A * stands for any text.",
  in: "The folder in and below which it holds. Default: everywhere, or in all of a project.",
  action: "Whether to ask or to block. Default: ask.",
  why: "The reason, which you and the agent are shown.",
  matches: "Commands or tools that it must match. Doctor checks them.",
  passes: "Commands or tools that it must not match. Doctor checks them.",
});

export const actionsSchema = described(z.extend(fileSchema, { rules: z.optional(z.array(rule)), paused }), {
  version: "The format's version. Default: 1.",
  groups: "What to do about each group of acts. One that is left out is off. A project cannot turn one off.",
  rules: "More commands and tools to ask about or block.",
  paused: PAUSED_MEANING,
});
