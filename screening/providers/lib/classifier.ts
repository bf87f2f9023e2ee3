/** The owner's thresholds, for the dialects whose answer is a score. */
import * as z from "../../../core/deps/zod.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { between, type ScreeningConfig } from "../../model/config.ts";
import { type Assessment, NOTHING_FOUND } from "../../model/finding.ts";
import type { Setting } from "./dialect.ts";

const schema = z.object({ label: z.optional(z.string()), flag_at: between(0, 1), hold_at: between(0, 1) });

export function classifierOf({ settings }: ScreeningConfig): Required<z.infer<typeof schema>> {
  const given: z.infer<typeof schema> = fieldsOf(settings.classifier);
  const { label = "INJECTION", hold_at = Math.max(0.9, given.flag_at ?? 0) } = given;
  const { flag_at = Math.min(0.5, hold_at) } = given;
  if (flag_at > hold_at) throw new Refusal("classifier.flag_at must not be above hold_at");
  return { label, flag_at, hold_at };
}

export const isScore = (score: unknown): score is number =>
  typeof score === "number" && score >= 0 && score <= 1;

export function assessScore(score: number, label: string, config: ScreeningConfig): Assessment {
  const { flag_at, hold_at } = classifierOf(config);
  if (score < flag_at) return NOTHING_FOUND;
  const reason = `The classifier scores it ${score.toFixed(2)} for ${label}.`;
  return { outcome: score >= hold_at ? "hold" : "flag", reason };
}

export const classifier: Setting = {
  key: "classifier",
  description:
    "For tei, the label of an injection; for tei and prompt-guard, its thresholds. Default: INJECTION, 0.5 and 0.9.",
  schema,
  options: [
    { field: "label", takes: "NAME", help: "a classifier's label for an injection (default: INJECTION)" },
    { field: "flag_at", takes: "N", help: "the score from which text is flagged (default: 0.5)" },
    { field: "hold_at", takes: "N", help: "the score from which it is held (default: 0.9)" },
  ],
  check: classifierOf,
};
