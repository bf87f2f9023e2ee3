import { markupOf, withPlainPaths } from "../../lib/text/markdown.ts";
import { blanked } from "../../lib/text/ranges.ts";

export interface Violation {
  readonly token: string;
  readonly kind: "filename" | "relative_link";
}

const SEPARATORS =
  /[\s"'`“”‘’«»()[\]{}<>,;!?|=…—–→。，、：；！？（）「」\u2600-\u27bf\ufe0f]+|[\ud83c-\ud83e].|~~|\.{3,}|(?<=\.[a-z]{2,5})(?=[\u3040-\u9fff\uac00-\ud7af])/;
const URLS =
  /(?<![\w+.-])(?:[a-z][\w+.-]{0,30}:\/\/|mailto:|www\.|[\w.-]{1,100}(?:\.(?:com|org|net|io|dev|edu|gov|ai|co|uk)|:\d{2,5})\/)\S*/gi;
const KIND_OF_FILE = /^\.(d|test|spec|min|module|stories)\.\w+$/;
const NAME = String.raw`[\w./@-]{1,100}\.\w{1,8}\b(?!:\d)`;
/** One word may describe the name, but not a word that leads to it, as in "each change to a.ts". */
const DESCRIBED = String
  .raw`(?:(?!(?:in|of|to|from|for|on|at|by|with|into|and|or|but|is|are|\w+s) )[a-z]{2,20}(?:'s)? )?${NAME}`;
/** Wordings in which a name stands for every file of that name, so that there is none to link to. */
const KINDS = [
  String
    .raw`\b(?:each|every|any|no|per|many|most|multiple|several|one or more|their own|its own) ${DESCRIBED}`,
  String.raw`(?<!\b(?:added|created|wrote|written|made|saved|left|generated) )\ban? ${DESCRIBED}`,
  String
    .raw`(?<![\w./@-])${NAME}(?<!/\S{1,100})(?= (?:files|format|convention|standard|spec|syntax|support)\b)`,
].map((source) => new RegExp(source, "gi"));
/** `lexer.ts:88` has no scheme. */
const GOOD_TARGET = /^([/#]|[a-z][a-z\d+-]*:(?!\d+(:|-|$)))/i;

/** The words with a dot in them, less calls such as `res.json()`. `a.ts(3,7)` is a place in a file. */
function dottedWords(text: string): string[] {
  const plain = withPlainPaths(text);
  let end = 0;
  return plain.split(SEPARATORS).flatMap((word) => {
    const start = plain.indexOf(word, end);
    end = start + word.length;
    const isWanted = word.includes(".") && word.length < 1000 && !/^\(\D/.test(text.slice(end, end + 2));
    return isWanted ? text.slice(start, end) : [];
  });
}

/** The words that end in one of the extensions, without any line, member or closing punctuation. */
export function fileNamesIn(text: string, extensions: readonly string[]): string[] {
  const endings = extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, "."));
  const isFile = (name: string): boolean =>
    endings.some((ending) =>
      name.toLowerCase().endsWith(ending) && /[^/.\\]/.test(name.at(-ending.length - 1) ?? "")
    );
  return dottedWords(text).flatMap((word) => {
    const whole = word.replaceAll("\\_", "_").replace(/[.:]+$/, "");
    return [whole, whole.replace(/[:#][\w:.-]+$/, "")].find(isFile) ?? [];
  });
}

export function violationsIn(
  reply: string,
  extensions: readonly string[],
  ignored: readonly string[],
): Violation[] {
  const { code, links, marks } = markupOf(reply);
  const prose = blanked(reply, [...code, ...marks, ...links.map(({ range }) => range)]).replace(
    /\S{4,}/g,
    (word) => word.includes(".") ? word.replace(URLS, " ") : word,
  );
  const products = new Set(ignored.map((name) => name.toLowerCase()));
  const isProduct = (name: string): boolean => {
    // `React/Next.js` lists two products, and `src/Node.js` is a file.
    const parts = name.split("/");
    return products.has(name.toLowerCase()) ||
      (products.has(parts.pop()!.toLowerCase()) && parts.every((part) => /^[A-Z]/.test(part)));
  };
  const particular = KINDS.reduce((text, kind) => text.replace(kind, " "), prose.replace(/ +/g, " "));
  const names = fileNamesIn(particular, extensions).filter((name) =>
    !name.includes("*") && !/^[^/@]+@[^/]+$/.test(name) && !KIND_OF_FILE.test(name) && !isProduct(name)
  );
  const relative = links.map(({ target }) => target).filter((target) => !GOOD_TARGET.test(target));
  return [
    ...names.map((token): Violation => ({ token, kind: "filename" })),
    ...relative.map((token): Violation => ({ token, kind: "relative_link" })),
  ];
}
