/** One post, as its generator reads it. */
import { countWork } from "../../../core/lib/deadline.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import type { FrontMatter } from "./lib/front_matter.ts";
import { isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { quoted } from "../../../core/lib/text.ts";
import { instantOf } from "./lib/dates.ts";
import { type Dialect, PLAIN } from "./lib/dialect.ts";
import { fieldsOf, legibleFields, withLowerCaseKeys } from "./lib/fields.ts";

export interface PostDate {
  readonly written: string;
  readonly instant: number;
  /** Whether this is the time of the last edit, and so may change. */
  readonly isEdit?: boolean;
  /** What is wrong with it, if the generator would build the post as if it had no date. */
  readonly dropped?: string;
}

export interface Post {
  readonly dates: readonly PostDate[];
  readonly title?: string;
  /** As a page's. */
  readonly lines?: readonly number[];
  /** Why its dates are not all known. */
  readonly fault?: string;
  readonly draft?: "built" | "unbuilt";
  readonly expires?: number;
  /** Whether the file has no date, and sits where other pages do too. */
  readonly isPage?: boolean;
}

export interface PostContext {
  readonly dialect: Dialect;
  /** From the site's folder. */
  readonly path: string;
  readonly inherited?: JsonObject;
}

const YAML_TIMESTAMP = /^\d{4}-\d\d?-\d\d?(?:T| +)\d\d?:\d\d:\d\d/;
const ISO_DAY = /^\d{4}(-\d\d){0,2}$/;

/** Whether the generator is sure to take this for front matter. */
function isAccepted({ language, quirk }: FrontMatter, { accepts = [] }: Dialect): boolean {
  return (quirk === undefined || accepts.includes(quirk)) &&
    (language !== "toml" || accepts.includes(language));
}

/** Broken front matter still gives its legible dates, so that mending a published post cannot re-date it. */
export function readFields(
  front: FrontMatter | undefined,
  dialect: Dialect,
): { fields: JsonObject; isSure: boolean; fault?: string } {
  if (front === undefined) return { fields: {}, isSure: true };
  countWork(front.text?.length ?? 0);
  const cased = (fields: JsonObject): JsonObject => dialect.ignoresCase ? withLowerCaseKeys(fields) : fields;
  const isSure = isAccepted(front, dialect);
  try {
    return { fields: cased(fieldsOf(front, dialect !== PLAIN)), isSure };
  } catch (error) {
    const fault = isSure ? messageOf(error) : undefined;
    return { fields: cased(legibleFields(front.text ?? "")), isSure: false, fault };
  }
}

/** A date key's value as text. Undefined if it gives no date, as with `published: true`. */
function writtenForm(key: string, value: unknown): string | undefined {
  if (isObject(value) && "created" in value) value = value.created;
  if ((value ?? "") === "" || (key === "published" && /^(true|false|yes|no)$/i.test(String(value)))) return;
  // A TOML date prints as it was written, with or without a time and an offset.
  if (value instanceof Date) return value.toISOString().replace(".000", "");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function instantIn(written: string, front: FrontMatter | undefined, dialect: Dialect): number | undefined {
  const { utcDates } = dialect;
  const isTimestamp = utcDates && YAML_TIMESTAMP.test(written) &&
    !['"', "'"].some((quote) => front?.text?.includes(quote + written));
  const isUtc = isTimestamp || (utcDates === "javascript" && ISO_DAY.test(written));
  const instant = instantOf(written, isUtc ? { ...dialect, zone: "UTC" } : dialect);
  if (instant !== undefined || utcDates !== "javascript" || !/\d{4}/.test(written)) return instant;
  return Date.parse(written) || undefined;
}

function notADate(key: string, written: string, { example = "2030-01-31T09:00:00+01:00" }: Dialect): string {
  return `${key} ${quoted(written, 60)} is not a date such as 2030-01-31 or ${example}`;
}

function dateInName({ dialect, path }: PostContext): PostDate[] {
  const written = dialect.nameDate?.exec(path)?.[1];
  const instant = written === undefined ? undefined : instantOf(written, dialect);
  return instant === undefined ? [] : [{ written: written!, instant }];
}

/** What cannot be read is a fault of that post. Where the generator may see no front matter, no draft is believed. */
export function readPost(
  front: FrontMatter | undefined,
  context: PostContext = { dialect: PLAIN, path: "" },
): Post {
  const { dialect, path, inherited } = context;
  const { fields: own, isSure, fault } = readFields(front, dialect);
  const fields = inherited ? { ...inherited, ...own } : own;
  const faults: string[] = [];
  let hasDateWord = false;
  const datesAt = (keys: readonly string[] = [], misreadings: string[] = []): PostDate[] =>
    keys.flatMap((key) => {
      const written = writtenForm(key, fields[key]);
      if (written === undefined) return [];
      if (dialect.dateWords?.test(written)) {
        hasDateWord = true;
        return [];
      }
      const instant = instantIn(written, front, dialect);
      if (instant === undefined) {
        if (isSure) misreadings.push(notADate(key, written, dialect));
        return [];
      }
      const isRead = isSure && (dialect.dateForms?.test(written) ?? true);
      if (isRead) return { written, instant };
      const dropped = isSure
        ? notADate(key, written, dialect)
        : "its front matter does not start on the first line, with a plain fence";
      return { written, instant, dropped };
    });

  const dates = datesAt(dialect.dateKeys, faults);
  if (dialect.nameCounts || !isSure || (dates.length === 0 && !hasDateWord)) {
    dates.push(...dateInName(context));
  }
  if (dates.length === 0) dates.push(...datesAt(dialect.editKeys).map((date) => ({ ...date, isEdit: true })));
  const isDraft = isSure && dialect.isDraft?.(fields, path);
  const build = dialect.buildsDrafts ? "built" : "unbuilt";
  return {
    dates,
    title: textOf(fields.title),
    fault: fault ?? faults[0],
    draft: isDraft ? build : undefined,
    expires: datesAt(dialect.expiryKeys).find(({ dropped }) => !dropped)?.instant,
    isPage: dialect.hasPages && dates.length === 0 && !hasDateWord && !fault && faults.length === 0,
  };
}

export const isBuilt = ({ draft, expires = Infinity }: Post, now: number): boolean =>
  draft !== "unbuilt" && expires > now;
