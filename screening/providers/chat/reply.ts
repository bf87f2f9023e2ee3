import { fieldsOf, type JsonObject } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Assessment, unscreened } from "../../model/finding.ts";
import type { Direction } from "../../model/message.ts";
import type { LookUp } from "../lib/dialect.ts";
import { labelsIn } from "../lib/recorded.ts";
import type { ModelVerdict } from "./formats.ts";
import { loadedContext } from "./ollama.ts";
import { guardModelOf } from "./settings.ts";

function choiceIn(body: unknown): JsonObject {
  const { choices } = fieldsOf(body);
  return fieldsOf(Array.isArray(choices) ? choices[0] : undefined);
}

function answerIn(body: unknown, direction: Direction, config: ScreeningConfig): ModelVerdict | undefined {
  const { content } = fieldsOf(choiceIn(body).message);
  if (typeof content !== "string") return undefined;
  const answer = content.trim().replace(/^<think>.*?<\/think>/s, "").trim();
  return guardModelOf(config).format.read(answer, direction, config);
}

export async function assess(
  body: unknown,
  direction: Direction,
  config: ScreeningConfig,
  lookUp: LookUp,
): Promise<Assessment> {
  const { format: { answerTokens }, formatName, contextTokens } = guardModelOf(config);
  const answer = answerIn(body, direction, config);
  if (answer?.outcome === "hold") return { outcome: "hold", reason: answer.reason };
  const { prompt_tokens: prompt, completion_tokens: written, total_tokens: total } = fieldsOf(
    fieldsOf(body).usage,
  );
  if (typeof prompt !== "number") {
    return unscreened("the server's answer has no count of tokens, so it may have cut the text short");
  }
  const context = Math.min(contextTokens, await loadedContext(body, config, lookUp) ?? Infinity);
  // Ollama cuts a long prompt to the context, or in some versions to just over half of it, and says nothing.
  if (prompt >= (answerTokens ? context / 2 : context)) {
    const limit = context < contextTokens
      ? `its context is only ${context}; give the model ${contextTokens}`
      : `context_tokens is ${context}`;
    return unscreened(
      `the server may have cut the text short, since it read ${prompt} tokens and ${limit}`,
      "too_long",
    );
  }
  const isUnfinished = choiceIn(body).finish_reason === "length";
  if (isUnfinished && Number(written) >= (answerTokens ?? Infinity)) {
    return unscreened(
      `the model had not stopped after ${answerTokens} tokens; check that model is a guard model of the family ${formatName}, with its own chat template`,
    );
  }
  if (isUnfinished || (answerTokens && Number(total) >= context)) {
    return unscreened("the model ran out of tokens before it finished its answer", "too_long");
  }
  if (answer === undefined) {
    return unscreened(
      `the model's answer does not fit the format ${formatName}; check that model is a guard model of that family`,
    );
  }
  return { outcome: answer.outcome, reason: answer.reason };
}

/** Not the answer itself, nor any reasoning: either may quote the text. */
export function recorded(body: unknown, config: ScreeningConfig): unknown {
  const { model, usage } = fieldsOf(body);
  const { finish_reason } = choiceIn(body);
  const labels = labelsIn({ model, finish_reason, usage }, { labels: ["model", "finish_reason"] });
  return { ...fieldsOf(labels), ...answerIn(body, "inbound", config)?.parsed };
}
