/** One post's dates, and whether it is built. */
import { countWork } from "../../../core/lib/deadline.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { quoted } from "../../../core/lib/text.ts";
import { instantOf } from "./lib/dates.ts";
import { fieldsOf, isTrue, legibleFields } from "./lib/fields.ts";
import type { FrontMatter } from "./lib/front_matter.ts";
import { type Built, type Dialect, PLAIN } from "./lib/generator.ts";

export interface PostDate {
  readonly written: string;
  /** Each instant that it may stand for. */
  readonly instants: readonly number[];
  /** What is wrong with it, if the generator would build the post as if it had no date. */
  readonly dropped?: string;
}

export interface Post {
  readonly dates: readonly PostDate[];
  readonly built: Built;
  readonly isDraft?: boolean;
  readonly title?: string;
  /** Its front matter, which may hold other dates. */
  readonly text?: string;
  /** As a page's. */
  readonly lines?: readonly number[];
  /** Why its dates are not all known. */
  readonly fault?: string;
  /** Whether what it gives as a date is none, so that readers cannot have seen it. */
  readonly isMisdated?: boolean;
  /** Whether the file has no date, and sits where other pages do too. */
  readonly isPage?: boolean;
}

/** Values that stand for the time of the build, or of a file. */
const DATE_WORDS = /^((git )?(created|last[ -]modified)|today|now|`.*`|\{\{.*\}\})$/i;

/** Broken front matter still gives its legible dates, so that mending a published post cannot re-date it. */
export function readFields(
  front: FrontMatter | undefined,
  dialect: Dialect,
): { fields: JsonObject; isSure: boolean; fault?: string } {
  if (front === undefined) return { fields: {}, isSure: true };
  countWork(front.text?.length ?? 0);
  const isSure = front.quirk === undefined || (front.quirk === "unusual" && dialect.takesAnyFence === true);
  try {
    return { fields: fieldsOf(front, dialect !== PLAIN), isSure };
  } catch (error) {
    const fault = isSure ? messageOf(error) : undefined;
    return { fields: legibleFields(front.text ?? ""), isSure: false, fault };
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

function dateOf(written: string, { zone, mayBeUtc, isLoose }: Dialect): PostDate {
  const zones = mayBeUtc ? [zone, "UTC"] : [zone];
  return { written, instants: zones.flatMap((zone) => instantOf(written, { zone, isLoose }) ?? []) };
}

/** What cannot be read is a fault of that post. Where the generator may see no front matter, a draft is in doubt. */
export function readPost(
  front: FrontMatter | undefined,
  dialect: Dialect = PLAIN,
  path: string = "",
  inherited?: JsonObject,
): Post {
  const { fields: own, isSure, fault } = readFields(front, dialect);
  const fields = inherited ? { ...inherited, ...own } : own;
  const values = (dialect.dateKeys ?? ["date"]).flatMap((key) => writtenForm(key, fields[key]) ?? []);
  const notADate = (written: string): string =>
    `${quoted(written, 60)} is not a date such as 2030-01-31 or 2030-01-31T09:00:00+01:00`;
  const dropped = (written: string): string | undefined => {
    if (isSure || front?.quirk === "scanned") {
      return dialect.dateForms?.test(written) === false ? notADate(written) : undefined;
    }
    return "its front matter does not start on the first line, with a plain fence";
  };
  const given = values.filter((value) => dialect === PLAIN || !DATE_WORDS.test(value))
    .map((written): PostDate => ({ ...dateOf(written, dialect), dropped: dropped(written) }));
  const misdated = isSure ? given.find(({ instants }) => instants.length === 0) : undefined;
  const inName = (dialect.nameCounts || !isSure || values.length === 0) && dialect.nameDate?.exec(path)?.[1];
  const dates = [...given, ...inName ? [dateOf(inName, dialect)] : []].filter(({ instants }) =>
    instants.length > 0
  );
  const isDraft = dialect.isDraft?.(fields, path) ?? isTrue(fields.draft);
  const states = [isDraft && (dialect.drafts ?? "no"), dialect.withholds?.(fields, path)];
  const built = states.includes("no")
    ? (isSure ? "no" : "maybe")
    : states.includes("maybe")
    ? "maybe"
    : "yes";
  return {
    dates,
    built,
    isDraft,
    title: textOf(fields.title),
    text: front?.text,
    fault: fault ?? (misdated && notADate(misdated.written)),
    isMisdated: misdated !== undefined,
    isPage: dialect.hasPages && dates.length + values.length === 0 && !fault,
  };
}
