/** A guard model behind an OpenAI-compatible endpoint: Ollama, llama.cpp, vLLM or Groq. */
import { fieldsOf, isObject } from "../../../core/lib/json.ts";
import { bearerKey } from "../lib/auth.ts";
import { classifier } from "../lib/classifier.ts";
import { type Dialect, httpError, says, TOO_LONG } from "../lib/dialect.ts";
import type { Reply } from "../lib/http.ts";
import { templateHas } from "./ollama.ts";
import { assess, recorded } from "./reply.ts";
import { CHAT_SETTINGS, endpoint, guardModelOf } from "./settings.ts";

/** vLLM speaks of `max_tokens` when the prompt leaves no room for an answer. */
const OVER_LIMIT =
  /context (length|size|window)|reduce the length|max_tokens must be at least 1|maximum model length|(prompt|input) is too (long|large)/i;
const HINTS = { 404: "check the address, and that the server has the model (with Ollama, pull it first)" };

/** A server reads `<|im_end|>` and the like as the end of the text, after which a sender could write the verdict. */
const withoutControlTokens = (text: string): string => text.replace(/<\|(?=[\w.-]{1,40}\|>)/g, "< |");

function isTooLong({ status, body }: Reply): boolean {
  const { error } = fieldsOf(body);
  // Old versions of vLLM have the error's fields at the top.
  const { type, code, message = error } = isObject(error) ? error : fieldsOf(body);
  return type === "exceed_context_size_error" || code === "context_length_exceeded" ||
    ([400, 422, 500].includes(status) && says(message, OVER_LIMIT));
}

export const chat: Dialect = {
  hosts: /^api\.groq\.com$/,
  auth: [bearerKey],
  settings: [...CHAT_SETTINGS, classifier],
  // A local model must first be loaded, and then takes its windows in turn.
  startsWith: { timeout_ms: 30_000 },
  check: guardModelOf,
  windowChars: (config) => guardModelOf(config).format.windowChars,
  async request({ content: [{ text }] }, _, config, lookUp) {
    const { model, format } = guardModelOf(config);
    const shown = format.answerTokens ? withoutControlTokens(text!) : text!;
    const asked = await format.ask(shown, (words) => templateHas(words, config, lookUp));
    return {
      url: endpoint(config, "/v1/chat/completions"),
      body: { model, temperature: 0, stream: false, max_tokens: format.answerTokens, ...asked },
    };
  },
  async read(reply, direction, config, lookUp) {
    const { model, formatName } = guardModelOf(config);
    const assessment = await assess(reply, direction, config, lookUp);
    return { ...assessment, source: { id: "chat", policy: formatName, version: model } };
  },
  readError: (reply) => isTooLong(reply) ? TOO_LONG : httpError(reply, HINTS),
  recorded,
};
