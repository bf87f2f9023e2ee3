import { dirname, resolve } from "../../../../core/lib/paths.ts";
import type { Invocation } from "../../../../core/shell/types.ts";
import { hasOption, splitArguments } from "../../../../core/shell/options.ts";
import { pathFrom, programOf, type Word } from "../../../../core/shell/word.ts";
import { isWrapper } from "../../../../core/shell/wrappers.ts";
import { writesOf } from "../../../../core/shell/writes.ts";
import { configKey, type GitCall, ROUTING_KEY } from "../git_push/call.ts";
import { READERS } from "../../../../core/shell/read_only.ts";

const CHOOSES_NO_REMOTE =
  /^push\.|\.(rebase|merge|mergeoptions|description|sort|autosetup\w+|fetch|prune|tagopt)$/i;

/** What the earlier part of a command may have changed, so that today's facts no longer hold when it pushes. */
export class History {
  /** Whether anything has run that might make a folder or switch a branch. */
  hasActed = false;
  changedRemotes = false;
  readonly aliases: Map<string, string> = new Map();
  /** Folders whose contents were copied over another, with any `.git` among them. */
  readonly copied: string[] = [];
  readonly #replaced = new Set<string>();

  replaces(dir: string): boolean {
    if (this.#replaced.size === 0) return false;
    let path = resolve(dir);
    while (path !== "/" && !this.#replaced.has(path)) path = dirname(path);
    return this.#replaced.has(path);
  }

  #replace(path: Word | undefined): void {
    if (path?.known) this.#replaced.add(resolve(path.text));
  }

  note(invocation: Invocation): void {
    const [program, ...args] = invocation.words;
    const name = programOf(program);
    this.hasActed ||= program !== undefined && !READERS.has(name) && !isWrapper(name);
    this.changedRemotes ||= name === "gh" && args[0]?.text === "repo" &&
      /^(create|fork|rename|clone)$/.test(args[1]?.text);
    for (const { path, deep, from, replacesLink } of writesOf(invocation) ?? []) {
      this.changedRemotes ||= /\/(\.git|\.git\/(.*\/)?config(\.worktree)?|\.gitconfig|git\/config)$/.test(
        path.text,
      );
      if (from) this.copied.push(from.text);
      else if (deep || replacesLink) this.#replace(path);
    }
  }

  noteGit({ dir, words: [verb, ...args] }: GitCall): void {
    this.hasActed = true;
    const parsed = splitArguments(args, { valued: "-f --file -b --branch --depth --type", anywhere: true });
    const [first, second, third] = parsed.operands;
    if (verb.text === "remote") this.changedRemotes ||= /^(add|set-url|rename|remove|rm)$/.test(first?.text);
    if (verb.text === "init") this.#replace(first ? pathFrom(dir, first) : dir);
    if (verb.text === "clone" || (verb.text === "worktree" && /^(add|move)$/.test(first?.text))) {
      for (const path of [second, third]) this.#replace(path && pathFrom(dir, path));
    }
    if (verb.text !== "config" || hasOption(parsed, "--get", "--get-all", "--get-regexp", "-l", "--list")) {
      return;
    }
    const [key, value] = /^(set|unset)$/.test(first?.text) ? [second, third] : [first, second];
    const isWrite = value !== undefined || first?.text === "unset" ||
      hasOption(parsed, "--unset", "--unset-all", "--remove-section");
    if (!isWrite || key === undefined || key.text === "get") return;
    const choosesRemote = ROUTING_KEY.test(key.text) && !CHOOSES_NO_REMOTE.test(key.text);
    this.changedRemotes ||= !key.known || choosesRemote;
    if (value && /^alias\./i.test(key.text)) this.aliases.set(configKey(key.text), value.text);
  }
}
