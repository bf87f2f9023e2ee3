import * as z from "../../../core/deps/zod.ts";
import { described } from "../../../core/config/described.ts";
import { MATCH_KINDS, SEVERITIES } from "./catalog.ts";

const text = z.optional(z.string());
const count = z.optional(z.number().check(z.gte(0)));
const regexes = z.optional(z.array(z.string()));

const phrase = described(
  z.object({
    id: z.string(),
    phrase: z.string(),
    category: z.string(),
    match: z.optional(z.literal(MATCH_KINDS)),
    exempt_when: regexes,
    rationale: text,
    lesson: text,
    skill_ref: text,
  }),
  {
    id: "Its name in the log.",
    phrase: "Whole words, or a Python regex. Case is ignored.",
    category: "A key of categories.",
    match: "Default: literal. phrase_with_context is the same.",
    exempt_when: "Python regexes; an occurrence is dropped if one matches near it.",
    rationale: "Added to the category's hint.",
    lesson: "Copied to the log.",
    skill_ref: "Copied to the log.",
  },
);

export const catalogSchema = described(
  z.object({
    version: z.optional(z.number()),
    last_updated: z.optional(z.unknown()),
    match: z.optional(z.object({ excerpt_window_chars: count })),
    escalation: z.optional(
      z.object({
        warn_threshold: count,
        block_threshold: count,
        reset_on_acknowledgment: z.optional(z.boolean()),
      }),
    ),
    acknowledgment_signals: regexes,
    categories: z.optional(
      z.record(
        z.string(),
        z.nullable(z.object({ description: text, severity: z.optional(z.literal(SEVERITIES)), hint: text })),
      ),
    ),
    phrases: z.optional(z.array(phrase)),
  }),
  {
    version: "The format's version: 1.",
    last_updated: "For people only.",
    match: "How far either side of an occurrence its excerpt and exempt_when reach. Default: 120.",
    escalation: "The session's count from which the agent is told (1), and asked to acknowledge (3).",
    acknowledgment_signals: "Python regexes; a reply that matches one resets the count.",
    categories: "Each kind of shortcut, with its severity and the hint that the agent gets.",
    phrases: "What to look for.",
  },
);
