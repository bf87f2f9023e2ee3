/** The git commands that discard work, and those that save it first. */
import { basename, resolve } from "../../lib/paths.ts";
import { type Arguments, hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import { literal, originOf, pathFrom, unknown, type Word } from "../../shell/word.ts";
import type { Found, GitCall } from "../lib/act.ts";
import { discarding } from "../lib/discarding.ts";
import type { Loss, Saving } from "../lib/losses.ts";
import type { Machine } from "../lib/machine.ts";
import { HISTORY_VERBS } from "./git_history.ts";

interface Verb {
  readonly valued?: string;
  /** `has` says whether one of some options is given. Git takes any start of a long one. */
  read(
    args: Arguments,
    has: (options: string) => boolean,
    call: GitCall,
    machine: Machine,
    stdin?: Word,
  ): (Loss | Saving | false | undefined)[];
}

const HEAD = literal("HEAD");
const ALL_EDITS: Loss = { of: "edits", paths: [], withStaged: true };

const SUBMODULES: Loss = { of: "submodules", paths: [], withNew: false };
const SETTLING = "--ours --theirs -m --merge --conflict";
/** The commands whose output is names of files, and not of branches. */
const LISTS_FILES = /\b(diff|ls-files|status|find|ls|rg)\b/;

const pathsIn = (args: Arguments, from: number = 0): readonly Word[] =>
  hasOption(args, "--pathspec-from-file") ? [unknown("$_")] : args.operands.slice(from);

/** `checkout` or `switch` to a branch, which the options may make or reset. */
function switching(
  args: Arguments,
  has: (options: string) => boolean,
  makes: string,
  resets: string,
): ReturnType<Verb["read"]> {
  const [made, reset] = [makes, resets].map((names) => optionValue(args, ...names.split(" ")));
  const [start] = args.operands;
  const branch = made ?? reset ?? start;
  return [
    has("-f --force --discard-changes") && ALL_EDITS,
    has("-f --force --discard-changes") && has("--recurse-submodules") && SUBMODULES,
    reset && { of: "commits", branches: [reset], to: start ?? HEAD },
    made && { step: "hold", revisions: [start ?? HEAD] },
    branch && { step: "switch", branch, isNew: made !== undefined },
  ];
}

const checkout: Verb["read"] = (args, has, { dir, words }, machine) => {
  const dashes = words.findIndex(({ text }) => text === "--");
  const [first, second] = args.operands;
  const isPath = (word: Word): boolean => {
    const path = pathFrom(dir, word);
    return /^[.:]|[*?[]/.test(word.text) || LISTS_FILES.test(originOf([word])) ||
      (word.known && (machine.exists(path) ?? /\.[a-z]+$/.test(word.text)));
  };
  const count = dashes > 0
    ? words.length - dashes - 1
    : first && isPath(first)
    ? args.operands.length
    : second
    ? args.operands.length - 1
    : 0;
  const paths = pathsIn(args, args.operands.length - count);
  if (paths.length === 0 || has("-b -B")) return switching(args, has, "-b --orphan", "-B");
  return [{ of: "edits", paths, withStaged: count < args.operands.length, settles: has(SETTLING) }];
};

const stash: Verb["read"] = (args, has) => {
  const [first, second] = args.operands;
  const verb = first?.text ?? "push";
  if (verb === "drop" || verb === "clear") {
    return [{ of: "stash", which: verb === "drop" ? second ?? literal("0") : undefined }];
  }
  if (verb === "apply" || verb === "pop") return [{ step: `${verb} stash`, which: second ?? literal("0") }];
  if (/^(list|show|branch|create|store|export|import)$/.test(verb) || has("-p --patch")) return [];
  const paths = verb === "save" ? [] : pathsIn(args, verb === "push" ? 1 : 0);
  const withUntracked = has("-u --include-untracked -a --all");
  return [{ step: "stash", paths, isAll: !has("-S --staged"), withUntracked, withIgnored: has("-a --all") }];
};

const branch: Verb["read"] = ({ operands }, has) => {
  const [name, start] = operands;
  const isForced = has("-f --force -D -M -C");
  if (
    name === undefined ||
    has("-r --remotes -l --list -a --contains --merged --no-merged -u --set-upstream-to")
  ) return [];
  if (has("-d --delete -D")) return [isForced && { of: "commits", branches: operands }];
  if (has("-m -M --move -c -C --copy")) {
    return [isForced && { of: "commits", branches: [start ?? name], to: start ? name : HEAD }];
  }
  return [isForced && { of: "commits", branches: [name], to: start ?? HEAD }, {
    step: "hold",
    revisions: [start ?? HEAD],
  }];
};

const holding = (from: number): Verb["read"] => ({ operands }, has) => {
  const named = operands.slice(from).map((word) => ({ ...word, text: word.text.replace(/^\+|:.*/g, "") }));
  return [
    !has("-d --delete -n --dry-run -l --list --abort") &&
    { step: "hold", revisions: named.length > 0 ? named : [HEAD] },
  ];
};

const VERBS: Readonly<Record<string, Verb>> = {
  ...HISTORY_VERBS,
  reset: {
    read({ operands: [named, path] }, has) {
      const to = named?.text === "HEAD" || path ? undefined : named;
      if (!has("--hard --keep --merge")) return [{ step: "unstage", to }];
      return [
        has("--hard") && ALL_EDITS,
        has("--hard") && has("--recurse-submodules") && SUBMODULES,
        to && { of: "commits", branches: [HEAD], to },
      ];
    },
  },
  checkout: { valued: "-b -B --orphan --pathspec-from-file", read: checkout },
  switch: {
    valued: "-c -C --create --force-create --orphan",
    read: (args, has) => switching(args, has, "-c --create --orphan", "-C --force-create"),
  },
  restore: {
    valued: "-s --source --pathspec-from-file",
    read(args, has) {
      const withStaged = has("-S --staged");
      if (pathsIn(args).length === 0) return [];
      return [
        withStaged && !has("-W --worktree")
          ? { step: "unstage" }
          : { of: "edits", paths: pathsIn(args), withStaged, settles: has(SETTLING) },
      ];
    },
  },
  "checkout-index": {
    read: (
      args,
      has,
    ) => [has("-f --force") && !has("--prefix") && { of: "edits", paths: args.operands, withStaged: false }],
  },
  apply: {
    // A patch that is only ever in a pipe is gone once it has been undone.
    read(_args, has, _call, _machine, stdin) {
      const [, rest] = /^git diff\b([^\u2028]*)/.exec(originOf(stdin ? [stdin] : [])) ?? [];
      if (rest === undefined || !has("-R --reverse") || has("--check --cached")) return [];
      const paths = rest.split(" ").filter((text) => !/^(-|HEAD$|$)/.test(text)).map(literal);
      return [{ of: "edits", paths, withStaged: /HEAD|--cached|--staged/.test(rest) }];
    },
  },
  "read-tree": { read: (_, has) => [has("--reset") && has("-u") && ALL_EDITS] },
  rm: {
    valued: "--pathspec-from-file",
    read(args, has) {
      if (!has("-f --force") || has("-n --dry-run --cached")) return [];
      const paths = pathsIn(args);
      return [{ of: "edits", paths, withStaged: true }, { of: "submodules", paths, withNew: true }];
    },
  },
  mv: {
    read({ operands }, has, { dir }, machine) {
      if (!has("-f --force") || has("-n --dry-run")) return [];
      const paths = operands.map((path) =>
        machine.target({ path: pathFrom(dir, path), deep: true }, dir).real
      );
      const last = paths.pop()!;
      const landings = paths.flatMap((from) =>
        [last, resolve(last, basename(from))].map((to) => ({ to, from }))
      );
      return [{ of: "contents", landings, replaces: "all" }];
    },
  },
  submodule: {
    valued: "-j --jobs --depth --reference",
    read: ({ operands: [verb, ...paths] }, has) => [
      /^(deinit|update)$/.test(verb?.text) && has("-f --force") &&
      { of: "submodules", paths, withNew: verb.text === "deinit" },
    ],
  },
  clean: {
    valued: "-e --exclude",
    read(args, has, { overrides }) {
      const forces = args.options.filter(([name]) => /^(-f|--for?c?e?)$/.test(name)).length;
      const runs = (forces > 0 || overrides.some(([key]) => key === "clean.requireforce")) &&
        !has("-n --dry-run");
      const excluded = optionValues(args, "-e", "--exclude").map(({ text }) => text);
      // With -X, what is excluded counts as ignored, and so is deleted.
      const isWidened = has("-X") && excluded.some((one) => one[0] !== "!");
      return [
        runs && {
          of: "untracked",
          paths: args.operands.length > 0 ? args.operands : [literal(".")],
          withFolders: has("-d") || args.operands.length > 0,
          withCheckouts: forces > 1,
          ignored: has("-x") || isWidened ? "too" : has("-X") ? "only" : "kept",
          spared: has("-X") ? excluded.flatMap((one) => one[0] === "!" ? one.slice(1) : []) : excluded,
        },
      ];
    },
  },
  stash: { valued: "-m --message --pathspec-from-file", read: stash },
  branch: { valued: "--format --sort --points-at", read: branch },
  "update-ref": {
    valued: "-m",
    read({ operands: [ref, to] }, has) {
      if (ref?.text === "refs/stash") return [has("-d") && { of: "stash" }];
      const name = ref && { ...ref, text: ref.text.replace(/^refs\/heads\//, "") };
      return [
        ref && name.text !== ref.text && { of: "commits", branches: [name], to: has("-d") ? undefined : to },
      ];
    },
  },
  worktree: {
    read({ operands: [verb, path] }, has, { dir }, machine) {
      if (verb?.text !== "remove" || !path || !has("-f --force")) return [];
      return [{
        of: "files",
        targets: [machine.target({ path: pathFrom(dir, path), deep: true }, dir)],
        isRecursive: true,
      }];
    },
  },
  add: {
    read: (
      args,
      has,
    ) => [
      !has("-n --dry-run -p --patch -N --intent-to-add") &&
      { step: "stage", paths: pathsIn(args), withUntracked: !has("-u --update") },
    ],
  },
  commit: {
    valued: "-m --message -F --file -C -c --author --date --fixup --squash --trailer",
    read: (
      { operands: paths },
      has,
    ) => [!has("--dry-run") && { step: "commit", paths, isAll: has("-a --all") || paths.length > 0 }],
  },
  diff: {
    read: ({ operands }, has) => [
      !has("--stat --name-only --name-status --numstat --shortstat --cached --staged") &&
      {
        step: "patch",
        paths: operands.filter(({ text }) => text !== "HEAD"),
        isAll: true,
        withoutStaged: operands[0]?.text !== "HEAD",
      },
    ],
  },
  tag: { valued: "-m --message -F --file -u", read: holding(1) },
  push: { valued: "-o --push-option --repo", read: holding(1) },
  merge: { valued: "-m -s -X -F", read: holding(0) },
};

/** What a run of git, with its aliases resolved, discards and saves, in order. */
export function gitSteps(call: GitCall, machine: Machine, stdin?: Word): Found[] {
  const [verb, ...words] = call.words;
  if (!Object.hasOwn(VERBS, verb.text)) return [];
  const { valued, read } = VERBS[verb.text];
  const args = splitArguments(words, { valued, anywhere: true });
  const has = (options: string): boolean =>
    options.split(" ").some((one) =>
      args.options.some(([name]) => name === one || (name.length > 3 && one.startsWith(name)))
    );
  if (has("-h --help")) return [];
  return read(args, has, call, machine, stdin).flatMap((one): Found | [] =>
    !one ? [] : "of" in one ? discarding(one, call) : { kind: "save", folder: call.dir, saving: one }
  );
}
