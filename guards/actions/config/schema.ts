import { GROUP_NAMES, GROUPS } from "../../../core/acts/lib/groups.ts";
import * as z from "../../../core/deps/zod.ts";

const LEVELS = ["off", "ask", "block"] as const;

const text = z.string().check(z.regex(/\S/, "some text"));
const examples = z.optional(z.array(text));

export const ruleSchema = z.object({
  id: z.optional(text),
  command: z.optional(text),
  tool: z.optional(text),
  in: z.optional(text),
  action: z.optional(z.enum(LEVELS)),
  why: z.optional(z.string()),
  matches: examples,
  passes: examples,
});

export const groupsSchema = z.object(Object.fromEntries(
  GROUP_NAMES.map((
    name,
  ) => [name, z.optional(z.enum(LEVELS)).check(z.describe(`For ${GROUPS[name].about}.`))]),
));

export const fileSchema = z.object({
  version: z.optional(z.literal(1)),
  groups: z.optional(groupsSchema),
  rules: z.optional(z.array(ruleSchema)),
  paused: z.optional(z.unknown()),
});
