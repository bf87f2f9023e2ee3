/** Finds the sites in a repository by their generators' config files. */
import { countWork } from "../../../core/lib/deadline.ts";
import { GENERATORS, jekyll } from "./generators/table.ts";
import { type Generator, type Layout, SiteConfig } from "./lib/generator.ts";
import type { Source } from "./source.ts";

export interface Blog {
  readonly generator: string;
  /** The site's folder in the repository: empty, or with a slash at the end. */
  readonly prefix: string;
  readonly layout: Layout;
}

/** How many folders deep a site is looked for, from the top or from the configured folder. */
const SITE_DEPTH = 3;
/** And how far below a site its config may be. */
const CONFIG_DEPTH = 2;
/** A site in one of these is a sample, or somebody else's. */
const FOREIGN =
  /(^|\/)(\.[^/]+|node_modules|_?vendor|themes|exampleSite|examples?|(__)?(tests?|fixtures)(__)?|testdata|venv)\//;
const CONFIG_NAME = /\.(toml|ya?ml|json|[cm]?[jt]s|py)$|ignore$/;

interface Candidate {
  readonly generator: Generator;
  readonly prefix: string;
  readonly paths: readonly string[];
}

function candidatesFor(
  generator: Generator,
  configs: readonly string[],
  mayHoldSite: (prefix: string) => boolean,
): Candidate[] {
  const filesBySite = (pattern: string): Map<string, string[]> => {
    const form = new RegExp(`^(.*?/)??(?:${pattern})$`);
    return Map.groupBy(configs.filter((path) => form.test(path)), (path) => form.exec(path)![1] ?? "");
  };
  const others = generator.reads ? filesBySite(generator.reads) : undefined;
  return [...filesBySite(generator.markers)]
    .map(([prefix, paths]) => ({ generator, prefix, paths: [...paths, ...others?.get(prefix) ?? []] }))
    // The second folder of `config/production/` is no site of its own.
    .filter(({ prefix }) => mayHoldSite(prefix) && !/(^|\/)config\/[^/]+\/$/.test(prefix));
}

/** The deepest first, with the config files that were read, and those that a partial clone lacks. */
export async function findBlogs(
  source: Source,
  below: string = "",
): Promise<{ blogs: Blog[]; configs: string[]; unfetched: string[] }> {
  const start = below && `${below}/`;
  const isWithin = (prefix: string, depth: number): boolean => {
    const rest = prefix.startsWith(start) ? prefix.slice(start.length) : prefix;
    return start.startsWith(prefix) || (rest.split("/").length <= depth + 1 && !FOREIGN.test(rest));
  };
  const depth = SITE_DEPTH + CONFIG_DEPTH;
  const files = await source.listToDepth(
    depth + start.split("/").length,
    (folder) => isWithin(folder && `${folder}/`, depth),
  );
  const configs = files.filter((path) => CONFIG_NAME.test(path));
  const candidates = GENERATORS.flatMap((generator) =>
    candidatesFor(generator, configs, (prefix) => isWithin(prefix, SITE_DEPTH))
  );
  const paths = [...new Set(candidates.flatMap(({ paths }) => paths))];
  const texts = new Map((await source.texts(paths)).map((text, index) => [paths[index], text]));

  const open = ({ generator, prefix, paths }: Candidate): Blog[] => {
    const own = new Map(paths.map((path) => [path.slice(prefix.length), texts.get(path) ?? ""]));
    for (const { length } of own.values()) countWork(length);
    const has = (pattern: RegExp): boolean =>
      files.some((path) => path.startsWith(prefix) && pattern.test(path.slice(prefix.length)));
    const layout = generator.layout(new SiteConfig(own, has));
    return layout ? [{ generator: generator.name, prefix, layout }] : [];
  };
  const blogs = candidates.flatMap(open).sort((a, b) => b.prefix.length - a.prefix.length);
  // GitHub Pages runs Jekyll with no config file.
  if (blogs.length === 0 && files.some((path) => /(^|\/)_posts\//.test(path) && !FOREIGN.test(path))) {
    blogs.push(...open({ generator: jekyll, prefix: "", paths: [] }));
  }
  return {
    blogs,
    configs: paths,
    unfetched: paths.filter((path) => texts.get(path) === null || source.isUnfetchedLink(path)),
  };
}
