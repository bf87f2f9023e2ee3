import type { JsonObject } from "../../../../core/lib/json.ts";
import type { Dialect } from "./dialect.ts";
import { fieldsOf, legibleFields } from "./fields.ts";

/** Where one site keeps its posts, and how they are read. Paths start at the site's folder. */
export interface Layout extends Dialect {
  readonly folders: readonly string[];
  readonly names: RegExp;
  /** Given all that `names` matches in the folders, tells those that are not built as pages. */
  readonly skips?: (paths: readonly string[]) => (path: string) => boolean;
}

export interface Generator {
  readonly name: string;
  /** The paths of its config files, as a pattern. A folder with one may be a site. */
  readonly markers: string;
  /** Other files of that folder that `layout` reads. */
  readonly reads?: string;
  /** Undefined if the site is not this generator's after all. */
  layout(site: SiteConfig): Layout | undefined;
}

/** The files that a generator asked for in one folder. Code is searched, and never run. */
export class SiteConfig {
  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    readonly hasFolder: (name: string) => boolean,
  ) {}

  paths(pattern: RegExp): string[] {
    return [...this.texts.keys()].filter((path) => pattern.test(path)).sort();
  }

  /** The text of the files, without the lines that are comments. */
  text(pattern: RegExp): string {
    const text = this.paths(pattern).map((path) => this.texts.get(path)).join("\n");
    return text.replace(/^[ \t]*(?:#|\/\/|\/?\*[ *]).*/gm, "");
  }

  /** The first group of each match in the files. */
  find(files: RegExp, pattern: RegExp): string[] {
    return [...this.text(files).matchAll(new RegExp(pattern, "gm"))].map(([, found]) => found);
  }

  fieldsAt(path: string): JsonObject {
    const text = this.texts.get(path)!;
    try {
      return fieldsOf({ language: path.split(".").at(-1)!, text }, true);
    } catch {
      return legibleFields(text);
    }
  }

  /** The settings in YAML, TOML or JSON files. */
  settings(pattern: RegExp): JsonObject {
    return Object.assign({}, ...this.paths(pattern).map((path) => this.fieldsAt(path)));
  }
}
