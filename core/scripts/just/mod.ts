/** The recipes that a run of just could reach. */
import { basename, dirname, resolve } from "../../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { hasOption, optionValue } from "../../shell/options.ts";
import { literal, pathFrom } from "../../shell/word.ts";
import { taskLabel } from "../lib/labels.ts";
import { isKnown, type TaskRun, type TaskRunner } from "../lib/task_run.ts";
import { interpolated, type Scope, unquoted } from "./expressions.ts";
import { type Dependency, Justfile, JUSTFILES, type Recipe } from "./justfile.ts";

const SHELL_SHEBANG = /^#!.*\b(sh|bash|dash|zsh|ksh)\b/;
const FILE_OPTIONS = ["-f", "--justfile"];

/** One justfile or module, as it runs. */
class Module {
  readonly #values = new Map<string, readonly string[]>();
  readonly #modules = new Map<string, Module | undefined>();
  readonly #done = new Set<string>();
  readonly #dir: string;
  #depth = 0;

  constructor(
    readonly file: Justfile,
    private readonly run: TaskRun,
    dir: string = dirname(file.path),
    overrides: readonly (readonly [string, string])[] = [],
    private readonly rootDir: string = dirname(file.path),
  ) {
    this.#dir = resolve(dir, unquoted(file.settings.get("working-directory") ?? "'.'"));
    for (const [name, value] of overrides) this.#values.set(name, [value]);
    // Each backtick in an assignment runs, whether or not a recipe uses it.
    for (const name of file.variables.keys()) this.#variable(name);
  }

  #variable(name: string): string {
    const { run } = this;
    const expression = this.file.variables.get(name);
    if (!this.#values.has(name)) {
      this.#values.set(name, [run.madeFrom([name])]);
      checkLimit("depth", ++this.#depth);
      if (expression) this.#values.set(name, run.each(() => expression(this.#scope(new Map()))));
      this.#depth--;
    }
    const values = this.#values.get(name)!;
    return run.choose(values, values);
  }

  #scope(parameters: ReadonlyMap<string, string>): Scope {
    const { run, file: { path } } = this;
    const invoked = run.textOf(run.invocation.cwd);
    return {
      run,
      variable: (name) => parameters.get(name) ?? this.#variable(name),
      output: (command) => run.outputOf(command, this.#dir, "a backtick of the justfile"),
      constants: {
        just_executable: "just",
        justfile: path,
        justfile_directory: this.rootDir,
        justfile_dir: this.rootDir,
        source_directory: dirname(path),
        source_dir: dirname(path),
        invocation_directory: invoked,
        invocation_dir: invoked,
      },
    };
  }

