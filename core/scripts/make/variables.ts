/** Make's variables, and the expansion of text that refers to them. */
import { resolve } from "../../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { isKnown, type TaskRun } from "../lib/task_run.ts";
import { applyFunction, wordsIn } from "./functions.ts";

/** Each text that a name may have, not yet expanded. A condition that cannot be told leaves several. */
type Values = readonly string[];
/** The variables of one target, call or loop. */
export type Locals = ReadonlyMap<string, Values>;

export interface Assignment {
  readonly name: string;
  readonly operator: string;
  readonly value: string;
  readonly isCertain: boolean;
  readonly overrides?: boolean;
}

const MAX_APPENDED = 8;
const NONE: Locals = new Map();
export const escaped = (text: string): string => text.split("$").join("$$");

/** The first of these characters that is outside all brackets, or -1. */
export function indexOutside(text: string, chars: string, from: number = 0): number {
  for (let [at, depth] = [from, 0]; at < text.length; at++) {
    if (depth === 0 && chars.includes(text[at])) return at;
    if ("({".includes(text[at])) depth++;
    else if (depth > 0 && ")}".includes(text[at])) depth--;
  }
  return -1;
}

export function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  for (let start = 0; start <= text.length;) {
    const comma = indexOutside(text, ",", start);
    parts.push(text.slice(start, comma < 0 ? undefined : comma));
    start = comma < 0 ? Infinity : comma + 1;
  }
  return parts;
}

/** Make counts only the kind of bracket that a reference opens with. */
function closingOf(text: string, open: number): number {
  const close = text[open] === "(" ? ")" : "}";
  for (let [at, depth] = [open, 0]; at < text.length; at++) {
    if (text[at] === text[open]) depth++;
    else if (text[at] === close && --depth === 0) return at;
  }
  return text.length;
}

export class Variables {
  readonly #values = new Map<string, Values>();
  readonly #simple = new Set<string>();
  readonly #active = new Set<Values>();
  /** Set on the command line, so that the makefile cannot change them. */
  readonly fixed: Set<string> = new Set();
  /** What `$(eval)` was given, for the makefile's reader to take. */
  readonly evaluated: string[] = [];
  #depth = 0;

  constructor(private readonly run: TaskRun, readonly dir: string) {}

