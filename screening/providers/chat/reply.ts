import { fieldsOf, type JsonObject } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Assessment, unscreened } from "../../model/finding.ts";
import type { Direction } from "../../model/message.ts";
import { labelsIn } from "../lib/recorded.ts";
import type { ModelVerdict } from "./formats.ts";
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

export function judge(body: unknown, direction: Direction, config: ScreeningConfig): Assessment {
  const { format: { isGenerative }, formatName, contextTokens } = guardModelOf(config);
  const answer = answerIn(body, direction, config);
  if (answer?.outcome === "hold") return { outcome: "hold", reason: answer.reason };
  const { prompt_tokens: prompt, total_tokens: total } = fieldsOf(fieldsOf(body).usage);
  if (typeof prompt !== "number") {
    return unscreened("the server's answer has no count of tokens, so it may have cut the text short");
  }
  // Ollama cuts a long prompt to just over half of the context, and says nothing.
  if (prompt >= (isGenerative ? contextTokens / 2 : contextTokens)) {
    return unscreened(
      `the server may have cut the text short, since it read ${prompt} tokens and context_tokens is ${contextTokens}`,
      "too_long",
    );
  }
  if (choiceIn(body).finish_reason === "length" || (isGenerative && Number(total) >= contextTokens)) {
    return unscreened("the model ran out of tokens before it finished its answer");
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
