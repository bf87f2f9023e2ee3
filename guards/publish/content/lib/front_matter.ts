/** The block of settings at the top of a page, not yet parsed. */
export interface FrontMatter {
  /** `yaml`, `toml`, `json`, `lines` for plain `key: value` lines, or whatever else follows the opening dashes. */
  readonly language: string;
  /** Undefined if the block is never closed. */
  readonly text?: string;
  /** How it opens, where generators differ on whether that is front matter at all. */
  readonly quirk?: "blank start" | "no fence" | "odd fence";
}

interface Parts {
  readonly front?: FrontMatter;
  readonly body: string;
}

// The second group is the rest of the line, which may hold spaces that only look like spaces.
const FENCES: readonly [language: string, opening: RegExp, closing: RegExp][] = [
  ["yaml", /^--- ?([a-z]*)((?:[^\S\r\n]|[\u200b-])*)(?:(?<=\s)#.*)?$/my, /^(-{3,}|\.\.\.)[^\S\r\n]*$/m],
  ["toml", /^\+\+\+()((?:[^\S\r\n]|\u200b)*)$/my, /^\+\+\+[^\S\r\n]*$/m],
];

/** Where the object at the start of a text ends. */
function endOfObject(text: string): number | undefined {
  let [depth, isQuoted] = [0, false];
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && text[at] === "{") depth++;
    else if (!isQuoted && text[at] === "}" && --depth === 0) return at + 1;
  }
}

/** Where the text starts, past blanks and HTML comments. A comment that wraps a fence is entered. */
function startOf(file: string): number {
  const filler = /[\s\u200b]+|<!--(?=\s*(?:---|\+\+\+)\s)|<!--[^]*?-->/y;
  let at = 0;
  while (filler.test(file)) at = filler.lastIndex;
  return at;
}

function fenced(file: string): Parts {
  const lead = file.slice(0, startOf(file));
  const page = file.slice(lead.length);
  const isOdd = /[^ \t\r\n]/.test(lead);
  for (const [language, opening, closing] of FENCES) {
    opening.lastIndex = 0;
    const start = opening.exec(page);
    if (start === null) continue;
    const rest = page.slice(start[0].length);
    const end = closing.exec(rest);
    const front = { language: start[1] || language, text: end ? rest.slice(0, end.index) : undefined };
    const body = end ? rest.slice(end.index + end[0].length) : rest;
    if (isOdd || /[^ \t]/.test(start[2])) return { front: { ...front, quirk: "odd fence" }, body };
    return { front: lead ? { ...front, quirk: "blank start" } : front, body };
  }
  if (!/^\{\s*"/.test(page)) return { body: file };
  const end = endOfObject(page);
  const text = end === undefined ? undefined : page.slice(0, end);
  return {
    front: { language: "json", text, quirk: isOdd ? "odd fence" : "no fence" },
    body: page.slice(end),
  };
}

/** The fields that `field` finds in a header, as key and value. */
function fieldLines(header: string, field: RegExp, body: string): Parts {
  const text = [...header.matchAll(field)].map(([, key, value]) => `${key}: ${value}`).join("\n");
  return { front: { language: "lines", text }, body };
}

function orFenced(read: (file: string) => Parts): (file: string) => Parts {
  return (file) => {
    const parts = fenced(file);
    return parts.front ? parts : read(file);
  };
}

function leadingLines(end: RegExp, field: RegExp): (file: string) => Parts {
  return orFenced((file) => {
    const page = file.trimStart();
    const length = end.exec(page)?.index ?? page.length;
    return fieldLines(page.slice(0, length), field, page.slice(length));
  });
}

function closingFenceOnly(file: string): Parts {
  const page = file.replace(/^;;;\s*/, "");
  const end = /^(?:-{3,}|(;{3,}))[ \t]*$/m.exec(page);
  if (end === null || !/^\s*"?[\w-]+"?[ \t]*:/.test(page)) return { body: file };
  const text = page.slice(0, end.index);
  const front = end[1] ? { language: "json", text: `{${text}}` } : { language: "yaml", text };
  return { front, body: page.slice(end.index + end[0].length) };
}

function metaTags(file: string): Parts {
  const attribute = (tag: string, name: string): string | undefined =>
    new RegExp(`\\s${name}\\s*=\\s*["']([^"'\\n]*)`, "i").exec(tag)?.[1];
  const lines = (file.match(/<meta\s[^<>]*>/gi) ?? []).map((tag) =>
    `${attribute(tag, "name") ?? ""}: ${attribute(tag, "content") ?? ""}`
  );
  return { front: { language: "lines", text: lines.join("\n") }, body: file };
}

function notebook(file: string): Parts {
  try {
    const cells: { source: string | string[] }[] = JSON.parse(file).cells;
    const sources = cells.map(({ source }) => [source].flat().join(""));
    const { front } = fenced(sources.find((source) => /^\s*---/.test(source)) ?? "");
    return { front, body: sources.join("\n") };
  } catch {
    return { front: { language: "json" }, body: file };
  }
}

/** The ways in which a file holds its settings. */
const SYNTAXES = {
  fenced,
  "closing fence": orFenced(closingFenceOnly),
  headers: leadingLines(/\n[ \t\r]*\n/, /^ {0,3}([\w-]+):(.*)/gm),
  org: leadingLines(/\n(?!#\+|\r?\n)/, /^#\+(\w+):[ \t]*[<[]?([^>\]\r\n]*)/gm),
  rst: (file) => fieldLines(file, /^:([\w-]+):(.*)/gm, file),
  "meta tags": metaTags,
  notebook,
  script: (file) => ({ front: { language: "js", text: file }, body: file }),
  yaml: (file) => ({ front: { language: "yaml", text: file }, body: "" }),
} satisfies Record<string, (file: string) => Parts>;

export type Syntax = keyof typeof SYNTAXES;

export function splitFrontMatter(file: string, syntax: Syntax = "fenced"): Parts {
  return (Object.hasOwn(SYNTAXES, syntax) ? SYNTAXES[syntax] : fenced)(file);
}
