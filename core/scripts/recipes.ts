/** Follows a task runner into the recipes of a site. None is ever run to find out. */
import { countWork } from "../lib/deadline.ts";
import { basename, dirname, resolve } from "../lib/paths.ts";
import { checkLimit, ITEM_COST } from "../shell/limits.ts";
import { hasOption, splitArguments } from "../shell/options.ts";
import type { Invocation, Launch, Written } from "../shell/types.ts";
import { programOf } from "../shell/word.ts";
import type { Reading } from "../../guards/publish/deployers/lib/deployer.ts";
import { siteHolding } from "../../guards/publish/lib/sites.ts";
import { listInSite, readInSite, siteFolders } from "./lib/files.ts";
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

  constructor(private readonly reading: Reading) {}

  #spend(size: number): void {
    countWork(size);
    checkLimit("recipes", this.#work += size);
  }

  /** As they will be once the command has written what it writes. */
  #files({ via }: Invocation, written: Written): TaskFiles {
    const { reading, reading: { facts } } = this;
    return {
      isInSite: async (path) => await siteHolding(path, facts) !== undefined,
      async read(path) {
        const content = written.get(resolve(path));
        if (content?.known) return content.text;
        const text = await readInSite(path, facts);
        return content ? `${text ?? ""}\n${content.text.replace(/^\$_/, "")}` : text;
      },
      list: async (dir) => {
        const entries = await listInSite(dir, facts);
        this.#spend((entries.length + written.size) * ITEM_COST);
        const made = [...written.keys()].filter((path) => dirname(path) === dir);
        return [...entries, ...made.map((path) => ({ name: basename(path), isFile: true }))];
      },
      spend: (size) => this.#spend(size),
      unreadable: (text, source) => {
        this.#spend(text.length);
        reading.unreadable(text, [...via, source]);
      },
    };
  }

  async launches(invocation: Invocation, written: Written): Promise<Launch[]> {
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
    for (const folder of await siteFolders(runner.folder(args, invocation.cwd), tasks, this.reading.facts)) {
      await runner.read(args, folder, run);
    }
    return run.launches;
  }
}
