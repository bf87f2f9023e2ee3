import { escapeRegex } from "../../../core/lib/text.ts";

const PIECES: Record<string, string> = {
  "**/": "(?:.*/)?",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
  YYYY: "\\d{4}",
  "-MM": "-\\d\\d",
  "-DD": "-\\d\\d",
};

function sourceOf(pattern: string): string {
  return pattern.replace(
    /\*\*\/?|YYYY|-MM|-DD|\{([^{}]*)\}|\W/g,
    (piece, choices?: string) =>
      choices === undefined
        ? PIECES[piece] ?? escapeRegex(piece)
        : `(?:${choices.split(",").map(sourceOf).join("|")})`,
  );
}

/** For a path at any depth. A pattern knows `*`, `**`, `{a,b}` and `YYYY-MM-DD`; one that ends in `/` is a folder. */
export function regexFor(given: string, home: string): string {
  const pattern = given.replace(/^~(?=\/)/, () => home).replace(/^\.\//, "");
  const start = pattern.startsWith("/") ? "^" : "(^|/)";
  return start + sourceOf(pattern) + (pattern.endsWith("/") ? "" : "($|/)");
}

export function matchesAny(path: string, patterns: readonly string[], home: string): boolean {
  return patterns.some((pattern) => new RegExp(regexFor(pattern, home), "s").test(path));
}