  get names(): string[] {
    return [...this.#values.keys()];
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  set(name: string, text: string): void {
    this.#values.set(name, [escaped(text)]);
  }

  /** Into the locals, if it is for one target. */
  assign({ name, operator, value, isCertain, overrides }: Assignment, locals?: Map<string, Values>): void {
    if (this.fixed.has(name) && !overrides) return;
    const before = locals?.get(name) ?? this.#values.get(name);
    const isImmediate = operator.startsWith(":") || (operator === "+=" && this.#simple.has(name));
    if (operator.startsWith(":")) this.#simple.add(name);
    let values = isImmediate ? this.expansions(value, locals).map(escaped) : [value];
    if (operator === "!=") values = this.expansions(`$(shell ${value})`, locals);
    if (operator === "?=") {
      values = [...before ?? [this.run.invocation.env.get(name) ? this.#inherited(name) : value]];
    }
    if (operator === "+=") {
      const starts = before ?? [this.#inherited(name, "")];
      values = starts.flatMap((start) => values.map((end) => start ? `${start} ${end}` : end));
    }
    if (!isCertain) values = [...before ?? [""], ...values];
    this.run.files.spend(values.length * ITEM_COST);
    // The last has all that was appended, so no text is lost.
    if (operator === "+=" && values.length > MAX_APPENDED) {
      values = [values[0], ...values.slice(1 - MAX_APPENDED)];
    }
    (locals ?? this.#values).set(name, values);
  }

  #inherited(name: string, fallback?: string): string {
    return escaped(this.run.inherited(name, fallback));
  }

  expansions(text: string, locals: Locals = NONE): string[] {
    return this.run.each(() => this.#expand(text, locals));
  }

  /** The words of all its expansions. */
  words(text: string, locals?: Locals): string[] {
    return [...new Set(this.expansions(text, locals).flatMap(wordsIn))];
  }

  valueOf(name: string, locals: Locals = NONE): string {
    return this.run.valueOf(() => this.#variable(name, locals));
  }

  #expand(text: string, locals: Locals): string {
    checkLimit("depth", ++this.#depth);
    let [result, at] = ["", 0];
    for (let dollar = text.indexOf("$"); dollar >= 0; dollar = text.indexOf("$", at)) {
      const next = text[dollar + 1] ?? "$";
      const end = "({".includes(next) ? closingOf(text, dollar + 1) : dollar + 1;
      const inner = end > dollar + 1 ? text.slice(dollar + 2, end) : next;
      result += text.slice(at, dollar) + (next === "$" ? "$" : this.#reference(inner, locals));
      this.run.files.spend(ITEM_COST);
      at = end + 1;
    }
    this.#depth--;
    this.run.files.spend(ITEM_COST + text.length + result.length);
    return result + text.slice(at);
  }

  #variable(name: string, locals: Locals): string {
    if (!isKnown(name)) return this.#anyVariable(name);
    const values = locals.get(name) ?? this.#values.get(name);
    if (values === undefined) return this.run.inherited(name, /^\d$/.test(name) ? "" : undefined);
    if (this.#active.has(values)) return this.run.madeFrom(values);
    this.#active.add(values);
    const text = this.#expand(this.run.choose(values, values), locals);
    this.#active.delete(values);
    return text;
  }

  /** `$(DEPLOY_$(TARGET))` may be any variable whose name starts so. */
  #anyVariable(name: string): string {
    const [start] = name.split("\uE000", 1);
    this.run.files.spend(this.#values.size * ITEM_COST);
    const names = this.names.filter((one) => one.startsWith(start));
    return this.run.madeFrom(names.flatMap((one) => this.#values.get(one)!));
  }

  #reference(inner: string, locals: Locals): string {
    const [head, name] = /^([a-z-]+)\s+/.exec(inner) ?? [];
    if (head) return this.#call(name, splitAtCommas(inner.slice(head.length)), locals);
    const text = this.#expand(inner, locals);
    const [, variable, from, to] = /^([^:]*):([^=]*)=(.*)$/s.exec(text) ?? [];
    if (variable === undefined) return this.#variable(text, locals);
    const stem = from.includes("%") ? "" : "%";
    return applyFunction("patsubst", [stem + from, stem + to, this.#variable(variable, locals)])!;
  }

  #call(name: string, raw: string[], locals: Locals): string {
    const { run } = this;
    const expand = (text: string = ""): string => this.#expand(text, locals);
    const binding = (pairs: [string, string][]): Locals =>
      new Map([...locals, ...pairs.map(([key, text]): [string, Values] => [key, [escaped(text)]])]);
    if (name === "if") {
      const condition = expand(raw[0]).trim();
      const holds = isKnown(condition) ? condition !== "" : run.choose(condition, [true, false]);
      return expand(holds ? raw[1] : raw.slice(2).join(","));
    }
    if (name === "foreach") {
      const [variable, body] = [expand(raw[0]).trim(), raw.slice(2).join(",")];
      return wordsIn(expand(raw[1])).map((item) => this.#expand(body, binding([[variable, item]]))).join(" ");
    }
    const args = raw.map((text) => expand(text));
    const text = args.join(",");
    if (name === "shell") return run.outputOf(text, this.dir, "make's $(shell)");
    if (name === "call") return this.#variable(args[0].trim(), binding(args.map((arg, n) => [`${n}`, arg])));
    if (name === "eval") this.evaluated.push(text);
    if (["eval", "info", "warning", "error"].includes(name)) return "";
    if (name === "or") {
      return args.find((arg) => arg.trim() && (isKnown(arg) || run.choose(arg, [true, false]))) ?? "";
    }
    if (/^(abs|real)path$/.test(name) && isKnown(text)) {
      return wordsIn(text).map((path) => resolve(this.dir, path)).join(" ");
    }
    // These keep a word that is not known in their result, so it stays unknown.
    const isSound = isKnown(text) || /^(strip|addprefix|addsuffix|sort)$/.test(name);
    return (isSound ? applyFunction(name, args) : undefined) ?? run.madeFrom(args);
  }
}
