import { CORE_SCHEMA, load } from "js-yaml";
import { parse as parseToml } from "smol-toml";
import { countWork } from "../../../core/lib/deadline.ts";
import { messageOf, Refusal } from "../../../core/lib/errors.ts";
import type { FrontMatter } from "../../../core/lib/front_matter.ts";
import { isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { quoted } from "../../../core/lib/text.ts";
import { instantOf } from "./dates.ts";

export interface PostDate {
  readonly written: string;
  readonly instant: number;
}

export interface Post {
  readonly dates: readonly PostDate[];
  readonly title?: string;
  readonly body?: string;
  /** Why its dates are not all known. */
  readonly fault?: string;
}

// Hugo ignores the case of keys.
const DATE_KEY = /^(date|pubdate|publishdate)$/i;

function fieldsOf({ language, text }: FrontMatter): JsonObject {
  if (text === undefined) throw new Refusal("its front matter is never closed");
  if (!["yaml", "yml", "json", "toml"].includes(language)) {
    throw new Refusal(`its front matter is in ${quoted(language)}, not YAML, TOML or JSON`);
  }
  let fields: unknown;
  try {
    // The core schema leaves a date as it was written; the default one would take it for UTC.
    const isEmpty = !/^\s*[^#\s]/m.test(text);
    fields = isEmpty ? {} : language === "toml" ? parseToml(text) : load(text, { schema: CORE_SCHEMA });
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new Refusal(`its front matter is not valid ${language.toUpperCase()}: ${cause}`);
  }
  if (!isObject(fields)) throw new Refusal("its front matter is not a list of `key: value` lines");
  // The core schema leaves YAML's merge key as it is.
  return Object.assign({}, ...[fields["<<"]].flat().filter(isObject).reverse(), fields);
}

function dateOf(key: string, value: unknown): PostDate {
  // A TOML date prints as it was written, with or without a time and an offset.
  if (value instanceof Date) value = value.toISOString().replace(".000", "");
  const written = typeof value === "string" ? value : JSON.stringify(value);
  const instant = instantOf(written);
  if (instant !== undefined) return { written, instant };
  const examples = "2030-01-31 or 2030-01-31T09:00+01:00";
  throw new Refusal(`${key} ${quoted(written, 60)} is not a date such as ${examples}`);
}

/** The dates in front matter that is otherwise broken, so that mending a published post cannot re-date it. */
function legibleDates(text: string): PostDate[] {
  return [...text.matchAll(/^(\w+)[ \t]*[:=][ \t]*["']?([^"'#\r\n]+)/gm)].flatMap(([, key, value]) => {
    const instant = DATE_KEY.test(key) ? instantOf(value) : undefined;
    return instant === undefined ? [] : { written: value.trim(), instant };
  });
}

/** What cannot be read is a fault of that post. */
export function readPost(front: FrontMatter | undefined, body?: string): Post {
  countWork(front?.text?.length ?? 0);
  try {
    const fields = front ? fieldsOf(front) : {};
    const dates = Object.keys(fields).filter((key) => DATE_KEY.test(key) && (fields[key] ?? "") !== "");
    return { dates: dates.map((key) => dateOf(key, fields[key])), title: textOf(fields.title), body };
  } catch (error) {
    return { dates: legibleDates(front?.text ?? ""), body, fault: messageOf(error) };
  }
}
