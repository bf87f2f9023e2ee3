/** just's expressions: strings, variables, backticks, conditions and a few of its functions. */
import { shellWord } from "../../lib/quote.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { isKnown, type TaskRun } from "../lib/task_run.ts";

/** A quotation that is never closed runs to the end, so that nothing is scanned twice. */
export const TOKEN =
  /'''[^]*?(?:'''|$)|"""[^]*?(?:"""|$)|```[^]*?(?:```|$)|'[^']*'?|"(?:\\[^]|[^"\\])*"?|`[^`]*`?|#.*|[a-z_][\w-]*|:=|[=!][=~]|&&|\|\||::|\\\n|\n|\S/gi;

export interface Scope {
  readonly run: TaskRun;
  variable(name: string): string;
  /** What a command in backticks prints. */
  output(command: string): string;
  /** The functions that take no argument. */
  readonly constants: Readonly<Record<string, string>>;
}

const tokensIn = (text: string): string[] =>
  (text.match(TOKEN) ?? []).filter((token) => !/^[#\n\\]/.test(token));

export function unquoted(token: string): string {
  const width = /^('''|"""|```)/.test(token) ? 3 : 1;
  const text = token.slice(width, -width);
  const escapes: Record<string, string> = { n: "\n", t: "\t", "\n": "" };
  return token[0] === '"' ? text.replace(/\\([^])/g, (_, char) => escapes[char] ?? char) : text;
}

/** Gives a value when it is needed, so that a branch that is not taken runs nothing. */
export type Expression = (scope: Scope) => string;

function called(name: string, args: string[], { run, constants, output }: Scope): string {
  if (Object.hasOwn(constants, name)) return constants[name];
  if (args.length === 0) return run.madeFrom([name]);
  if (/^env(_var(_or_default)?)?$/.test(name)) return run.inherited(args[0], args[1]);
  if (name === "shell") return output(args[0]);
  if (name === "quote") return isKnown(args[0]) ? shellWord(args[0]) : `"${args[0]}"`;
  if (name === "require" || name === "which") return args[0];
  return name === "trim" ? args[0].trim() : run.madeFrom(args);
}

export class Parser {
  #at = 0;
  #depth = 0;

  constructor(private readonly tokens: readonly string[]) {}

  get next(): string | undefined {
    return this.tokens[this.#at];
  }

  take(): string {
    return this.tokens[this.#at++] ?? "";
  }

  accept(...tokens: string[]): string | undefined {
    return tokens.includes(this.next!) ? this.take() : undefined;
  }

  /** The expressions up to a closing bracket. */
  list(): Expression[] {
    const items: Expression[] = [];
    while (this.next !== undefined && !this.accept(")")) if (!this.accept(",")) items.push(this.expression());
    return items;
  }

  expression(): Expression {
    checkLimit("depth", ++this.#depth);
    const first = this.accept("if") ? this.#conditional() : this.value();
    const rest: [string, Expression][] = [];
    for (let operator; (operator = this.accept("+", "/", "&&", "||"));) {
      rest.push([operator, this.accept("if") ? this.#conditional() : this.value()]);
    }
    this.#depth--;
    return (scope) =>
      rest.reduce((left, [operator, right]) => {
        if (operator === "+" || operator === "/") {
          const text = left + (operator === "/" ? "/" : "") + right(scope);
          scope.run.files.spend(ITEM_COST + text.length);
          return text;
        }
        const isEmpty = isKnown(left) ? left === "" : scope.run.choose(right, [true, false]);
        return isEmpty === (operator === "||") ? right(scope) : left;
      }, first(scope));
  }

  #block(): Expression {
    const isBraced = this.accept("{");
    const inner = this.expression();
    if (isBraced) this.accept("}");
    return inner;
  }

  #conditional(): Expression {
    const [left, operator, right, then] = [this.expression(), this.take(), this.expression(), this.#block()];
    this.accept("else");
    const otherwise = this.#block();
    return (scope) => {
      const [a, b] = [left(scope), right(scope)];
      const isCertain = isKnown(a + b) && operator.endsWith("=");
      const holds = isCertain ? (a === b) === (operator === "==") : scope.run.choose(then, [true, false]);
      return (holds ? then : otherwise)(scope);
    };
  }

  value(): Expression {
    if (this.next === "/") return () => "";
    const token = this.take();
    if (token === "(") {
      const items = this.list();
      return (scope) => items.map((item) => item(scope)).join(" ");
    }
    if (/^['"]/.test(token)) return () => unquoted(token);
    if (token[0] === "`") return (scope) => scope.output(unquoted(token));
    if (/^[xf]$/.test(token) && /^['"]/.test(this.next ?? "")) {
      const text = unquoted(this.take());
      return ({ run }) => /[$~{]/.test(text) ? run.madeFrom([text]) : text;
    }
    if (!this.accept("(")) return (scope) => scope.variable(token);
    const args = this.list();
    return (scope) => called(token, args.map((arg) => arg(scope)), scope);
  }
}

/** A recipe's text, with each `{{…}}` filled in. */
export function interpolated(text: string): Expression {
  const parts = text.split(/(\{\{\{\{|\{\{[^]*?(?:\}\}(?!\})|$))/).map((part, index): Expression => {
    if (index % 2 === 0) return () => part;
    return part === "{{{{" ? () => "{{" : new Parser(tokensIn(part.slice(2, -2))).expression();
  });
  return (scope) => {
    const filled = parts.reduce((all, part) => all + part(scope), "");
    scope.run.files.spend(parts.length * ITEM_COST + filled.length);
    return filled;
  };
}
