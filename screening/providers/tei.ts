/** A classifier of the owner's own, served by Hugging Face Text Embeddings Inference. */
import { isObject } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { unscreened } from "../model/finding.ts";
import { type Dialect, labelOf, listed } from "./lib/dialect.ts";

export const tei: Dialect = {
  // Most such models take 512 tokens.
  windowChars: 1000,
  takesSeveral: false,

  request({ content: [{ text }] }, base) {
    const url = new URL(base);
    url.pathname = url.pathname.replace(/(\/predict)?\/*$/, "/predict");
    return { url, body: { inputs: text, truncate: false } };
  },
  read(reply, _, { classifier: { label, flagAt, holdAt } }) {
    const rows = Array.isArray(reply) && reply.every(isObject) ? reply : [];
    const scores = rows.filter((row) => row.label === label).map(({ score }) => score);
    const about = { source: { id: "tei", policy: label }, detail: reply };
    if (rows.length > 0 && scores.length === 0) {
      const labels = listed(rows.map((row) => labelOf(row.label)));
      return {
        ...unscreened(
          `the classifier has no label ${quoted(label)}; set classifier.label to one of ${labels}`,
        ),
        ...about,
      };
    }
    const isScore = (score: unknown): score is number =>
      typeof score === "number" && score >= 0 && score <= 1;
    if (scores.length === 0 || !scores.every(isScore)) {
      return {
        ...unscreened("the classifier's answer is not a list of labels with scores from 0 to 1"),
        ...about,
      };
    }
    const score = Math.max(...scores);
    const outcome = score >= holdAt ? "hold" : score >= flagAt ? "flag" : "pass";
    const reason = outcome === "pass"
      ? "Nothing found."
      : `The classifier scores it ${score.toFixed(2)} for ${label}.`;
    return { outcome, reason, ...about };
  },
};
