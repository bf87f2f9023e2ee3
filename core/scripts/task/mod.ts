/** The tasks that a run of Task could reach. None is taken to be up to date. */
import { load as loadYaml } from "../../deps/js_yaml.ts";
import { isObject, type JsonObject } from "../../lib/json.ts";
import { basename, dirname, resolve } from "../../lib/paths.ts";
import { shellWord } from "../../lib/quote.ts";
import { checkLimit, ITEM_COST } from "../../shell/limits.ts";
import { optionValue } from "../../shell/options.ts";
import { pathFrom } from "../../shell/word.ts";
import { mayMatch } from "../lib/files.ts";
import { taskLabel } from "../lib/labels.ts";
import { asPattern, isKnown, type TaskRun, type TaskRunner } from "../lib/task_run.ts";
import { filled, type Variables } from "./templates.ts";

const TASKFILES = ["yml", "yaml", "dist.yml", "dist.yaml"].flatMap((
  end,
) => [`Taskfile.${end}`, `taskfile.${end}`]);
const BUILT_IN = /^(CLI_ARGS|ROOT_DIR|TASK_EXE|USER_WORKING_DIR)$/;
const FILE_OPTIONS = ["-t", "--taskfile"];

const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : value == null ? [] : [value];

/** With what YAML's `<<` merges into it. */
function mapOf(value: unknown, depth: number = 0): JsonObject {
  if (!isObject(value)) return {};
  const { "<<": merged, ...own } = value;
  return Object.assign(
    {},
    ...listOf(depth < 4 ? merged : []).slice(0, 8).map((one) => mapOf(one, depth + 1)),
    own,
  );
}

interface Task {
  readonly name: string;
  /** Each name that calls it. */
  readonly names: readonly string[];
  readonly namespace: string;
  readonly dir: string;
  readonly variables: Variables;
  readonly env: JsonObject;
  readonly definition: JsonObject;
}

class Tasks {
  readonly #tasks: Task[] = [];
  readonly #done = new Set<string>();

  constructor(
    private readonly run: TaskRun,
    private readonly given: Variables,
    private readonly isDry: boolean,
  ) {}

