import * as z from "../../../core/deps/zod.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { between, type ScreeningConfig } from "../../model/config.ts";
import type { Setting } from "../lib/dialect.ts";
import { type Format, FORMATS } from "./formats.ts";

const FORMAT_NAMES = Object.keys(FORMATS).join(", ");

export const CHAT_SETTINGS: readonly Setting[] = [{
  key: "model",
  description: "For chat: the guard model, as the server names it.",
  schema: z.string().check(z.regex(/\S/, "a model's name")),
  options: [{ takes: "NAME", help: "the guard model, as the server names it" }],
}, {
  key: "format",
  description: "For chat: the model's family, which decides how it is asked and how its answer is read.",
  schema: z.literal(Object.keys(FORMATS)),
  options: [{ takes: "NAME", help: `its family: ${FORMAT_NAMES}` }],
}, {
  key: "context_tokens",
  description:
    "For chat: the context that the server gives the model, and never more. Default: 4096, or 512 for prompt-guard.",
  schema: between(64, 2_000_000),
  options: [{ takes: "N", help: "the context that the server gives it (default: 4096; prompt-guard 512)" }],
}];

export interface GuardModel {
  readonly model: string;
  readonly formatName: string;
  readonly format: Format;
  readonly contextTokens: number;
}

/** The model that the config names. Its format is never guessed, since a wrong one could read as a pass. */
export function guardModelOf({ settings }: ScreeningConfig): GuardModel {
  const given = settings as { model?: string; format?: string; context_tokens?: number };
  const missing = [
    ...given.model === undefined ? ["model (--model), the guard model's name"] : [],
    ...given.format === undefined ? [`format (--format), one of ${FORMAT_NAMES}`] : [],
  ];
  if (missing.length > 0) throw new Refusal(`the chat dialect needs ${missing.join(", and ")}`);
  const format = FORMATS[given.format!];
  const contextTokens = given.context_tokens ?? format.contextTokens;
  return { model: given.model!.trim(), formatName: given.format!, format, contextTokens };
}

/** The owner may give the server's base, its `/v1` or the whole endpoint. */
export function endpoint({ provider }: ScreeningConfig, path: string): URL {
  const url = new URL(provider!);
  url.pathname = url.pathname.replace(/(\/v1(\/chat\/completions)?)?\/*$/, path);
  return url;
}
