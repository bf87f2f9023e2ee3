/** Reads makefiles into rules. Where a condition cannot be told, both of its branches count. */
import { basename, dirname, resolve } from "../../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { mayMatch } from "../lib/files.ts";
import { asPattern, isKnown, type TaskRun } from "../lib/task_run.ts";
import { stemOf, withStem } from "./functions.ts";
import { type Assignment, indexOutside, splitAtCommas, type Variables } from "./variables.ts";

export interface Rule {
  readonly target: string;
  readonly prerequisites: readonly string[];
  readonly recipe: readonly string[];
  /** Of a static pattern rule. */
  readonly stem?: string;
  /** If it only sets a variable for its target. */
  readonly assignment?: Assignment;
}

/** Undefined if it cannot be told. */
type Truth = boolean | undefined;
const and = (a: Truth, b: Truth): Truth => a === false || b === false ? false : a && b;
const not = (a: Truth): Truth => a === undefined ? a : !a;

interface Conditional {
  /** Whether the current branch is read, and whether a later one still may be. */
  readonly applies: Truth;
  readonly remains: Truth;
}

const MODIFIERS = /^((export|override|private)\s+){0,3}/;
const CONDITION = /^(ifn?eq|ifn?def)\b\s*(.*)$/s;
export const targetName = (name: string): string => name.replace(/^\.\/+(?=.)/, "");

function assignmentIn(line: string, isCertain: boolean): Assignment | undefined {
  const [modifiers] = MODIFIERS.exec(line)!;
  const at = indexOutside(line, ":=");
  const [operator] = /^:{0,3}=/.exec(line.slice(at, at + 4)) ?? [];
  if (at < 0 || operator === undefined) return undefined;
  const start = operator === "=" && "+?!".includes(line[at - 1]) ? at - 1 : at;
  return {
    name: line.slice(modifiers.length, start).trim(),
    operator: line.slice(start, at + operator.length),
    value: line.slice(at + operator.length).trimStart(),
    isCertain,
    overrides: modifiers.includes("override"),
  };
}

export class Makefile {
  /** By target; those whose targets are patterns or not known are apart. */
  readonly rules: Map<string, Rule[]> = new Map();
  readonly patterns: Rule[] = [];
  /** Each target that may be the first. */
  readonly firstTargets: string[] = [];
  readonly files: string[] = [];
  readonly exported: Set<string> = new Set();
  exportsAll = false;
  #hasFirst = false;
  #recipePrefix = "\t";

  constructor(
    private readonly run: TaskRun,
    readonly variables: Variables,
    private readonly includeDirs: readonly string[],
  ) {}

