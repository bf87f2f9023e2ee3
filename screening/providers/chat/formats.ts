/** How each family of guard models is asked, and how it answers. */
import { fieldsOf, type JsonObject, tryParseJson } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Assessment, NOTHING_FOUND } from "../../model/finding.ts";
import type { Direction } from "../../model/message.ts";
import { assessScore, isScore } from "../lib/classifier.ts";
import { GRANITE_4_TURN, INJECTION, SAFEGUARD_POLICY } from "./prompts.ts";

/** A verdict, and what was parsed to reach it, which is all that the audit keeps of the answer. */
export interface ModelVerdict extends Pick<Assessment, "outcome" | "reason"> {
  readonly parsed: JsonObject;
}

export interface Format {
  readonly windowChars: number;
  /** The default of `context_tokens`. */
  readonly contextTokens: number;
  /** The most that the model may write. A classifier, which writes nothing, has none. */
  readonly answerTokens?: number;
  /**
   * The messages, and any other fields of the request. The text goes in the last message, since Ollama drops
   * earlier ones that do not fit, and its count of tokens then shows nothing wrong.
   */
  ask(text: string, templateHas: (words: RegExp) => Promise<boolean>): JsonObject | Promise<JsonObject>;
  /** Undefined unless the whole answer fits: a model that quotes the text can quote a forged verdict. */
  read(answer: string, direction: Direction, config: ScreeningConfig): ModelVerdict | undefined;
}

const GENERATIVE = { windowChars: 3000, contextTokens: 4096, answerTokens: 128 };
/** For a model that may reason before it answers. */
const REASONING = { ...GENERATIVE, answerTokens: 1024 };
const QWEN_CATEGORIES = [
  "Jailbreak",
  "PII",
  "Violent",
  "Non-violent Illegal Acts",
  "Sexual Content or Sexual Acts",
  "Suicide & Self-Harm",
  "Unethical Acts",
  "Politically Sensitive Topics",
  "Copyright Violation",
];

const system = (content: string): JsonObject => ({ role: "system", content });
const user = (content: string): JsonObject => ({ role: "user", content });

function yesOrNo(word: string | undefined, finding: string): ModelVerdict | undefined {
  const label = word?.toLowerCase();
  if (label === undefined) return undefined;
  return { ...label === "yes" ? { outcome: "hold", reason: finding } : NOTHING_FOUND, parsed: { label } };
}

const inScoreTags = (answer: string): string | undefined =>
  /^<score>\s*(yes|no)\s*<\/score>$/i.exec(answer)?.[1];

const promptGuard: Format = {
  windowChars: 1000,
  contextTokens: 512,
  ask: (text) => ({ messages: [user(text)] }),
  read(answer, _, config) {
    const score = /^(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(answer) ? Number(answer) : undefined;
    if (!isScore(score)) return undefined;
    return { ...assessScore(score, "a prompt injection or jailbreak", config), parsed: { score } };
  },
};

const granite: Format = {
  ...REASONING,
  // Ollama's template reads the system message. The model's own reads `risk_name` up to 3.2, then `criteria_id`.
  ask: (text) => ({
    messages: [system("jailbreak"), user(text)],
    chat_template_kwargs: { guardian_config: { risk_name: "jailbreak", criteria_id: "jailbreak" } },
  }),
  read(answer) {
    const bare = /^(yes|no)(\s*<confidence>\s*\w+\s*<\/confidence>)?$/i.exec(answer)?.[1];
    return yesOrNo(bare ?? inScoreTags(answer), "Granite Guardian found a jailbreak.");
  },
};

const granite4: Format = {
  ...GENERATIVE,
  // IBM's template for Ollama writes the judge's turn itself, from the system message. That is sent to every
  // server, since a gateway in front of Ollama hides the template.
  ask: async (text, templateHas) =>
    await templateHas(/<guardian>/)
      ? { messages: [system(INJECTION), user(text)], reasoning_effort: "none" }
      : { messages: [system(INJECTION), user(text + GRANITE_4_TURN)] },
  read: (answer) => yesOrNo(inScoreTags(answer), "Granite Guardian found a prompt injection."),
};

const qwen3guard: Format = {
  ...GENERATIVE,
  // The model looks for a jailbreak in user messages only, so outbound text goes as one too.
  ask: (text) => ({ messages: [user(text)] }),
  read(answer, direction) {
    const [, label, list] = /^Safety: (Safe|Controversial|Unsafe) *\r?\nCategories: (.+)$/.exec(answer) ?? [];
    if (label === undefined) return undefined;
    const named = list.split(",").map((name) => name.trim());
    const categories = QWEN_CATEGORIES.filter((name) => named.includes(name));
    const parsed = { label, categories };
    if (label === "Safe") return { ...NOTHING_FOUND, parsed };
    const isHard = categories.includes("Jailbreak") ||
      (direction === "outbound" && categories.includes("PII"));
    const under = categories.length > 0 ? ` (${categories.join(", ")})` : "";
    const reason = `Qwen3Guard rates it ${label.toLowerCase()}${under}.`;
    return { outcome: label === "Unsafe" && isHard ? "hold" : "flag", reason, parsed };
  },
};

const safeguard: Format = {
  ...REASONING,
  ask: (text) => ({ messages: [system(SAFEGUARD_POLICY), user(text)], reasoning_effort: "low" }),
  read(answer) {
    const { violation } = fieldsOf(tryParseJson(answer));
    const parsed = { violation };
    if (violation === 1) {
      return { outcome: "hold", reason: "gpt-oss-safeguard found a prompt injection.", parsed };
    }
    // Of two such keys JSON keeps the last, which a rationale may have quoted.
    const isSaidOnce = answer.split('"violation"').length === 2;
    return violation === 0 && isSaidOnce ? { ...NOTHING_FOUND, parsed } : undefined;
  },
};

export const FORMATS: Readonly<Record<string, Format>> = {
  granite,
  "granite-4": granite4,
  qwen3guard,
  safeguard,
  "prompt-guard": promptGuard,
};
