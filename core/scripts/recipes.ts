/** Follows a task runner into its recipes. None is ever run to find out. */
import { countWork } from "../lib/deadline.ts";
import { basename, dirname, resolve } from "../lib/paths.ts";
import { checkLimit, ITEM_COST, TooComplex } from "../shell/limits.ts";
import { hasOption, splitArguments } from "../shell/options.ts";
import type { Invocation, Launch, Observer, Written } from "../shell/types.ts";
import { programOf } from "../shell/word.ts";
import type { Disk } from "./lib/files.ts";
import { type TaskFiles, TaskRun, type TaskRunner } from "./lib/task_run.ts";

interface Reader {
  readonly programs: readonly string[];
  load(): Promise<{ runner: TaskRunner }>;
  runner?: TaskRunner;
}

/** Most calls run no task, so each reader and its parsers are loaded only once a command names it. */
const READERS: readonly Reader[] = [
  { programs: ["make", "gmake", "gnumake"], load: () => import("./make/mod.ts") },
  { programs: ["just"], load: () => import("./just/mod.ts") },
  { programs: ["task", "go-task"], load: () => import("./task/mod.ts") },
  { programs: ["deno"], load: () => import("./deno.ts") },
];
export const TASK_PROGRAMS: readonly string[] = READERS.flatMap(({ programs }) => programs);

/** The recipes that one command reaches, which share one limit. */
export class Recipes {
  #work = 0;

  /** The text of each file that the current command has read. */
  readonly #texts = new Set<string>();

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
      read: (path) => {
        const content = written.get(resolve(path));
        if (content?.known) return content.text;
        const text = disk.readText(resolve(path));
        if (text) this.#texts.add(text);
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
    const reader = READERS.find(({ programs }) => programs.includes(name));
    const runner = reader?.runner;
    if (reader && !runner) {
      this.disk.waitFor(reader, async () => reader.runner = (await reader.load()).runner);
    }
    const words = runner?.argumentsIn
      ? runner.argumentsIn(invocation.words.slice(1))
      : invocation.words.slice(1);
    if (runner === undefined || words === undefined) return [];
    const args = splitArguments(words, runner);
    if (hasOption(args, ...runner.listing)) return [];
    this.#texts.clear();
    const run = new TaskRun(invocation, this.#files(invocation, written));
    const tasks = args.operands.map(({ text }) => text).join(" ");
    const folders = this.disk.foldersFor(runner.folder(args, invocation.cwd), tasks);
    try {
      for (const folder of folders) runner.read(args, folder, run);
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      // A project's files may be of any size, so only the line itself is refused at a limit.
      const text = [...this.#texts].join("\n");
      this.unreadable(text, [...invocation.via, name], invocation, { limit: error.message });
    }
    // Each runner's file may choose another shell than `sh`.
    const isSh = ![...this.#texts].some((text) => text.includes("zsh"));
    return run.launches.map((launch) => ({ ...launch, isSh }));
  }
}
