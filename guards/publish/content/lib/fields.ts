/** Front matter and config files as keys and values. */
import { CORE_SCHEMA, load } from "../../../../core/deps/js_yaml.ts";
import { parse as parseToml } from "../../../../core/deps/smol_toml.ts";
import { messageOf, Refusal } from "../../../../core/lib/errors.ts";
import type { FrontMatter } from "./front_matter.ts";
import { isObject, type JsonObject } from "../../../../core/lib/json.ts";
import { quoted } from "../../../../core/lib/text.ts";

/** A tag such as `!!timestamp` or `!ENV`, where a value starts. */
const YAML_TAG = /(?<=[:-] +)![\w!/:.]+(?=\s|$)/g;

function entriesOf(text: string, field: RegExp): JsonObject {
  return Object.fromEntries(
    [...text.matchAll(field)].map(([, key, value]) => [key.toLowerCase(), value.trim()]).reverse(),
  );
}

function parseYaml(text: string, isLenient: boolean): unknown {
  // The core schema leaves a date as it was written; the default one would take it for UTC.
  return load(isLenient ? text.replace(YAML_TAG, "") : text, { schema: CORE_SCHEMA, json: isLenient });
}

const PARSERS: Record<string, (text: string, isLenient: boolean) => unknown> = {
  yaml: parseYaml,
  yml: parseYaml,
  json: parseYaml,
  toml: (text) => parseToml(text),
  lines: (text) => entriesOf(text, /^([\w-]+):(.*)/gm),
};

/** Keys come in lower case. Lenient YAML may repeat a key, of which the last wins, and may have tags. */
export function fieldsOf({ language, text }: FrontMatter, isLenient: boolean): JsonObject {
  if (text === undefined) throw new Refusal("its front matter is never closed");
  if (!Object.hasOwn(PARSERS, language)) {
    throw new Refusal(`its front matter is in ${quoted(language)}, not YAML, TOML or JSON`);
  }
  let fields: unknown;
  try {
    fields = /^[ \t]*[^#\s]/m.test(text) ? PARSERS[language](text, isLenient) : {};
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new Refusal(`its front matter is not valid ${language.toUpperCase()}: ${cause}`);
  }
  if (!isObject(fields)) throw new Refusal("its front matter is not a list of `key: value` lines");
  // The core schema leaves YAML's merge key as it is.
  return withLowerCaseKeys(Object.assign({}, ...[fields["<<"]].flat().filter(isObject).reverse(), fields));
}

/** The plain `key: value` and `key = value` lines of a text that cannot be parsed. */
export function legibleFields(text: string): JsonObject {
  return entriesOf(text, /^["']?(\w+)["']?[^\S\n]*[:=][^\S\n]*["']?([^"'#\r\n]+)/gm);
}

export function withLowerCaseKeys(fields: unknown): JsonObject {
  const entries = Object.entries(isObject(fields) ? fields : {});
  return Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
}

/** The texts in a value that is one, or a list. */
export const textsIn = (value: unknown): string[] => [value].flat().filter((one) => typeof one === "string");

export const isTrue = (value: unknown): boolean => /^(true|t|1)$/i.test(String(value));
export const isFalse = (value: unknown): boolean => /^(false|f|0|no|off)$/i.test(String(value));
