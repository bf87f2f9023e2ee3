/** Follows a task runner into its recipes. None is ever run to find out. */
import { countWork } from "../lib/deadline.ts";
import { basename, dirname, resolve } from "../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../shell/limits.ts";
import { hasOption, splitArguments } from "../shell/options.ts";
import type { Invocation, Launch, Observer, Written } from "../shell/types.ts";
import { programOf } from "../shell/word.ts";
import type { Disk } from "./lib/files.ts";
import { denoTask } from "./deno.ts";
import { just } from "./just/mod.ts";
import { type TaskFiles, TaskRun, type TaskRunner } from "./lib/task_run.ts";
import { make } from "./make/mod.ts";
import { task } from "./task/mod.ts";

const TASK_RUNNERS: readonly TaskRunner[] = [make, just, task, denoTask];
export const TASK_PROGRAMS: readonly string[] = TASK_RUNNERS.flatMap(({ programs }) => programs);

/** The recipes that one command reaches, which share one limit. */
export class Recipes {
  #work = 0;

  constructor(private readonly disk: Disk, private readonly unreadable: Observer["unreadable"]) {}

  #spend(size: number): void {
    countWork(size);
    checkLimit("recipes", this.#work += size);
  }

  /** As they will be once the command has written what it writes. */
  #files(invocation: Invocation, written: Written): TaskFiles {
    const { disk } = this;
    return {
      mayRead: (path) => disk.mayRead(path),
      read(path) {
        const content = written.get(resolve(path));
        if (content?.known) return content.text;
        const text = disk.readText(resolve(path));
        return content ? `${text ?? ""}\n${content.text.replace(/^\$_/, "")}` : text;
      },
      list: (dir) => {
        const entries = disk.list(resolve(dir));
        this.#spend((entries.length + written.size) * ITEM_COST);
        const made = [...written.keys()].filter((path) => dirname(path) === dir);
        return [...entries, ...made.map((path) => ({ name: basename(path), isFile: true }))];
      },
      spend: (size) => this.#spend(size),
      unreadable: (text, source) => {
        this.#spend(text.length);
        this.unreadable(text, [...invocation.via, source], invocation);
      },
    };
  }

  launches(invocation: Invocation, written: Written): Launch[] {
    const name = programOf(invocation.words[0]);
    const runner = TASK_RUNNERS.find(({ programs }) => programs.includes(name));
    const words = runner?.argumentsIn
      ? runner.argumentsIn(invocation.words.slice(1))
      : invocation.words.slice(1);
    if (runner === undefined || words === undefined) return [];
    const args = splitArguments(words, runner);
    if (hasOption(args, ...runner.listing)) return [];
    const run = new TaskRun(invocation, this.#files(invocation, written));
    const tasks = args.operands.map(({ text }) => text).join(" ");
    for (const folder of this.disk.foldersFor(runner.folder(args, invocation.cwd), tasks)) {
      runner.read(args, folder, run);
    }
    return run.launches;
  }
}
