import { escapeRegex } from "./text.ts";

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
  const source = escapeRegex(ending).replace("\\*", "[^/]*");
  return new RegExp(`/${source.replace(/\/?$/, (slash) => slash ? "(/|$)" : "$")}`, "i");
}

/** With more stars than this, matching could take too long. */
const MAX_STARS = 4;

/** Whether a text fits a shell pattern, in which `*` also crosses a slash. */
export function fitsExactly(text: string, pattern: string): boolean {
  const parts = pattern.match(/\*+|\[[!^]?\]?[^\]]*\]|./gs) ?? [];
  if (parts.filter((part) => part[0] === "*").length > MAX_STARS) return fits(text, pattern);
  const source = parts.map((part) => {
    if (part[0] === "*") return ".*";
    return part === "?" || part.length > 1 ? "." : escapeRegex(part);
  });
  return new RegExp(`^${source.join("")}$`, "s").test(text);
}
