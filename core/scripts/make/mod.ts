/** The recipes that a run of make could reach. Every target is taken to be out of date. */
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { type Arguments, hasOption, optionValues } from "../../shell/options.ts";
import type { Environment } from "../../shell/state.ts";
import { pathFrom } from "../../shell/word.ts";
import { mayMatch } from "../lib/files.ts";
import { taskLabel } from "../lib/labels.ts";
import { asPattern, isKnown, type TaskRun, type TaskRunner } from "../lib/task_run.ts";
import { stemOf, withStem } from "./functions.ts";
import { Makefile, type Rule, targetName } from "./makefile.ts";
import { escaped, type Locals, Variables } from "./variables.ts";

const DRY = ["-n", "--just-print", "--dry-run", "--recon", "-q", "--question", "-t", "--touch"];
const SETTING = /^([^\s:+?=]+)(:{0,2}=|[+?]=)(.*)$/s;

class Build {
  readonly #done = new Set<string>();
  readonly #phony: Set<string>;

  constructor(
    private readonly run: TaskRun,
    private readonly makefile: Makefile,
    private readonly isDry: boolean,
  ) {
    this.#phony = new Set(makefile.rules.get(".PHONY")?.flatMap(({ prerequisites }) => prerequisites));
  }

  /** The targets that a name may be. One that is wholly unknown is most often a list of files. */
  #targetsLike(name: string): string[] {
    const { rules } = this.makefile;
    const [pattern, sources] = [asPattern(name), new Set(this.run.wordOf(name).text.split(/[\s'()]+/))];
    this.run.files.spend(rules.size * ITEM_COST);
    return [...rules.keys()].filter((one) =>
      sources.has(one) || (/[^*]/.test(pattern) && mayMatch(one, pattern))
    );
  }

  /** `chain` holds the pattern rules that led here, since make uses none of them twice. */
  #rulesFor(name: string, chain: readonly Rule[]): Rule[] {
    const { rules, patterns } = this.makefile;
    const own = rules.get(name) ?? [];
    const needsRecipe = !own.some(({ recipe }) => recipe.length > 0) && !this.#phony.has(name);
    this.run.files.spend(patterns.length * ITEM_COST);
    const matching = patterns.filter((rule) => {
      if (!isKnown(rule.target)) {
        return mayMatch(name, asPattern(rule.target)) && (own.length === 0 || !isKnown(name));
      }
      const isUsable = needsRecipe && !chain.includes(rule) && (chain.length === 0 || rule.target !== "%");
      return (isUsable || rule.assignment) && (!isKnown(name) || stemOf(rule.target, name) !== undefined);
    });
    const found = [...matching, ...own];
    return found.length > 0 ? found : rules.get(".DEFAULT") ?? [];
  }

  target(name: string, inherited: Locals, chain: readonly Rule[], depth: number): void {
    if (this.#done.has(name)) return;
    this.#done.add(name);
    checkLimit("depth", depth);
    for (const one of isKnown(name) ? [] : this.#targetsLike(name)) {
      this.target(one, inherited, chain, depth + 1);
    }
    const { variables } = this.makefile;
    const rules = this.#rulesFor(name, chain);
    const locals = new Map(inherited).set("@", [escaped(name)]);
    this.run.files.spend(locals.size * ITEM_COST);
    for (const { assignment } of rules) if (assignment) variables.assign(assignment, locals);
    const all: string[] = [];
    for (const rule of rules) {
      const isPattern = rule.target.includes("%");
      const stem = isPattern ? stemOf(rule.target, name) ?? name : rule.stem ?? "";
      if (rule.recipe.length > 0) locals.set("*", [escaped(stem)]);
      // What still has a reference in it is for a second expansion.
      const names = rule.prerequisites.flatMap((one) =>
        one.includes("$") ? variables.words(one, locals) : [one]
      );
      for (const one of names) {
        all.push(isPattern ? withStem(one, stem) : one);
        this.target(all.at(-1)!, locals, isPattern ? [...chain, rule] : chain, depth + 1);
      }
    }
    locals.set("<", [escaped(all[0] ?? "")]);
    for (const automatic of "^+?") locals.set(automatic, [escaped(all.join(" "))]);
    for (const { recipe } of rules) if (recipe.length > 0) this.#recipe(name, recipe, locals);
  }

  #environment(locals: Locals): Environment {
    const { variables, exported, exportsAll, rules } = this.makefile;
    const isExported = (name: string): boolean =>
      exportsAll || rules.has(".EXPORT_ALL_VARIABLES") || exported.has(name) || variables.fixed.has(name) ||
      name === "PATH" || this.run.invocation.env.get(name) !== undefined;
    const names = variables.names;
    this.run.files.spend(names.length);
    return this.run.environment(
      names.filter(isExported).map((name) => [name, variables.valueOf(name, locals)]),
    );
  }

  #recipe(target: string, recipe: readonly string[], locals: Locals): void {
    const { makefile, makefile: { variables }, run } = this;
    const via = taskLabel("make target", isKnown(target) ? target : asPattern(target));
    const where = { cwd: variables.dir, env: this.#environment(locals), via };
    const isOneShell = makefile.rules.has(".ONESHELL");
    for (const line of isOneShell ? [recipe.join("\n")] : recipe) {
      for (const text of variables.expansions(line, locals)) {
        const commands = text.split(/(?<!\\)\n/);
        // Even a dry run runs a line that has `+` or starts another make.
        const runs = (command: string): boolean =>
          !this.isDry || /^[\s@-]*\+/.test(command) || /\$[({]MAKE[)}]/.test(line);
        const scripts = commands.filter(runs).map((command) => command.replace(/^[\s@+-]+/, ""));
        for (const script of isOneShell ? [scripts.join("\n")] : scripts) if (script) run.add(script, where);
      }
      makefile.takeEvaluated(true, 0);
    }
  }
}

function readMakefiles(args: Arguments, variables: Variables, run: TaskRun): Makefile {
  const texts = (...names: string[]): string[] =>
    optionValues(args, ...names).map((word) => run.textOf(word));
  const makefile = new Makefile(run, variables, texts("-I", "--include-dir"));
  for (const text of texts("-E", "--eval")) makefile.parse(text, true, 0);
  const named = texts("-f", "--file", "--makefile");
  const usual = named.length > 0
    ? undefined
    : run.fileIn(variables.dir, ["GNUmakefile", "makefile", "Makefile"]);
  for (const name of usual ? [usual.slice(variables.dir.length + 1)] : named) {
    if (name === "-" || name === "/dev/stdin") {
      makefile.parse(run.invocation.stdin?.text ?? "", true, 0);
    } else makefile.include(name, true, 0);
  }
  return makefile;
}

export const runner: TaskRunner = {
  valued: "-C --directory -f --file --makefile -I --include-dir -E --eval -o --old-file --assume-old -W " +
    "--what-if --new-file --assume-new -O",
  anywhere: true,
  listing: ["-h", "--help", "-v", "--version"],
  folder: (args, cwd) =>
    optionValues(args, "-C", "--directory").reduce((dir, next) => pathFrom(dir, next), cwd),

  read(args, folder, run) {
    // A make hands its dry run and its settings to the makes that it starts.
    const handed =
      run.inherited("MAKEFLAGS", "").match(/(\\.|\S)+/g)?.map((one) => one.replace(/\\(.)/g, "$1")) ?? [];
    const isDry = hasOption(args, ...DRY) || /^-?[a-z]*n[a-z]*$/.test(handed[0] ?? "");
    const operands = args.operands.map((word) => {
      const [name] = /^\w+=/.exec(word.text) ?? [""];
      return name + run.textOf({ ...word, text: word.text.slice(name.length) });
    });
    const settings = [...handed, ...operands].filter((text) => SETTING.test(text));
    // The number after `-j` is no target.
    const isCount = (text: string): boolean =>
      /^[\d.]+$/.test(asPattern(text)) || /\$\(.*(nproc|ncpu)/.test(run.wordOf(text).text);
    const hasCount = hasOption(args, "-j", "--jobs", "-l");
    const named = operands.filter((text) => !SETTING.test(text) && !(hasCount && isCount(text))).map(
      targetName,
    );

    const variables = new Variables(run, folder);
    const flags = [...isDry ? ["n"] : [], "--", ...new Set(settings)].map((one) =>
      one.replace(/[\s\\]/g, "\\$&")
    );
    const given = {
      MAKE: "make",
      CURDIR: folder,
      PWD: folder,
      MAKECMDGOALS: named.join(" "),
      MAKEFLAGS: flags.join(" "),
    };
    for (const [name, text] of Object.entries({ ...given, RM: "rm -f", SHELL: "/bin/sh" })) {
      variables.set(name, text);
    }
    const overriding = hasOption(args, "-e", "--environment-overrides") ? [...run.invocation.env.keys()] : [];
    for (
      const setting of [...overriding.map((name) => `${name}=${escaped(run.inherited(name))}`), ...settings]
    ) {
      const [, name, operator, value] = SETTING.exec(setting)!;
      variables.assign({ name, operator, value, isCertain: true, overrides: true });
      variables.fixed.add(name);
    }
    variables.fixed.add("MAKEFLAGS");
    const makefile = readMakefiles(args, variables, run);

    // Makefiles are brought up to date first, and in earnest.
    const remaking = new Build(run, makefile, false);
    for (const file of makefile.files) {
      if (makefile.rules.has(file)) remaking.target(file, new Map(), [], 0);
    }
    const usual = variables.has(".DEFAULT_GOAL") ? variables.expansions("$(.DEFAULT_GOAL)") : [""];
    const asked = named.length > 0 ? named : usual.flatMap((goal) => goal.trim() || makefile.firstTargets);
    const build = new Build(run, makefile, isDry);
    for (const goal of asked.every(isKnown) ? asked : [...asked, ...makefile.rules.keys()]) {
      build.target(goal, new Map(), [], 0);
    }
  },
};
