/** The tasks that `deno task` could reach. */
import { parseJsonc } from "../config/jsonc.ts";
import { isObject, type JsonObject } from "../lib/json.ts";
import { basename, dirname, resolve } from "../lib/paths.ts";
import { checkLimit } from "../shell/limits.ts";
import { hasOption, optionValue } from "../shell/options.ts";
import { joinWords, literal, pathFrom, type Word } from "../shell/word.ts";
import { mayMatch } from "./lib/files.ts";
import { INLINE_TASK, taskLabel } from "./lib/labels.ts";
import type { TaskRun, TaskRunner } from "./lib/task_run.ts";

const CONFIGS = ["deno.json", "deno.jsonc"];

interface Config {
  readonly dir: string;
  readonly tasks: JsonObject;
  readonly members: readonly unknown[];
}

function configAt(path: string | undefined, run: TaskRun): Config[] {
  const text = path && run.read(path);
  if (!text) return [];
  try {
    const { tasks, workspace } = parseJsonc(text) as JsonObject;
    const members = isObject(workspace) ? workspace.members : workspace;
    return [{
      dir: dirname(path),
      tasks: isObject(tasks) ? tasks : {},
      members: Array.isArray(members) ? members : [],
    }];
  } catch {
    run.files.unreadable(text, path);
    return [];
  }
}

function membersOf({ dir, members }: Config, run: TaskRun): Config[] {
  const found: Config[] = [];
  for (const member of members) {
    const pattern = resolve(dir, String(member));
    for (const { name } of run.files.list(dirname(pattern))) {
      if (!mayMatch(name, basename(pattern))) continue;
      found.push(...configAt(run.fileIn(`${dirname(pattern)}/${name}`, CONFIGS), run));
    }
  }
  return found;
}

export const runner: TaskRunner = {
  valued: "-c --config --cwd -f --filter -L --log-level --lock",
  anywhere: false,
  listing: ["-h", "--help"],

  argumentsIn(args) {
    const at = args.findIndex(({ text }) => !text.startsWith("-"));
    // `deno run NAME` runs the task if there is no such file.
    const isTask = args[at]?.text === "task" ||
      (args[at]?.text === "run" &&
        /^[\w:-]+$/.test(args.slice(at + 1).find(({ text }) => text[0] !== "-")?.text ?? ""));
    return isTask ? args.slice(at + 1) : undefined;
  },

  folder(args, cwd) {
    const config = optionValue(args, "-c", "--config");
    return pathFrom(
      cwd,
      config ? { ...config, text: config.text.replace(/[^/]*$/, "") } : optionValue(args, "--cwd") ?? cwd,
    );
  },

  read(args, folder, run) {
    const [name, ...passed] = args.operands;
    const [file, dir] = [optionValue(args, "-c", "--config"), optionValue(args, "--cwd")];
    if (name === undefined) return;
    if (hasOption(args, "--eval")) {
      return void run.launches.push({
        script: joinWords(args.operands, " "),
        cwd: dir,
        via: INLINE_TASK,
      });
    }
    const nearest = file?.known ? `${folder}/${basename(file.text)}` : run.fileAbove(folder, CONFIGS);
    const configs = configAt(nearest, run);
    // A member of a workspace also has the root's tasks.
    const above = nearest && configAt(run.fileAbove(dirname(dirname(nearest)), CONFIGS), run) ||
      [];
    configs.push(...above.filter(({ members }) => members.length > 0));
    const isEverywhere = hasOption(args, "-r", "--recursive", "-f", "--filter");
    const members = isEverywhere && configs.length > 0 ? membersOf(configs.at(-1)!, run) : [];

    const done = new Set<string>();
    const call = (pattern: string, extra: readonly Word[], search: Config[], depth: number): void => {
      checkLimit("depth", depth);
      const namesIn = ({ tasks }: Config): string[] =>
        Object.keys(tasks).filter((one) => mayMatch(one, pattern));
      run.files.spend(search.reduce((sum, { tasks }) => sum + Object.keys(tasks).length * 4, 0));
      const config = search.find((one) => namesIn(one).length > 0);
      if (config === undefined || pattern.includes("*")) {
        const words = [...["npm", "run", pattern, "--"].map(literal), ...extra];
        run.launches.push({
          words,
          cwd: literal(search[0]?.dir === folder || depth === 0 ? folder : search[0].dir),
          via: taskLabel("deno task", pattern),
        });
      }
      for (const one of config ? namesIn(config) : []) {
        if (done.has(`${config!.dir} ${one}`)) continue;
        done.add(`${config!.dir} ${one}`);
        const task = config!.tasks[one];
        const { command, dependencies } = isObject(task) ? task : { command: task, dependencies: [] };
        for (const other of Array.isArray(dependencies) ? dependencies : []) {
          call(String(other), [], search, depth + 1);
        }
        if (typeof command !== "string") continue;
        run.add(extra.length > 0 ? `${command} "$@"` : command, {
          cwd: dir ? run.textOf(pathFrom(run.invocation.cwd, dir)) : config!.dir,
          args: [literal("sh"), ...extra],
          via: taskLabel("deno task", one),
        });
      }
    };
    for (const search of [configs, ...members.map((member) => [member, ...configs])]) {
      call(name.known ? name.text : "*", passed, search, 0);
    }
  },
};
