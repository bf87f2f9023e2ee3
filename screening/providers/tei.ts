/** A classifier of the owner's own, served by Hugging Face Text Embeddings Inference. */
import * as z from "../../core/deps/zod.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { between, type ScreeningConfig } from "../model/config.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import { bearerKey } from "./lib/auth.ts";
import { type Dialect, httpError, labelOf, listed } from "./lib/dialect.ts";

const schema = z.object({ label: z.optional(z.string()), flag_at: between(0, 1), hold_at: between(0, 1) });

function classifierOf({ settings }: ScreeningConfig): Required<z.infer<typeof schema>> {
  const given: z.infer<typeof schema> = fieldsOf(settings.classifier);
  const { label = "INJECTION", hold_at = Math.max(0.9, given.flag_at ?? 0) } = given;
  const { flag_at = Math.min(0.5, hold_at) } = given;
  if (flag_at > hold_at) throw new Refusal("classifier.flag_at must not be above hold_at");
  return { label, flag_at, hold_at };
}

const isScore = (score: unknown): score is number => typeof score === "number" && score >= 0 && score <= 1;

function judge(rows: JsonObject[], config: ScreeningConfig): Assessment {
  const { label, flag_at, hold_at } = classifierOf(config);
  const scores = rows.filter((row) => row.label === label).map(({ score }) => score);
  if (rows.length > 0 && scores.length === 0) {
    const labels = listed(rows.map((row) => labelOf(row.label)));
    const fix = `set classifier.label to one of ${labels}`;
    return unscreened(`the classifier has no label ${quoted(label)}; ${fix}`);
  }
  if (scores.length === 0 || !scores.every(isScore)) {
    return unscreened("the classifier's answer is not a list of labels with scores from 0 to 1");
  }
  const score = Math.max(...scores);
  if (score < flag_at) return { outcome: "pass", reason: "Nothing found." };
  const reason = `The classifier scores it ${score.toFixed(2)} for ${label}.`;
  return { outcome: score >= hold_at ? "hold" : "flag", reason };
}

export const tei: Dialect = {
  auth: [bearerKey],
  settings: [{
    key: "classifier",
    description: "For tei: the label of an injection, and its thresholds. Default: INJECTION, 0.5 and 0.9.",
    schema,
    check: classifierOf,
  }],
  // Most such models take 512 tokens.
  windowChars: () => 1000,
  takesSeveral: false,
  request({ content: [{ text }] }, base) {
    const url = new URL(base);
    url.pathname = url.pathname.replace(/(\/predict)?\/*$/, "/predict");
    return { url, body: { inputs: text, truncate: false } };
  },
  read: (reply, _, config) => ({
    ...judge(Array.isArray(reply) && reply.every(isObject) ? reply : [], config),
    source: { id: "tei", policy: classifierOf(config).label },
  }),
  readError: httpError,
  recorded: ({ body }) => body,
};
