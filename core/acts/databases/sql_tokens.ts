/** Splits SQL into statements of tokens, without comments. */
import { countWork } from "../../lib/deadline.ts";

/** MySQL and its kin have `#` comments, and backslashes that escape a quote. */
export type Dialect = "standard" | "mysql";

export interface Token {
  readonly text: string;
  /** A bare word in capitals, or a sign. Empty for a string or a quoted name, which is never a keyword. */
  readonly key: string;
  readonly isString: boolean;
  /** How many brackets are open round it. */
  readonly depth: number;
  readonly followsSpace: boolean;
}

const ESCAPED = /'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'?/.source;
const DOLLARS = /(?<tag>\$(?:[a-z_]\w*)?\$).*?(?:\k<tag>|$)/.source;
/** A client's own commands, such as `\c shop` and `.mode csv`, end a statement as a semicolon does. */
const END = /;|\\g\w*|\\[a-z!][^\n;\\]*|(?<=^|\n)(?:\.[a-z][^\n]*|go(?=[ \t\r]*(?:\n|$)))/.source;
const WORD = /[\p{L}\d_@#$][\p{L}\d_$]*|[<>!]=|<>|./u.source;

const grammar = (skipped: RegExp, string: string, end: string = END): RegExp =>
  new RegExp(
    `(?<skipped>\\s+|${skipped.source})|(?<string>${string})|(?<name>"[^"]*"|\`[^\`]*\`)|(?<end>${end})|${WORD}`,
    "gisu",
  );

const GRAMMARS: Readonly<Record<Dialect, RegExp>> = {
  standard: grammar(/--[^\n]*|\/\*.*?(?:\*\/|$)/, `e${ESCAPED}|'[^']*(?:''[^']*)*'?|${DOLLARS}`),
  // What `/*! … */` holds is run, and `$$` is the usual second delimiter.
  mysql: grammar(
    /(?:--(?=\s)|#)[^\n]*|\/\*!\d*|\/\*.*?(?:\*\/|$)|\*\//,
    `${ESCAPED}|${ESCAPED.replaceAll("'", '"')}`,
    `${END}|\\$\\$|//`,
  ),
};

export function statementsIn(sql: string, dialect: Dialect): Token[][] {
  countWork(sql.length);
  const statements: Token[][] = [[]];
  let [depth, followsSpace] = [0, false];
  for (const { 0: text, groups } of sql.matchAll(GRAMMARS[dialect])) {
    const { skipped, string, name, end } = groups!;
    if (end) {
      statements.push([]);
      depth = 0;
    } else if (!skipped) {
      if (text === ")") depth--;
      const key = string || name ? "" : text.toUpperCase();
      statements.at(-1)!.push({ text, key, isString: !!string, depth, followsSpace });
      if (text === "(") depth++;
    }
    followsSpace = !!skipped;
  }
  return statements.filter(({ length }) => length > 0);
}

export const spelled = (tokens: readonly Token[]): string =>
  tokens.map(({ text, followsSpace }) => followsSpace ? ` ${text}` : text).join("").trim();

export const unquoted = ({ text }: Token): string =>
  text.replace(/^(e?'|["`]|\$\w*\$)|(['"`]|\$\w*\$)$/gi, "");

/** The parts between the tokens with this key that are outside brackets. */
export function splitAt(tokens: readonly Token[], key: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === key && token.depth === tokens[0].depth) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}
