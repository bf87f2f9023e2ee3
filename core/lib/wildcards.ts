/** Only the text before the first wildcard and after the last is compared, which errs towards a match. */
export function fits(name: string, pattern: string): boolean {
  const first = pattern.search(/[*?[]/);
  const last = Math.max(...["*", "?", "]"].map((char) => pattern.lastIndexOf(char)));
  if (first < 0 || last < first) return name === pattern;
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1)) &&
    (first > 0 || !name.startsWith("."));
}

/** The paths that end in these names, in any case. `*` stands for any name, and a last `/` for all in a folder. */
export function endingIn(ending: string): RegExp {
  const source = ending.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replace("*", "[^/]*");
  return new RegExp(`/${source.replace(/\/?$/, (slash) => slash ? "(/|$)" : "$")}`, "i");
}