  #module(name: string): Module | undefined {
    for (const place of this.#modules.has(name) ? [] : this.file.modules.get(name) ?? []) {
      const path = this.run.fileIn(place, ["mod.just", ...JUSTFILES]) ??
        this.run.fileIn(dirname(place), [basename(place)]);
      if (path === undefined) continue;
      const file = new Justfile(path, this.run).load();
      this.#modules.set(name, new Module(file, this.run, undefined, [], this.rootDir));
      break;
    }
    return this.#modules.get(name);
  }

  /** Runs the recipe that the words start with, and gives those that are left; undefined if there is none. */
  call(words: readonly string[], depth: number): readonly string[] | undefined {
    checkLimit("depth", depth);
    const { recipes, aliases, defaults, modules } = this.file;
    this.run.files.spend((words.length + 1) * ITEM_COST);
    const [written = defaults[0] ?? "", ...rest] = words;
    if (!isKnown(written)) {
      for (const name of recipes.keys()) this.call([name, written], depth + 1);
      for (const name of modules.keys()) (this.#module(name))?.call([written], depth + 1);
      return rest;
    }
    const [name, ...below] = (aliases.get(written) ?? written).split("::");
    if (modules.has(name)) return (this.#module(name))?.call([...below, ...rest], depth + 1);
    let left: readonly string[] | undefined;
    for (const recipe of recipes.get(name) ?? []) {
      const count = recipe.parameters.at(-1)?.isVariadic ? rest.length : recipe.parameters.length;
      this.#recipe(recipe, rest.slice(0, count), depth);
      left = rest.slice(count);
    }
    return left;
  }

  #recipe(recipe: Recipe, args: readonly string[], depth: number): void {
    const { run } = this;
    const key = JSON.stringify([recipe.name, recipe.attributes, recipe.body[0], args]);
    if (this.#done.has(key)) return;
    this.#done.add(key);
    const parameters = new Map<string, string>();
    const scope = this.#scope(parameters);
    for (const [index, { name, isVariadic, fallback }] of recipe.parameters.entries()) {
      const given = args.slice(index, isVariadic ? undefined : index + 1);
      parameters.set(
        name,
        given.length > 0 || !fallback ? given.join(" ") : run.valueOf(() => fallback(scope)),
      );
    }
    const depend = (all: readonly Dependency[]): void => {
      for (const { name, args } of all) {
        this.call([name, ...args.map((arg) => run.valueOf(() => arg(scope)))], depth + 1);
      }
    };
    depend(recipe.before);
    this.#body(recipe, args, scope);
    depend(recipe.after);
  }

  #body({ name, attributes, parameters, body }: Recipe, args: readonly string[], scope: Scope): void {
    const { run, file } = this;
    const exportsAll = file.isSet("export");
    const exported = [
      ...exportsAll ? file.variables.keys() : file.exported,
      ...parameters.filter(({ isExported }) => isExported || exportsAll).map(({ name }) => name),
    ];
    const at = attributes.indexOf("working-directory");
    const own = resolve(this.#dir, at < 0 ? "." : unquoted(attributes[at + 2] ?? ""));
    const defaulted = parameters.slice(args.length).filter(({ fallback }) => fallback);
    const where = {
      cwd: attributes.includes("no-cd") ? scope.constants.invocation_dir : own,
      env: run.environment(exported.map((name) => [name, run.valueOf(() => scope.variable(name))])),
      args: [name, ...args, ...defaulted.map(({ name }) => scope.variable(name))].map((arg) =>
        run.wordOf(arg)
      ),
      via: taskLabel("just recipe", name),
    };
    const indent = body.find((line) => line.trim())?.search(/\S/) ?? 0;
    const text = body.map((line) => line.slice(indent)).join("\n").trim();
    const isScript = text.startsWith("#!") || attributes.includes("script");
    if (text.startsWith("#!") && !SHELL_SHEBANG.test(text)) return run.files.unreadable(text, where.via);
    for (const line of isScript ? [text] : text.split(/(?<!\\)\n/)) {
      const fill = interpolated(isScript ? line : line.replace(/^[\s@?-]+/, ""));
      for (const script of run.each(() => fill(scope))) if (script) run.add(script, where);
    }
  }
}

export const runner: TaskRunner = {
  valued:
    "-f --justfile -d --working-directory --set --shell --shell-arg --color --command-color --chooser " +
    "--dotenv-filename -E --dotenv-path --dump-format --list-heading --list-prefix --timestamp-format --tempdir " +
    "--ceiling --alias-style --cygpath",
  anywhere: false,
  listing:
    ("-n --dry-run -l --list -s --show --summary --dump --json --variables --groups --fmt --init -e --edit " +
      "--usage --completions --changelog --man -h --help -V --version").split(" "),

  // `--set NAME VALUE` is the one option with two values.
  argumentsIn: (args) =>
    args.flatMap((word, at) => {
      if (args[at - 2]?.text === "--set") {
        return [{ ...word, text: `--set=${args[at - 1].text}=${word.text}` }];
      }
      return word.text === "--set" || args[at - 1]?.text === "--set" ? [] : [word];
    }),

  folder(args, cwd) {
    const file = optionValue(args, ...FILE_OPTIONS);
    // `just site/deploy` looks for the justfile from that folder.
    const path = file ?? args.operands.find(({ text }) => !text.includes("="));
    return path?.text.includes("/") ? pathFrom(cwd, { ...path, text: path.text.replace(/[^/]*$/, "") }) : cwd;
  },

  read(args, folder, run) {
    if (hasOption(args, "-c", "--command")) {
      return void run.launches.push({ words: args.operands, cwd: literal(folder), via: "just --command" });
    }
    const start = args.operands.findIndex(({ text }) => !/^[\w-]+=/.test(text)) >>> 0;
    const set = args.options.flatMap(([name, value]) => name === "--set" && value ? [value] : []);
    const overrides = [...set, ...args.operands.slice(0, start)].map((word): [string, string] => {
      const [name] = word.text.split("=", 1);
      return [name, run.textOf({ ...word, text: word.text.slice(name.length + 1) })];
    });
    const named = args.operands.slice(start).map((word) => run.textOf(word))
      .flatMap((text, at) => at === 0 ? text.slice(text.lastIndexOf("/") + 1) || [] : text);
    const [file, dir] = [optionValue(args, ...FILE_OPTIONS), optionValue(args, "-d", "--working-directory")];
    let path = file?.known ? `${folder}/${basename(file.text)}` : run.fileAbove(folder, JUSTFILES);
    while (path !== undefined) {
      const justfile = new Justfile(path, run).load();
      const module = new Module(justfile, run, dir && pathFrom(run.invocation.cwd, dir).text, overrides);
      if (hasOption(args, "--evaluate")) return;
      let left = module.call(hasOption(args, "--choose") ? [run.madeFrom([])] : named, 0);
      const fallsBack: boolean = left === undefined && justfile.isSet("fallback");
      while (left?.length) left = module.call(left, 0);
      path = fallsBack ? run.fileAbove(dirname(dirname(path)), JUSTFILES) : undefined;
    }
  },
};
