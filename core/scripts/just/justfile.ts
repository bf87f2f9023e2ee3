/** Reads a justfile, with its imports, into recipes. */
import { dirname, resolve } from "../../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import type { TaskRun } from "../lib/task_run.ts";
import { type Expression, Parser, TOKEN, unquoted } from "./expressions.ts";

interface Parameter {
  readonly name: string;
  readonly isVariadic: boolean;
  readonly isExported: boolean;
  readonly fallback?: Expression;
}

export interface Dependency {
  readonly name: string;
  readonly args: readonly Expression[];
}

export interface Recipe {
  readonly name: string;
  /** The tokens of its attributes. */
  readonly attributes: readonly string[];
  readonly parameters: readonly Parameter[];
  readonly before: readonly Dependency[];
  readonly after: readonly Dependency[];
  readonly body: string[];
}

export const JUSTFILES = ["justfile", ".justfile"];

function dependencies(parser: Parser): Dependency[] {
  const found: Dependency[] = [];
  while (parser.next !== undefined && !parser.accept("&&")) {
    const hasArguments = parser.accept("(");
    let name = parser.take();
    while (parser.accept("::")) name += `::${parser.take()}`;
    found.push({ name, args: hasArguments ? parser.list() : [] });
  }
  return found;
}

function recipeIn(tokens: readonly string[], attributes: readonly string[]): Recipe | undefined {
  const parser = new Parser(tokens);
  parser.accept("@");
  const name = parser.take();
  const parameters: Parameter[] = [];
  while (!parser.accept(":")) {
    if (parser.next === undefined) return undefined;
    const [isVariadic, isExported] = [Boolean(parser.accept("+", "*")), Boolean(parser.accept("$"))];
    parameters.push({
      isVariadic,
      isExported,
      name: parser.take(),
      fallback: parser.accept("=") ? parser.value() : undefined,
    });
  }
  return {
    name,
    attributes,
    parameters,
    before: dependencies(parser),
    after: dependencies(parser),
    body: [],
  };
}

/** The tokens of the item that starts there, and where the next line starts. */
function itemAt(text: string, start: number): [string[], number] {
  const [scanner, tokens] = [new RegExp(TOKEN), [] as string[]];
  scanner.lastIndex = start;
  for (let open = 0, match; (match = scanner.exec(text));) {
    const [token] = match;
    if (token === "\n" && open <= 0) return [tokens, scanner.lastIndex];
    open += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (!/^[#\n\\]/.test(token)) tokens.push(token);
  }
  return [tokens, text.length];
}

export class Justfile {
  /** A name has several recipes if each is for another system. */
  readonly recipes: Map<string, Recipe[]> = new Map();
  readonly aliases: Map<string, string> = new Map();
  readonly variables: Map<string, Expression> = new Map();
  readonly exported: Set<string> = new Set();
  readonly settings: Map<string, string> = new Map();
  /** The places where each module's file may be. */
  readonly modules: Map<string, string[]> = new Map();
  /** The recipes that may run when none is named. */
  readonly defaults: string[] = [];
  readonly #read = new Set<string>();

  constructor(readonly path: string, private readonly run: TaskRun) {}

  isSet(setting: string): boolean {
    return (this.settings.get(setting) ?? "false") !== "false";
  }

  load(path: string = this.path, depth: number = 0): this {
    checkLimit("depth", depth);
    const text = this.#read.has(path) ? "" : this.run.read(path) ?? "";
    this.#read.add(path);
    const imports: string[] = [];
    let [recipe, attributes]: [Recipe | undefined, string[]] = [undefined, []];
    for (let at = 0; at < text.length;) {
      this.run.files.spend(ITEM_COST);
      if (recipe && /\s/.test(text[at])) {
        const end = text.indexOf("\n", at) + 1 || text.length + 1;
        recipe.body.push(text.slice(at, end - 1));
        at = end;
        continue;
      }
      let tokens: string[];
      [tokens, at] = itemAt(text, at);
      if (tokens.length === 0) continue;
      if (tokens[0] === "[") {
        for (const token of tokens) attributes.push(token);
        continue;
      }
      const isDeclaration = this.#declaration(tokens, dirname(path), imports);
      recipe = isDeclaration ? undefined : recipeIn(tokens, attributes);
      if (recipe) this.#add(recipe);
      else if (!isDeclaration) this.run.files.unreadable(text, path);
      attributes = [];
    }
    for (const one of imports) this.load(one, depth + 1);
    return this;
  }

  #add(recipe: Recipe): void {
    if (recipe.attributes.includes("default") || this.recipes.size === 0) {
      this.defaults.splice(0, 1, recipe.name);
    }
    if (this.recipes.has(recipe.name)) this.recipes.get(recipe.name)!.push(recipe);
    else this.recipes.set(recipe.name, [recipe]);
  }

  /** Whether the item is anything but a recipe. */
  #declaration(tokens: string[], dir: string, imports: string[]): boolean {
    const [keyword, name] = tokens;
    const assigns = tokens.indexOf(":=");
    const value = tokens.slice(assigns + 1);
    const quoted = tokens.find((token) => /^['"]/.test(token));
    const path = quoted && resolve(dir, unquoted(quoted));
    if (assigns < 0 && tokens.includes(":")) return false;
    if (keyword === "set" && assigns !== 1) this.settings.set(name, assigns < 0 ? "true" : value.join(""));
    else if (keyword === "alias" && assigns === 2) this.aliases.set(name, value.join(""));
    else if (assigns > 0) {
      this.variables.set(tokens[assigns - 1], new Parser(value).expression());
      if (keyword === "export") this.exported.add(name);
    } else if (keyword === "import" && path) imports.push(path);
    else if (keyword === "mod") {
      const module = name === "?" ? tokens[2] : name;
      this.modules.set(module, path ? [path] : [`${dir}/${module}.just`, `${dir}/${module}`]);
    } else return keyword === "unexport";
    return true;
  }
}
