/** The checkouts near the owner that look like a website. */
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname, isInside } from "../../core/lib/paths.ts";
import { findBlogs } from "../../guards/publish/content/blogs.ts";
import { diskSource } from "../../guards/publish/content/source.ts";

export interface FoundSite {
  readonly path: string;
  /** Its generator, or the file that shows a host. */
  readonly sign: string;
}

const HOST_FILES =
  `vercel.json .vercel netlify.toml .netlify firebase.json wrangler.toml wrangler.json wrangler.jsonc
  fly.toml render.yaml amplify.yml staticwebapp.config.json CNAME`.split(/\s+/);

/** Deep enough for ~/code/dana/site. */
const DEPTH = 3;
const MAX_FOLDERS = 2000;
const MAX_CHECKOUTS = 100;
/** These hold no checkout of the owner's, or macOS asks before it lets a program look in them. */
const SKIPPED =
  /^(\..*|node_modules|go|snap|Library|Applications|Desktop|Documents|Downloads|Movies|Music|Pictures)$/;

function foldersIn(dir: string): string[] {
  try {
    return [...Deno.readDirSync(dir)].filter(({ name, isDirectory }) => isDirectory && !SKIPPED.test(name))
      .map(({ name }) => `${dir}/${name}`).sort();
  } catch {
    // A folder that cannot be listed is no reason to stop looking.
    return [];
  }
}

const isCheckout = (dir: string): boolean => exists(`${dir}/.git/HEAD`);

export function checkoutsNear(cwd: string, { home }: Pick<Host, "home">): string[] {
  let here = cwd;
  while (here !== "/" && !isCheckout(here)) here = dirname(here);
  const found = isInside(home, here) ? [] : [here];
  let level = [home];
  for (let depth = 0; depth < DEPTH; depth++) {
    const folders = Object.groupBy(
      level.flatMap(foldersIn).slice(0, MAX_FOLDERS),
      (dir) => isCheckout(dir) ? "checkouts" : "others",
    );
    found.push(...folders.checkouts ?? []);
    level = folders.others ?? [];
  }
  return [...new Set(found)].slice(0, MAX_CHECKOUTS);
}

async function signOf(path: string): Promise<string | undefined> {
  const { blogs = [] } = await findBlogs(diskSource(path)).catch(() => ({ blogs: undefined }));
  return blogs[0]?.generator ?? HOST_FILES.find((name) => exists(`${path}/${name}`));
}

/** The one that `cwd` is in comes first. */
export async function findSites(cwd: string, host: Pick<Host, "home">): Promise<FoundSite[]> {
  const sites: FoundSite[] = [];
  for (const path of checkoutsNear(cwd, host)) {
    const sign = await signOf(path);
    if (sign) sites.push({ path, sign });
  }
  return sites;
}
