import { hasOption, splitArguments } from "../../shell/options.ts";
import { pathFrom } from "../../shell/word.ts";
import type { GitCall } from "../lib/act.ts";
import type { Reading } from "../lib/reading.ts";
import { configKey, ROUTING_KEY } from "./call.ts";
import { moveByGit } from "./moves.ts";

const CHOOSES_NO_REMOTE =
  /^push\.|\.(rebase|merge|mergeoptions|description|sort|autosetup\w+|fetch|prune|tagopt)$/i;

const CHOOSES_BRANCH = /^push\.|\.merge$/i;

/** The options with which `git branch NAME` makes that branch. */
const KEEPS_NAME = /^(-[qf]|--(quiet|force|no-track))$/;

const holdsConfig = (path: string): boolean =>
  /\/(\.git|\.gitconfig|git\/config)$/.test(path) ||
  (/\/config(\.worktree)?$/.test(path) && path.includes("/.git/"));

/** What the earlier part of a command may have changed in git's config. */
export class ConfigChanges {
  readonly aliases: Map<string, string> = new Map();
  changedRemotes = false;
  /** Whether a branch may now be pushed under another name. */
  changedRefspecs = false;
  /** Whether git may be about to correct a mistyped command. */
  setAutocorrect = false;
  madeTag = false;
  #writesSeen = 0;

  constructor(private readonly reading: Reading) {}

  /** Catches up with the files that were written. A folder that is copied over another brings its `.git`. */
  noteWrites(): void {
    const { machine, history: { writes } } = this.reading;
    while (!this.changedRemotes && this.#writesSeen < writes.length) {
      const { path, from } = writes[this.#writesSeen++];
      const source = from && machine.inspect({ dir: from.text });
      this.changedRemotes = holdsConfig(path.text) || (source?.repository !== undefined && !source.prefix);
    }
  }

  note(call: GitCall): void {
    const { dir, words: [verb, ...args] } = call;
    const { history } = this.reading;
    history.hasActed = true;
    history.move(moveByGit(call));
    const parsed = splitArguments(args, { valued: "-f --file -b --branch --depth --type", anywhere: true });
    const [first, second, third] = parsed.operands;
    if (verb.text === "remote") this.changedRemotes ||= /^(add|set-url|rename|remove|rm)$/.test(first?.text);
    if (verb.text === "tag") this.madeTag ||= first !== undefined;
    if (verb.text === "branch" && first && parsed.options.every(([name]) => KEEPS_NAME.test(name))) {
      history.newBranches.add(first.text);
    }
    // A branch that stands for another is pushed under that one's name.
    if (verb.text === "symbolic-ref") this.changedRefspecs ||= second !== undefined && first.text !== "HEAD";
    if (verb.text === "init") history.replace(first ? pathFrom(dir, first) : dir);
    if (verb.text === "clone" || (verb.text === "worktree" && /^(add|move)$/.test(first?.text))) {
      for (const path of [second, third]) history.replace(path && pathFrom(dir, path));
    }
    if (verb.text !== "config" || hasOption(parsed, "--get", "--get-all", "--get-regexp", "-l", "--list")) {
      return;
    }
    const [key, value] = /^(set|unset)$/.test(first?.text) ? [second, third] : [first, second];
    const isWrite = value !== undefined || first?.text === "unset" ||
      hasOption(parsed, "--unset", "--unset-all", "--remove-section");
    if (!isWrite || key === undefined || key.text === "get") return;
    this.changedRemotes ||= !key.known || (ROUTING_KEY.test(key.text) && !CHOOSES_NO_REMOTE.test(key.text));
    this.changedRefspecs ||= CHOOSES_BRANCH.test(key.text);
    this.setAutocorrect ||= configKey(key.text) === "help.autocorrect";
    if (value && /^alias\./i.test(key.text)) this.aliases.set(configKey(key.text), value.text);
  }
}
