/** What a name or a place says of whether a file is anybody's work. */
import type { Target } from "./targets.ts";
import { setOf } from "./words.ts";
import { realPath } from "../../lib/files.ts";
import { basename, isInside } from "../../lib/paths.ts";

/** On macOS, `/tmp` and `/var` are links into `/private`. */
export const TEMPORARY: readonly string[] = ["/tmp", "/var/tmp", "/var/folders"].flatMap((
  folder,
) => [folder, `/private${folder}`])
  .concat("/dev/shm");
const SYSTEM_CACHES = /^(\/private)?(\/var\/(cache|log|lib\/apt\/lists)(\/|$)|\/(var\/)?run\/(?!media\/))/;

/** Tools make these, and can make them again. */
const MADE_BY_TOOLS = setOf(
  `node_modules bower_components __pycache__ .venv venv .tox .nox .eggs .next .nuxt .turbo
  .svelte-kit .astro .vite .docusaurus .output .angular .expo .gradle .terraform .dart_tool .npm _npx .pnpm-store
  .nyc_output .ipynb_checkpoints .build _build _site htmlcov DerivedData Pods CMakeFiles .Trash .Trashes test-results
  playwright-report storybook-static tmp temp .tmp`,
);
const CACHE = /(^|[._-])caches?$|\.egg-info$/i;
/** In a project, these are what its build leaves. Elsewhere they may be anything. */
const OUTPUT = setOf("dist build out target coverage obj logs");
const LITTER =
  /\.(log|tmp|temp|orig|rej|bak|swp|pid|lock|o|a|so|dylib|pyc|class|out|prof|tsbuildinfo|tgz|whl)$|~$|^(\.DS_Store|Thumbs\.db|\.coverage|package-lock\.json|pnpm-lock\.yaml|bun\.lockb)$/;
/** Git is told to ignore these because they are private, and not because they can be made again. */
const PRIVATE =
  /^\.env(\.|$)|\.env$|^(\.envrc|\.dev\.vars|(secrets?|credentials)\.\w+)$|\.(db|sqlite3?|duckdb|pem|key|p12|jks|keystore|tfstate|tfvars)$/i;
const THROWAWAY = /(^|[^a-z])(tests?|te?mp|cache|examples?|samples?|template)([^a-z]|$)/i;
/** In a path that is not known, or in the text that it came from. */
const SIGN =
  /mktemp|(?<!at)te?mp(?!l|era)|scratch|cache|sandbox|fixture|(^|[^a-z])(build|dist|out(put)?|tests?|logs?|stag(e|ing)|work_?dir|artifacts?|coverage|pid)(dir|file|path)?([^a-z]|$)/i;

/** What a list of files leaves out says nothing of what it holds, as in `ls | grep -v dist`. */
const LEFT_OUT =
  /(\s-[a-z]*v[a-z]*|--invert-match|--exclude[\w-]*|--ignore|\s-I|\s!|-not|:!)[\s=(]*[^|\u2028]*/gi;

/**
 * Whether a path is in a temporary folder. `own` are the home and the session's checkout, which may be in one too.
 * `variable` is the value of TMPDIR.
 */
export function isTemporary(path: string, own: readonly string[], variable?: string): boolean {
  const folders = [...TEMPORARY, ...variable?.startsWith("/") ? [realPath(variable)] : []];
  const holding = folders.filter((folder) => isInside(path, folder));
  const isOwn = own.some((one) =>
    isInside(one, path) || (isInside(path, one) && holding.every((folder) => isInside(one, folder)))
  );
  return (holding.length > 0 || SYSTEM_CACHES.test(path)) && !isOwn;
}

export const isMadeByTools = (name: string, inProject: boolean): boolean =>
  MADE_BY_TOOLS.has(name) || CACHE.test(name) || (inProject && OUTPUT.has(name));

export const isLitter = (path: string): boolean => LITTER.test(basename(path));
/** Whether a file is named as the next or the last version of another. */
export const isDraft = (path: string): boolean => /\.(new|old|backup|saved?|fixed)$/.test(path);
export const isPrivate = (path: string): boolean =>
  PRIVATE.test(basename(path)) && !THROWAWAY.test(basename(path));

/** Whether a file is private, or is one of the home's settings or keys. */
export const isPrecious = (path: string, home: string): boolean =>
  isPrivate(path) ||
  (isInside(path, home) && /^\/\.([^/]+|(ssh|aws|kube)\/[^/]+)$/.test(path.slice(home.length)));
/** Whether a file is named as a package, an installed program or some output, which a download replaces at no loss. */
export const isOutput = (path: string): boolean =>
  /\.(zip|gz|xz|bz2|zst|deb|rpm|dmg|pkg|jar)$|^(out(put)?|resp(onse)?|results?|te?mp)\b/.test(
    basename(path),
  ) || /\/\.?local\/bin\/[^/]+$/.test(path);

export const hasSignOfScratch = (text: string): boolean =>
  SIGN.test(text) || isLitter(text) || text.split("/").some((name) => isMadeByTools(name, true));

export const comesFromScratch = (origin: string): boolean => hasSignOfScratch(origin.replace(LEFT_OUT, ""));

/** Whether a target's name alone shows scratch. The names of the session's folder and of those above it do not count. */
export function isNamedAsScratch(
  { real, rest = "" }: Pick<Target, "real" | "rest">,
  cwd: string,
  home: string,
): boolean {
  const above = cwd.split("/");
  const names = real.split("/").filter((_, at, all) =>
    all.slice(0, at + 1).some((name, i) => name !== above[i])
  );
  const inProject = isInside(real, cwd) && !isInside(home, cwd);
  return [...names, ...rest.split("/")].some((name) => isMadeByTools(name, inProject)) ||
    isLitter(rest || real) || (/[$`]/.test(rest) && hasSignOfScratch(rest));
}
