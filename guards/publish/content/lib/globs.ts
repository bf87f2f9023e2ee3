const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** Whether a path is, or is below, what one of the globs names. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const sources = globs.map((glob) =>
    glob.replace(/^\.?\/|\/$/g, "").replace(/\*\*\/?|[^\w/-]/g, (token) => WILDCARDS[token] ?? `\\${token}`)
  );
  const pattern = new RegExp(`^(?:${sources.join("|")})(?:/|$)`);
  return (path) => globs.length > 0 && pattern.test(path);
}
