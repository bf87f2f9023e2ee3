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

/** Each name costs entries in a client's settings. */
const MAX_NAMES = 8;

/** A name that every path which fits the pattern has somewhere in it, or one that is wider. */
function nameIn(pattern: string): string | undefined {
  const parts = pattern.replace(/\{[^{}]*\}/g, (choices) => /\/|\*\*/.test(choices) ? "**" : "*").split("/");
  // Beside other text, `**` can join one name to the next.
  if (parts.some((part) => part.includes("**") && part !== "**")) return undefined;
  const names = parts
    .map((name) =>
      name.startsWith("YYYY-") ? `${"[0-9]".repeat(4)}-*` : name.replace(/(YYYY|-MM|-DD|[^\w.-])+/g, "*")
    )
    .filter((name) => /\w/.test(name));
  // A bare extension fits so many files that any folder is a better test.
  return names.findLast((name) => !/^\*\.\w+$/.test(name)) ?? names.at(-1);
}

/** A few names, with `*` and `[0-9]`, one of which is in each path that {@link matchesAny}. Undefined if there are no such. */
export function namesCovering(patterns: readonly string[]): string[] | undefined {
  const names = [...new Set(patterns.map(nameIn))];
  const isUsable = names.length > 0 && names.length <= MAX_NAMES;
  return isUsable && names.every((name) => name !== undefined) ? names : undefined;
}
