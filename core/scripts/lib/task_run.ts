/** What the readers of recipes share: files, values that are not known, and the commands found. */
import { basename, dirname } from "../../lib/paths.ts";
import { quoted } from "../../lib/text.ts";
import { ITEM_COST, TooComplex } from "../../shell/limits.ts";
import type { Arguments } from "../../shell/options.ts";
import type { Environment } from "../../shell/state.ts";
import type { Invocation, Launch } from "../../shell/types.ts";
import { literal, unknown, type Word } from "../../shell/word.ts";

export interface TaskRunner {
  /** The options that take a value, separated by spaces. */
  readonly valued: string;
  /** Whether options may follow a task's name. */
  readonly anywhere: boolean;
  /** The options with which it runs nothing at all. */
  readonly listing: readonly string[];
  /** Its own arguments, if it is a subcommand; undefined for the program's other uses. */
  argumentsIn?(args: readonly Word[]): readonly Word[] | undefined;
  /** Where it starts to look for its file. */
  folder(args: Arguments, cwd: Word): Word;
  /** Adds to the run all that these arguments could run. */
  read(args: Arguments, folder: string, run: TaskRun): void;
}

/** The disk, as a reader of recipes may see it. */
export interface TaskFiles {
  mayRead(path: string): boolean;
  read(path: string): string | undefined;
  list(dir: string): Pick<Deno.DirEntry, "name" | "isFile">[];
  /** Accounts for this many characters, or throws at a limit. */
  spend(size: number): void;
  unreadable(text: string, source: string): void;
}

/** Stands in a text for a value that is not known. It has no space, so it stays one word. */
const PLACEHOLDER = /\uE000(\d+)\uE001/g;
const MAX_COMBINATIONS = 16;

export const isKnown = (text: string): boolean => !text.includes("\uE000");
/** With `*` for each part that is not known. */
export const asPattern = (text: string): string => text.replace(PLACEHOLDER, "*");

/** One call of a task runner. */
export class TaskRun {
  readonly launches: Launch[] = [];
  readonly #unknowns: string[] = [];
  readonly #placeholders = new Map<string, string>();
  #pick: (key: unknown, count: number) => number = () => 0;

  constructor(readonly invocation: Invocation, readonly files: TaskFiles) {}

  /** A placeholder for what this shell expansion gives. */
  unknown(expansion: string): string {
    const rendered = this.#rendered(expansion);
    if (!this.#placeholders.has(rendered)) {
      this.#placeholders.set(rendered, `\uE000${this.#unknowns.push(rendered) - 1}\uE001`);
    }
    return this.#placeholders.get(rendered)!;
  }

  /** The result of something that is not modelled. If it is run, the shell reader sees what went into it. */
  madeFrom(parts: readonly string[]): string {
    return this.unknown(`$(_ '${this.#rendered(parts.join(" ")).replaceAll("'", "")}')`);
  }

  /** What a command prints. It counts as run. */
  outputOf(command: string, cwd: string, via: string): string {
    this.add(command, { cwd, via });
    return this.unknown(`$(${command}\n)`);
  }

  /** A variable of the environment, or else the fallback, or else unknown. */
  inherited(name: string, fallback?: string): string {
    const value = this.invocation.env.get(name);
    if (value) return this.textOf(value);
    return fallback ?? this.unknown(`\${${name.replace(/\W/g, "_")}}`);
  }

  textOf(word: Word): string {
    return word.known ? word.text : this.madeFrom([word.text]);
  }

  wordOf(text: string): Word {
    return isKnown(text) ? literal(text) : unknown(this.#rendered(text));
  }

  #rendered(text: string): string {
    this.files.spend(text.length);
    return text.replace(PLACEHOLDER, (_, index) => {
      const expansion = this.#unknowns[index] ?? "$_";
      this.files.spend(expansion.length);
      return expansion;
    });
  }

  /** One of several values, where which one holds is not known. Within {@link each}, all get their turn. */
  choose<T>(key: unknown, values: readonly T[]): T {
    return values[values.length > 1 ? this.#pick(key, values.length) : 0];
  }

  /** Each text that `make` may give. If there are too many combinations, each value is still taken once. */
  each(make: () => string): string[] {
    const [outer, texts] = [this.#pick, new Set<string>()];
    let [widest, combinations] = [1, 1];
    const attempt = (pick: (count: number) => number): void => {
      const picked = new Map<unknown, number>();
      let product = 1;
      this.#pick = (key, count) => {
        if (!picked.has(key)) {
          picked.set(key, pick(count));
          [widest, combinations] = [Math.max(widest, count), Math.max(combinations, product *= count)];
        }
        return Math.min(picked.get(key)!, count - 1);
      };
      texts.add(make());
    };
    for (let index = 0; index < Math.min(combinations, MAX_COMBINATIONS); index++) {
      // The index is read as a number with one digit for each choice.
      let rest = index;
      attempt((count) => {
        const digit = rest % count;
        rest = Math.floor(rest / count);
        return digit;
      });
    }
    for (let index = 1; index < widest; index++) attempt(() => index);
    this.#pick = outer;
    return [...texts];
  }

  /** One value that covers all that `make` may give. */
  valueOf(make: () => string): string {
    const texts = this.each(make);
    return texts.length === 1 ? texts[0] : this.madeFrom(texts);
  }

  environment(variables: Iterable<readonly [string, string]>): Environment {
    let { env } = this.invocation;
    for (const [name, value] of variables) env = env.with(name, this.wordOf(value));
    return env;
  }

  add(script: string, where: { cwd: string; via: string; env?: Environment; args?: readonly Word[] }): void {
    this.files.spend(ITEM_COST * 20);
    this.launches.push({ ...where, script: literal(this.#rendered(script)), cwd: this.wordOf(where.cwd) });
  }

  /** A file, whatever its line ends. */
  read(path: string): string | undefined {
    const text = this.files.read(path);
    this.files.spend(ITEM_COST * 100 + (text?.length ?? 0));
    if (text !== undefined) return text.replace(/^\uFEFF|\r(?=\n)/g, "");
    const entries = this.files.list(dirname(path));
    if (entries.some(({ name, isFile }) => isFile && name === basename(path))) {
      throw new TooComplex(`${quoted(path)} is not text, or is larger than the limit of 1 MiB; split it up`);
    }
  }

  /** The first of these names that the folder holds, in any case if none is there as spelled. */
  fileIn(dir: string, names: readonly string[]): string | undefined {
    const present = (this.files.list(dir)).map(({ name }) => name);
    const name = names.find((name) => present.includes(name)) ??
      present.find((one) => names.some((name) => name.toLowerCase() === one.toLowerCase()));
    return name && `${dir}/${name}`;
  }

  /** The same, in the nearest folder upwards that has one. */
  fileAbove(dir: string, names: readonly string[]): string | undefined {
    for (; dir !== "/" && this.files.mayRead(dir); dir = dirname(dir)) {
      const path = this.fileIn(dir, names);
      if (path) return path;
    }
  }
}