  #fill(template: unknown, variables: Variables): string[] {
    if (typeof template === "object" || template === undefined) return [];
    return this.run.each(() => filled(String(template), variables, this.run));
  }

  /** Each is worked out in turn, and may use those before it. */
  #declare(declared: unknown, outer: Variables, dir: string, scope: Variables = outer): Variables {
    const [variables, seen] = [new Map(outer), new Map(scope)];
    this.run.files.spend(outer.size * ITEM_COST);
    for (const [name, value] of Object.entries(mapOf(declared))) {
      const { sh, ref } = mapOf(value);
      const plain = Array.isArray(value) ? value.filter((one) => typeof one !== "object").join(" ") : value;
      const values = sh === undefined
        ? this.#fill(ref === undefined ? plain : `{{${ref}}}`, seen)
        : this.#fill(sh, seen).map((command) => this.run.outputOf(command, dir, `Taskfile variable ${name}`));
      for (const map of [variables, seen]) {
        map.set(name, values.length > 0 ? values : [this.run.madeFrom([name])]);
      }
    }
    return variables;
  }

  /** `prefixes` are the namespaces that its tasks are called by, each with its colon. */
  load(
    path: string,
    dir: string,
    prefixes: string[],
    outer: Variables,
    above: string[],
  ): void {
    checkLimit("depth", above.length);
    const text = above.includes(path) ? undefined : this.run.read(path);
    if (text === undefined) return;
    let file: JsonObject;
    try {
      file = mapOf(loadYaml(text));
    } catch {
      return this.run.files.unreadable(text, path);
    }
    const own = this.#declare(file.env, new Map([...outer, ["TASKFILE_DIR", [dirname(path)]]]), dir);
    // Whether these see the command line's variables depends on Task's version.
    const without = this.#declare(
      file.vars,
      new Map([...own].filter(([name]) => !this.given.has(name) || BUILT_IN.test(name))),
      dir,
    );
    const declared = [...this.#declare(file.vars, own, dir)]
      .map(([name, values]) => [name, [...new Set([...values, ...without.get(name) ?? []])]] as const);
    const variables = new Map([...declared, ...this.given]);
    for (const [name, value] of Object.entries(mapOf(file.tasks))) {
      const definition = isObject(value) ? mapOf(value) : { cmds: value };
      const spellings = [name, ...listOf(definition.aliases)];
      this.run.files.spend(prefixes.length * spellings.length * ITEM_COST);
      const names = prefixes.flatMap((prefix) => [
        ...spellings.map((one) => `${prefix}${one}`),
        ...name === "default" ? [prefix.slice(0, -1)] : [],
      ]);
      this.#tasks.push({
        name: names[0],
        names,
        namespace: prefixes[0],
        dir,
        variables,
        env: mapOf(file.env),
        definition,
      });
    }
    for (const [name, value] of Object.entries(mapOf(file.includes))) {
      const include = isObject(value) ? mapOf(value) : { taskfile: value };
      const spellings = include.flatten ? [""] : [name, ...listOf(include.aliases)].map((one) => `${one}:`);
      const [folder] = this.#fill(include.dir, variables);
      for (const one of this.#fill(include.taskfile, variables)) {
        const place = resolve(dirname(path), asPattern(one));
        const names = (this.run.files.list(dirname(place))).map(({ name }) => name);
        for (const match of names.filter((entry) => mayMatch(entry, basename(place)))) {
          const entry = `${dirname(place)}/${match}`;
          this.load(
            this.run.fileIn(entry, TASKFILES) ?? entry,
            folder === undefined ? dir : resolve(dirname(path), folder),
            prefixes.flatMap((prefix) => spellings.map((spelling) => prefix + spelling)),
            this.#declare(include.vars, variables, dir),
            [...above, path],
          );
        }
      }
    }
  }

  call(name: string, passed: Variables, depth: number): void {
    const key = JSON.stringify([name, [...passed]]);
    if (this.#done.has(key)) return;
    this.#done.add(key);
    checkLimit("depth", depth);
    this.run.files.spend(key.length + this.#tasks.length * 4);
    const exact = this.#tasks.filter(({ names }) => names.includes(name));
    const isLike = (one: string): boolean =>
      mayMatch(name, one) || (!isKnown(name) && mayMatch(one, asPattern(name)));
    for (const task of exact.length > 0 ? exact : this.#tasks.filter(({ names }) => names.some(isLike))) {
      const [start, end, more] = task.name.split("*");
      const match = end === undefined || more !== undefined
        ? []
        : [name.slice(start.length, name.length - end.length)];
      const variables = new Map([...task.variables, ...passed, ["TASK", [task.name]]]);
      this.#task(task, match.length > 0 ? variables.set("MATCH.0", match) : variables, depth);
    }
  }

  #task(task: Task, outer: Variables, depth: number): void {
    const { run } = this;
    const { definition } = task;
    const variables = this.#declare(definition.vars, outer, task.dir);
    const folder = run.valueOf(() =>
      filled(typeof definition.dir === "string" ? definition.dir : ".", variables, run)
    );
    const cwd = resolve(task.dir, folder);
    const exported = this.#declare({ ...task.env, ...mapOf(definition.env) }, new Map(), cwd, variables);
    const env = run.environment(
      [...exported].map(([name, all]) => [name, run.valueOf(() => run.choose(all, all))]),
    );
    const add = (command: unknown, scope: Variables): void =>
      this.#fill(command, scope).forEach((script) =>
        run.add(script, { cwd, env, via: taskLabel("task", task.name) })
      );
    const step = (entry: unknown, bare: "cmd" | "task"): void => {
      const own = isObject(entry) ? mapOf(entry) : { [bare]: entry };
      const fields = isObject(own.defer) ? mapOf(own.defer) : own;
      for (const scope of this.#rounds(own.for, variables)) {
        add(own.if, scope);
        if (!this.isDry) add(fields.cmd ?? fields.defer, scope);
        for (const name of this.#fill(fields.task, scope)) {
          const full = name.startsWith(":") ? name.slice(1) : task.namespace + name;
          this.call(full, this.#declare(fields.vars, new Map(), cwd, scope), depth + 1);
        }
      }
    };
    for (const entry of listOf(definition.deps)) step(entry, "task");
    // These run in a dry run too.
    for (const check of [definition.if, ...listOf(definition.preconditions), ...listOf(definition.status)]) {
      add(mapOf(check).sh ?? check, variables);
    }
    const steps = listOf(definition.cmds ?? definition.cmd);
    const isDeferred = (entry: unknown): boolean => "defer" in mapOf(entry);
    for (const entry of [...steps.filter((one) => !isDeferred(one)), ...steps.filter(isDeferred)]) {
      step(entry, "cmd");
    }
  }

  /** The variables of each round of a `for`. */
  #rounds(loop: unknown, variables: Variables): Variables[] {
    this.run.files.spend(ITEM_COST);
    if (loop === undefined) return [variables];
    const { var: source, as: name = "ITEM", split } = mapOf(loop);
    const listed = Array.isArray(loop)
      ? loop.flatMap((item) => this.#fill(item, variables))
      : variables.get(String(source))?.flatMap((text) =>
        text.split(typeof split === "string" ? split : /\s+/)
      );
    return (listed ?? [this.run.madeFrom([])]).map((item) => {
      this.run.files.spend(variables.size * ITEM_COST);
      return new Map(variables).set(String(name), [item]);
    });
  }
}

