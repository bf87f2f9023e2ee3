import { markupOf } from "../text/markdown.ts";
import { blanked } from "../text/ranges.ts";

export interface Violation {
  readonly token: string;
  readonly kind: "filename" | "relative_link";
}

const SEPARATORS =
  /[\s"'`“”‘’«»()[\]{}<>,;!?|=…—–→。，、：；！？（）「」]+|~~|\.{3,}|(?<=\.[a-z]{2,5})(?=[\u3040-\u9fff\uac00-\ud7af])/;
const URLS =
  /(?<![\w+.-])(?:[a-z][\w+.-]{0,30}:\/\/|mailto:|www\.|[\w.-]{1,100}\.(?:com|org|net|io|dev)\/)\S*/gi;
/** `lexer.ts:88` has no scheme. */
const GOOD_TARGET = /^([/#]|[a-z][a-z\d+-]*:(?!\d+(:|-|$)))/i;

/** The words that end in one of the extensions, without any line number or closing punctuation. */
export function fileNamesIn(text: string, extensions: readonly string[]): string[] {
  const endings = new Set(extensions.map((extension) => extension.replace(/^\./, "").toLowerCase()));
  return text.split(SEPARATORS).filter((word) => word.includes(".") && word.length < 1000).flatMap((word) => {
    const name = word.replaceAll("\\_", "_").replace(/[.:]+$/, "").replace(
      /(:L?\d+([-:]L?\d+)*|#[\w-]+)$/,
      "",
    );
    const extension = /[^/.\\]\.(\w+)$/.exec(name)?.[1];
    return extension && endings.has(extension.toLowerCase()) ? name : [];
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
  const names = fileNamesIn(prose, extensions).filter((name) =>
    !name.includes("*") && !/^[^/@]+@[^/]+$/.test(name) && !isProduct(name)
  );
  return [
    ...names.map((token) => ({ token, kind: "filename" as const })),
    ...links.filter(({ target }) => !GOOD_TARGET.test(target)).map(({ target }) => ({
      token: target,
      kind: "relative_link" as const,
    })),
  ];
}
