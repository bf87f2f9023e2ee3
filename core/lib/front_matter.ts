/** The block of settings at the top of a Markdown file, not yet parsed. */
export interface FrontMatter {
  /** `yaml`, `toml`, `json`, or whatever else follows the opening dashes. */
  readonly language: string;
  /** Undefined if the block is never closed. */
  readonly text?: string;
}

const FENCES: readonly [language: string, opening: RegExp, closing: RegExp][] = [
  ["yaml", /^\s*--- ?([a-z]*)[ \t]*(?:(?<=\s)#.*)?$/my, /^(---|\.\.\.)[ \t]*$/m],
  ["toml", /^\s*\+\+\+[ \t]*$/my, /^\+\+\+[ \t]*$/m],
  ["json", /^\s*(?=\{\s*")/my, /(?<=^\})/m],
];

export function splitFrontMatter(file: string): { front?: FrontMatter; body: string } {
  for (const [language, opening, closing] of FENCES) {
    opening.lastIndex = 0;
    const start = opening.exec(file);
    if (start === null) continue;
    const rest = file.slice(start[0].length);
    const end = closing.exec(rest);
    return {
      front: { language: start[1] || language, text: end ? rest.slice(0, end.index) : undefined },
      body: end ? rest.slice(end.index + end[0].length) : rest,
    };
  }
  return { body: file };
}