export const runner: TaskRunner = {
  valued: "-d --dir -t --taskfile -o --output -C --concurrency -I --interval --sort --timeout --completion " +
    "--output-group-begin --output-group-end",
  anywhere: true,
  listing: "-l --list -a --list-all --summary -i --init --completion --experiments -h --help --version".split(
    " ",
  ),

  folder(args, cwd) {
    const [dir, file] = [optionValue(args, "-d", "--dir"), optionValue(args, ...FILE_OPTIONS)];
    return pathFrom(cwd, file ? { ...file, text: file.text.replace(/[^/]*\.ya?ml$/, "") } : dir ?? cwd);
  },

  read(args, folder, run) {
    const { words, cwd } = run.invocation;
    const [dir, file] = [optionValue(args, "-d", "--dir"), optionValue(args, ...FILE_OPTIONS)];
    const isNamed = file?.known && /\.ya?ml$/.test(file.text);
    const path = isNamed ? `${folder}/${basename(file!.text)}` : run.fileAbove(folder, TASKFILES);
    if (path === undefined) return;
    const passed = words.slice((words.findIndex(({ text }) => text === "--") >>> 0) + 1);
    const own = args.operands.filter((word) => !passed.includes(word));
    const root = file && dir ? resolve(pathFrom(cwd, dir).text) : dirname(path);
    const given = new Map([
      ["CLI_ARGS", [passed.map((word) => word.known ? shellWord(word.text) : run.textOf(word)).join(" ")]],
      ["ROOT_DIR", [root]],
      ["TASK_EXE", ["task"]],
      ["USER_WORKING_DIR", [run.textOf(cwd)]],
    ]);
    const names: string[] = [];
    for (const word of own) {
      const [, name, text] = /^(\w+)=(.*)$/s.exec(word.text) ?? [];
      if (name) given.set(name, [run.textOf({ ...word, text })]);
      else names.push(run.textOf(word));
    }
    const isDry = args.options.some(([name, value]) =>
      /^(-n|--dry|--status)$/.test(name) && value?.text !== "false"
    );
    const tasks = new Tasks(run, given, isDry);
    tasks.load(path, root, [""], given, []);
    for (const name of names.length > 0 ? names : ["default"]) tasks.call(name, new Map(), 0);
  },
};