  include(name: string, applies: Truth, depth: number): void {
    const { run, variables } = this;
    for (const dir of [".", ...this.includeDirs]) {
      const path = resolve(variables.dir, dir, asPattern(name).replace(/^\*\//, ""));
      const entries = path.includes("*") ? run.files.list(dirname(path)) : [{ name: basename(path) }];
      for (const entry of entries.filter((entry) => mayMatch(entry.name, basename(path)))) {
        const text = run.read(`${dirname(path)}/${entry.name}`);
        if (text === undefined || (!isKnown(name) && this.files.includes(entry.name))) continue;
        this.files.push(path.includes("*") ? entry.name : name);
        variables.set("MAKEFILE_LIST", this.files.join(" "));
        this.parse(text, isKnown(name) ? applies : undefined, depth + 1);
      }
    }
  }

  parse(text: string, outer: Truth, depth: number): void {
    checkLimit("depth", depth);
    const lines = text.split(/(?<!\\)\n/);
    const conditionals: Conditional[] = [{ applies: outer, remains: false }];
    // A rule in each branch of a conditional may share the recipe that follows it.
    let recipes: string[][] = [];
    for (let at = 0; at < lines.length; at++) {
      this.run.files.spend(ITEM_COST * (1 + recipes.length));
      const { applies } = conditionals.at(-1)!;
      if (recipes.length > 0 && lines[at].startsWith(this.#recipePrefix)) {
        if (applies !== false) recipes.forEach((recipe) => recipe.push(lines[at].slice(1)));
        continue;
      }
      const whole = lines[at].split("\\\n").map((part) => part.trim()).join(" ");
      const line = whole.split(/(?<!\\)#/, 1)[0].replaceAll("\\#", "#").trim();
      if (line === "" || this.#conditional(line, conditionals)) continue;
      const [, header] = /^define\s+(.+)/.exec(line.replace(MODIFIERS, "")) ?? [];
      if (header) {
        const start = at + 1;
        for (let open = 1; open > 0 && ++at < lines.length;) {
          open += Number(/^ *define\s/.test(lines[at])) - Number(/^\s*endef\b/.test(lines[at]));
        }
        const assignment = assignmentIn(header.endsWith("=") ? header : `${header}=`, applies === true);
        if (assignment && applies !== false) {
          this.#assign({ ...assignment, value: lines.slice(start, at).join("\n") }, line);
        }
      } else if (applies !== false) {
        const recipe = this.#statement(line, whole, applies, depth);
        const shared = applies === outer ? [] : recipes.filter(({ length }) => length === 0);
        recipes = recipe ? [...shared, recipe] : [];
        this.takeEvaluated(applies, depth);
      }
    }
  }

  takeEvaluated(applies: Truth, depth: number): void {
    const texts = this.variables.evaluated.splice(0);
    // Several may be the alternatives of one.
    for (const text of texts) this.parse(text, texts.length > 1 ? undefined : applies, depth + 1);
  }

  /** Whether the line is part of a conditional. */
  #conditional(line: string, open: Conditional[]): boolean {
    const isEnd = /^(else|endif)(\s|$)/.test(line);
    if (!isEnd && !CONDITION.test(line)) return false;
    if (isEnd && open.length === 1) return true;
    const reached = isEnd ? open.pop()!.remains : open.at(-1)!.applies;
    if (line.startsWith("endif")) return true;
    const [, kind, test] = CONDITION.exec(line.replace(/^else\s*/, "")) ?? [];
    const holds = kind === undefined || reached === false ? true : this.#holds(kind, test);
    open.push({ applies: and(reached, holds), remains: and(reached, not(holds)) });
    return true;
  }

  #holds(kind: string, test: string): Truth {
    const quotedSides = /^(["'])(.*?)\1\s*(["'])(.*)\3$/s.exec(test);
    const sides = quotedSides ? [quotedSides[2], quotedSides[4]] : splitAtCommas(test.slice(1, -1));
    const isDefinedTest = kind.endsWith("def");
    const [left, right = []] = (isDefinedTest ? [`$(${test})`, ""] : sides)
      .map((side) => this.variables.expansions(side.trim()));
    if (left.length !== 1 || right.length !== 1 || !isKnown(left[0] + right[0])) return undefined;
    const wantsSame = kind === "ifeq" || kind === "ifndef";
    return (left[0].trim() === right[0].trim()) === wantsSame;
  }

  #assign(assignment: Assignment, line: string): void {
    for (const name of this.variables.words(assignment.name)) {
      this.variables.assign({ ...assignment, name });
      if (MODIFIERS.exec(line)![0].includes("export")) this.exported.add(name);
      if (name === ".RECIPEPREFIX") this.#recipePrefix = assignment.value[0] ?? "\t";
    }
  }

  /** If it is a rule, the recipe that the next lines go to. */
  #statement(
    line: string,
    whole: string,
    applies: Truth,
    depth: number,
  ): string[] | undefined {
    const { variables } = this;
    const assignment = assignmentIn(line, applies === true);
    const colon = indexOutside(line, ":");
    const [, directive, rest] = /^([-s]?include|export|unexport|undefine|vpath)(?:\s+(.*))?$/s.exec(line) ??
      [];
    if (assignment) this.#assign(assignment, line);
    else if (directive?.endsWith("include")) {
      for (const name of variables.words(rest ?? "")) this.include(name, applies, depth);
    } else if (directive === "export") {
      this.exportsAll ||= rest === undefined;
      for (const name of variables.words(rest ?? "")) this.exported.add(name);
    } else if (colon >= 0) return this.#rule(line, whole, colon, applies);
    else if (directive === undefined) {
      const made = variables.expansions(line).filter((text) => text.trim() !== "" && text !== line);
      variables.evaluated.push(...made.filter(isKnown));
      for (const text of made.filter((text) => !isKnown(text))) {
        this.run.files.unreadable(this.run.wordOf(text).text, "the makefile");
      }
    }
  }

  #rule(line: string, whole: string, colon: number, applies: Truth): string[] | undefined {
    const { variables } = this;
    const targets = variables.words(line.slice(0, colon).replace(/&$/, "")).map(targetName);
    const semicolon = indexOutside(line, ";", colon);
    const after = line.slice(colon, semicolon < 0 ? undefined : semicolon).replace(/^::?\s*/, "");
    const assignment = after.includes("=")
      ? assignmentIn(line.slice(colon + 1).trim(), applies === true)
      : undefined;
    const recipe = semicolon < 0 || assignment ? [] : [whole.slice(whole.indexOf(";", colon) + 1)];
    const second = assignment ? -1 : indexOutside(after, ":");
    const [pattern] = second < 0 ? [] : variables.words(after.slice(0, second));
    const listed = assignment
      ? []
      : variables.words(after.slice(second + 1).replace("|", " ")).map(targetName);
    this.run.files.spend(targets.length * (listed.length + 1) * ITEM_COST);
    for (const target of targets) {
      const stem = pattern === undefined ? undefined : stemOf(pattern, target);
      const prerequisites = stem === undefined ? listed : listed.map((one) => withStem(one, stem));
      const rule = { target, prerequisites, recipe, stem, assignment };
      if (target.includes("%") || !isKnown(target)) this.patterns.push(rule);
      else if (this.rules.has(target)) this.rules.get(target)!.push(rule);
      else this.rules.set(target, [rule]);
    }
    if (assignment) return undefined;
    const first = targets.find((target) => !/%|^\.[^/]*$/.test(target));
    if (first !== undefined && !this.#hasFirst) {
      this.firstTargets.push(first);
      this.#hasFirst = applies === true && isKnown(first);
    }
    return recipe;
  }
}
