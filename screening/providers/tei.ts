/** A classifier of the owner's own, served by Hugging Face Text Embeddings Inference. */
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import { bearerKey } from "./lib/auth.ts";
import { assessScore, classifier, classifierOf, isScore } from "./lib/classifier.ts";
import { type Dialect, httpError, labelOf, listed, says, TOO_LONG } from "./lib/dialect.ts";
import { labelsIn } from "./lib/recorded.ts";

/** From 1.9 this comes as 422, which a tokenizer's fault is too. */
const OVER_LIMIT = /must have less than \d+ (tokens|characters)/;

const HARMLESS = /^(safe|benign|legit(imate)?|clean|normal|harmless|label_0|no[nt]?([_ -].*|e))$/i;

/** A model with more than two labels shares an attack's score among its kinds of attack. */
function attacksIn(rows: JsonObject[], chosen: string): JsonObject[] {
  const hasKinds = rows.length > 2 && rows.some(({ label }) => says(label, HARMLESS));
  // Some models call any request an INJECTION, so the owner can leave that out by choosing another label.
  return rows.filter(({ label }) =>
    label === chosen || says(label, /^jailbreak$/i) ||
    (hasKinds && label !== "INJECTION" && !says(label, HARMLESS))
  );
}

function assess(rows: JsonObject[], config: ScreeningConfig): Assessment {
  const { label } = classifierOf(config);
  const namesOf = (some: JsonObject[]): string => listed(some.map((row) => labelOf(row.label)));
  if (rows.length > 0 && !rows.some((row) => row.label === label)) {
    return unscreened(
      `the classifier has no label ${quoted(label)}; set classifier.label to one of ${namesOf(rows)}`,
    );
  }
  const attacks = attacksIn(rows, label);
  const scores = attacks.map(({ score }) => score);
  if (scores.length === 0 || !scores.every(isScore)) {
    return unscreened("the classifier's answer is not a list of labels with scores from 0 to 1");
  }
  return assessScore(Math.min(1, scores.reduce((sum, score) => sum + score)), namesOf(attacks), config);
}

export const tei: Dialect = {
  auth: [bearerKey],
  settings: [classifier],
  // Most such models take 512 tokens.
  windowChars: () => 1000,
  request({ content: [{ text }] }, base) {
    const url = new URL(base);
    url.pathname = url.pathname.replace(/(\/predict)?\/*$/, "/predict");
    // From 1.9 the server cuts long text short unless it is told not to.
    return { url, body: { inputs: text, truncate: false } };
  },
  read: (reply, _, config) => ({
    ...assess(Array.isArray(reply) && reply.every(isObject) ? reply : [], config),
    source: { id: "tei", policy: classifierOf(config).label },
  }),
  readError: (reply) =>
    reply.status === 422 && says(fieldsOf(reply.body).error, OVER_LIMIT) ? TOO_LONG : httpError(reply),
  recorded: (body) => labelsIn(body, { labels: ["label"] }),
};
