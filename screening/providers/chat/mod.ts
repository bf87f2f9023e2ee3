/** A guard model behind an OpenAI-compatible endpoint: Ollama, llama.cpp, vLLM or Groq. */
import { type Check, failed, passed } from "../../../core/lib/check.ts";
import { fieldsOf, isObject } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { bearerKey } from "../lib/auth.ts";
import { classifier } from "../lib/classifier.ts";
import { type Dialect, httpError, says, TOO_LONG } from "../lib/dialect.ts";
import type { Reply } from "../lib/http.ts";
import { judge, recorded } from "./reply.ts";
import { CHAT_SETTINGS, guardModelOf } from "./settings.ts";

const GROQ = /^api\.groq\.com$/;
const HINTS = { 404: "check the address, and that the server has the model (with Ollama, pull it first)" };

/** The owner may give the server's base, its `/v1` or the whole endpoint. */
function endpoint(provider: URL | string, path: string): URL {
  const url = new URL(provider);
  url.pathname = url.pathname.replace(/(\/v1(\/chat\/completions)?)?\/*$/, path);
  return url;
}

/** A server reads `<|im_end|>` and the like as the end of the text, after which a sender could write the verdict. */
const withoutControlTokens = (text: string): string => text.replace(/<\|(?=[\w.-]{1,40}\|>)/g, "< |");

function isTooLong({ status, body }: Reply): boolean {
  const { error } = fieldsOf(body);
  // Old versions of vLLM have the error's fields at the top.
  const { type, code, message = error } = isObject(error) ? error : fieldsOf(body);
  return type === "exceed_context_size_error" || code === "context_length_exceeded" ||
    (status === 400 && says(message, /context (length|size)/i)) ||
    (status === 500 && says(message, /context size/i));
}

/** A cut is noticed only if `context_tokens` is no more than the real size, which Ollama tells of a loaded model. */
async function contextChecks(get: (url: URL) => Promise<Reply>, config: ScreeningConfig): Promise<Check[]> {
  const url = endpoint(config.provider!, "/api/ps");
  if (GROQ.test(url.hostname)) return [];
  const { model, contextTokens } = guardModelOf(config);
  const { models } = fieldsOf((await get(url)).body);
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const size = (Array.isArray(models) ? models : []).map(fieldsOf)
    .find(({ name }) => names.includes(String(name).toLowerCase()))?.context_length;
  if (typeof size !== "number") return [];
  const found = `the server gives the model ${size} tokens, and context_tokens is ${contextTokens}`;
  const fix = `run \`gatehouse setup --context-tokens ${size}\``;
  return [
    contextTokens <= size
      ? passed("context", found)
      : failed("context", `${found}, so text could be cut short unnoticed`, fix),
  ];
}

export const chat: Dialect = {
  hosts: GROQ,
  auth: [bearerKey],
  settings: [...CHAT_SETTINGS, classifier],
  // A local model must first be loaded, and then takes its windows in turn.
  startsWith: { timeout_ms: 30_000 },
  check: guardModelOf,
  inspect: contextChecks,
  windowChars: (config) => guardModelOf(config).format.windowChars,
  request({ content: [{ text }] }, base, config) {
    const { model, format } = guardModelOf(config);
    const asked = format.ask(format.isGenerative ? withoutControlTokens(text!) : text!);
    return {
      url: endpoint(base, "/v1/chat/completions"),
      body: { model, temperature: 0, stream: false, ...asked },
    };
  },
  read(reply, direction, config) {
    const { model, formatName } = guardModelOf(config);
    return { ...judge(reply, direction, config), source: { id: "chat", policy: formatName, version: model } };
  },
  readError: (reply) => isTooLong(reply) ? TOO_LONG : httpError(reply, HINTS),
  recorded,
};
