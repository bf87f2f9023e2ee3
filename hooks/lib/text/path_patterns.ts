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
        ? PIECES[piece] ?? piece.replace(/[$()+.[\\\]^{|}]/, "\\$&")
        : `(?:${choices.split(",").map(sourceOf).join("|")})`,
  );
}

/** Whether a path fits one of the patterns, at any depth. They know `*`, `**`, `{a,b}` and `YYYY-MM-DD`; one that ends in `/` is a folder. */
export function matchesAny(path: string, patterns: readonly string[], home: string): boolean {
  return patterns.some((given) => {
    const pattern = given.replace(/^~(?=\/)/, () => home).replace(/^\.\//, "");
    return new RegExp(
      `${pattern.startsWith("/") ? "^" : "(^|/)"}${sourceOf(pattern)}${pattern.endsWith("/") ? "" : "($|/)"}`,
      "s",
    ).test(path);
  });
}
