/** Only the text before the first wildcard and after the last is compared, which errs towards a match. */
export function fits(name: string, pattern: string): boolean {
  const first = pattern.search(/[*?[]/);
  const last = Math.max(...["*", "?", "]"].map((char) => pattern.lastIndexOf(char)));
  if (first < 0 || last < first) return name === pattern;
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1)) &&
    (first > 0 || !name.startsWith("."));
}

/** Whether a path ends in these names. A `*` among them stands for a file's name before its extension. */
export function hasEnding(path: string, ending: string): boolean {
  if (!ending.includes("*")) return path.endsWith(ending) && path.at(-ending.length - 1) === "/";
  const [start, extension] = ending.split("*");
  return path.endsWith(extension) && path.slice(0, path.lastIndexOf("/") + 1).endsWith(`/${start}`);
}
