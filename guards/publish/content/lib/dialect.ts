import type { FrontMatter, Syntax } from "./front_matter.ts";
import type { JsonObject } from "../../../../core/lib/json.ts";
import type { DateRules } from "./dates.ts";

/** How one site's generator reads a post. Paths start at the site's folder. */
export interface Dialect extends DateRules {
  /** Default: `fenced`. */
  readonly syntax?: (path: string) => Syntax;
  /** What it takes for front matter, beyond YAML whose fence is the first line. */
  readonly accepts?: readonly (NonNullable<FrontMatter["quirk"]> | "toml")[];
  /** If set, keys are given and looked up in lower case. */
  readonly ignoresCase?: boolean;
  /** Each of these is a date of publication. */
  readonly dateKeys: readonly string[];
  /** The time of the last edit, which stands in where there is no other date. */
  readonly editKeys?: readonly string[];
  /** The date after which it is no longer built. */
  readonly expiryKeys?: readonly string[];
  /** Values that stand for the time of the build, or of a file. */
  readonly dateWords?: RegExp;
  /** The first group is a date in the path, which a `date` key beats unless `nameCounts`. */
  readonly nameDate?: RegExp;
  readonly nameCounts?: boolean;
  /** Dates that are in UTC whatever `zone` says: unquoted YAML timestamps, and also all that JavaScript takes so. */
  readonly utcDates?: "yaml" | "javascript";
  /** The only forms that it reads, if it builds a post whose date it cannot read. */
  readonly dateForms?: RegExp;
  /** A date with a time, as it reads one. */
  readonly example?: string;
  readonly isDraft?: (fields: JsonObject, path: string) => boolean;
  readonly buildsDrafts?: boolean;
  /** Other pages sit among the posts, and are told from them by having no date. */
  readonly hasPages?: boolean;
  /** Files whose settings pass down to the posts in their folder, and what a post takes from one. */
  readonly inherits?: {
    readonly from: RegExp;
    readonly fields: (parent: JsonObject, parentPath: string, path: string) => JsonObject;
  };
}

/** For the folders that a config names, and the default ones, where no generator is known. */
export const PLAIN: Dialect = {
  accepts: ["toml", "blank start", "no fence"],
  ignoresCase: true,
  dateKeys: ["date", "pubdate", "publishdate"],
};
