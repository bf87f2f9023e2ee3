import type { JsonObject } from "../../../../core/lib/json.ts";
import type { DateRules } from "./dates.ts";
import { fieldsOf, legibleFields } from "./fields.ts";

/** Whether something goes online. Code and hosts' settings are never read, so often that cannot be told. */
export type Built = "yes" | "no" | "maybe";

/** How one site's posts are read. Keys are in lower case, and paths start at the site's folder. */
export interface Dialect extends DateRules {
  /** The keys of a date of publication. Default: `date`. */
  readonly dateKeys?: readonly string[];
  /** The first group is a date in the path, which a key beats unless `nameCounts`. */
  readonly nameDate?: RegExp;
  readonly nameCounts?: boolean;
  /** Whether some spellings of a date are in UTC, whatever `zone` says. */
  readonly mayBeUtc?: boolean;
  /** The only forms that it reads, if it builds a post whose date it cannot read. */
  readonly dateForms?: RegExp;
  /** Whether front matter may be TOML or bare JSON, and may follow blank lines. */
  readonly takesAnyFence?: boolean;
  /** Whether a page may start with its settings, and no fence. */
  readonly takesHeaders?: boolean;
  /** Default: it has `draft: true`. */
  readonly isDraft?: (fields: JsonObject, path: string) => boolean;
  /** Whether drafts are built. Default: no. */
  readonly drafts?: Built;
  /** What else keeps a post from being built. */
  readonly withholds?: (fields: JsonObject, path: string) => Built | false;
  /** Whether its config says to build a post before its date, which it would otherwise hold back. */
  readonly buildsFuture?: boolean;
  /** Other pages sit among the posts, and are told from them by having no date. */
  readonly hasPages?: boolean;
  /** Files whose settings pass down to the posts in their folder, and what a post takes from one. Default: all. */
  readonly inherits?: {
    readonly from: RegExp;
    readonly fields?: (parent: JsonObject, parentPath: string, path: string) => JsonObject;
  };
}

/** Where no generator is known, the owner's folders say what is a post. */
export const PLAIN: Dialect = {
  takesAnyFence: true,
  dateKeys: ["date", "pubdate", "publishdate"],
  isDraft: () => false,
};

export interface Layout extends Dialect {
  readonly folders: readonly string[];
  readonly names: RegExp;
  /** Given all that `names` matches in the folders, tells those that are not posts. */
  readonly skips?: (paths: readonly string[]) => (path: string) => boolean;
}

export interface Generator {
  readonly name: string;
  /** The paths of its config files, as a pattern. A folder with one may be a site. */
  readonly markers: string;
  /** Other files of that folder that `layout` reads. */
  readonly reads?: string;
  /** The command line that builds the site, and what there, or in a variable, makes it build more. */
  readonly build?: { readonly command: RegExp; readonly drafts: RegExp; readonly future?: RegExp };
  /** Undefined if the site is not this generator's after all. */
  layout(site: SiteConfig): Layout | undefined;
}

/** The files that a generator asked for in one folder. Code is searched, and never run. */
export class SiteConfig {
  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    /** Whether any of the site's files has such a path. */
    readonly has: (path: RegExp) => boolean,
  ) {}

  paths(pattern: RegExp = /./): string[] {
    return [...this.texts.keys()].filter((path) => pattern.test(path)).sort();
  }

  /** The text of the files, without the lines that are comments. */
  text(pattern?: RegExp): string {
    const text = this.paths(pattern).map((path) => this.texts.get(path)).join("\n");
    return text.replace(/^[ \t]*(?:#|\/\/|\/?\*[ *]).*/gm, "");
  }

  /** The first group of each match in the files. */
  find(pattern: RegExp, files?: RegExp): string[] {
    return [...this.text(files).matchAll(new RegExp(pattern, "gm"))].map(([, found]) => found);
  }

  /** The settings in a YAML, TOML or JSON file. */
  settings(path: string | undefined = this.paths(/^(?!package)/)[0]): JsonObject {
    const text = this.texts.get(path) ?? "";
    try {
      return fieldsOf({ language: path.split(".").at(-1)!, text }, true);
    } catch {
      return legibleFields(text);
    }
  }
}
