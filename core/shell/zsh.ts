/** The syntax that zsh has and bash lacks, respelt so that one parser reads both. */
import { basename, dirname } from "../lib/paths.ts";
import { parseScript, parseWord, type Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import { literal, type Word } from "./word.ts";

const MAX_RESPELLINGS = 32;
/** How far from a syntax error its cause may start. */
const NEARBY = 400;

/** Each is tried only at a syntax error. What none of them mends stays unreadable. */
const RESPELLINGS: readonly (readonly [RegExp, (...match: string[]) => string])[] = [
  [/\bfor +(\w+) +\(([^()\n]*)\) *;?/g, (_, name, items) => `for ${name} in ${items};`],
  [/(\bfor +\w+ +in [^;\n]*;) *(?! |do\b)([^;{\n]+)/g, (_, head, body) => `${head} do ${body}; done`],
  [/(\{ [^{}\n]*[^;{}\s]) +\}/g, (_, body) => `${body}; }`],
  [/ =\(/g, () => " <("],
  [/&\|/g, () => "&"],
  [/\(([\w.*-]+(?:\|[\w.*-]+)+)\)/g, (_, choices) => `{${choices.replaceAll("|", ",")}}`],
  // Glob qualifiers, as bash's pattern for "maybe this".
  [/(?<=[^\s$=<>(])\([^\s()$`'";&|]+\)/g, (qualifiers) => `?${qualifiers}`],
];

function respeltAt(text: string, at: number): string | undefined {
  const start = Math.max(at - NEARBY, 0);
  for (const [pattern, respell] of RESPELLINGS) {
    for (const match of text.slice(start, at + NEARBY).matchAll(pattern)) {
      const [from, to] = [start + match.index, start + match.index + match[0].length];
      if (from <= at && at <= to) return text.slice(0, from) + respell(...match) + text.slice(to);
    }
  }
}

/** The script that zsh would see in text that bash cannot parse, if that can be told. */
export function parseAsZsh(
  text: string,
  { reader }: Pick<Context, "reader">,
): Syntax.ParsedScript | undefined {
  let respelt: string | undefined = text;
  for (let count = 0; respelt !== undefined && count <= MAX_RESPELLINGS; count++) {
    reader.spend(respelt.length);
    const script = parseScript(respelt);
    if (!script.errors?.length) return script;
    respelt = respeltAt(respelt, script.errors[0].pos);
  }
}

/** Whether a glob's qualifiers hold code, as `e:…:` and `+name` do. */
export const qualifiersRunCode = (qualifiers: string): boolean =>
  /^[^|]*(e[^\w|]|\+[a-z_]{2})/.test(qualifiers);

/** `$=x`, `$x[1]` and `$x:h`, of which bash takes only `$x`. */
const UNBRACED = /\$([=~^]+\w+|\w+(?=\[|:[aAcehlPqQrstu])(?:\[[^\]\s]{1,40}\])?(?::[aAcehlPqQrstu])*)/g;
const QUOTED_OR_NOT = /'[^']*'|\\.|"(?:[^"\\]|\\.)*"|[^'"\\]+/gs;

/** The word with braces round all that zsh takes as part of an expansion, if this is zsh. */
export function braced(word: Syntax.Word, { reader, scope }: Context): Syntax.Word {
  if (word.text.search(UNBRACED) < 0) return word;
  const text = word.text.replace(
    QUOTED_OR_NOT,
    (run) => run[0] === "'" ? run : run.replace(UNBRACED, "${$1}"),
  );
  return text !== word.text && reader.isZsh(scope) && parseWord(text) || word;
}

/** What `${x:h}` and `${x:t}` give. Undefined for any other expansion. */
export function modified(expansion: string, values: readonly Word[]): Word[] | undefined {
  const modifiers = /^\$\{\w+((?::[ht])+)\}$/.exec(expansion)?.[1].match(/\w/g);
  if (!modifiers || !values.every(({ known }) => known)) return undefined;
  return values.map(({ text }) =>
    literal(modifiers.reduce((path, modifier) => modifier === "h" ? dirname(path) : basename(path), text))
  );
}
