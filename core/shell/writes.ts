/** The files that a command changes, for the commands whose arguments say so. */
import { checkLimit } from "./limits.ts";
import { type Arguments, type Grammar, hasOption, optionValues, splitArguments } from "./options.ts";
import type { Command } from "./types.ts";
import {
  contentsOf,
  fileNameOf,
  joinWords,
  lengthOf,
  literal,
  pathFrom,
  programOf,
  type Word,
} from "./word.ts";
import { findRoots } from "./xargs_find.ts";

/** What a write does to its path. A move is two: one to where the file goes, and a `move away`. */
export type Change =
  | "edit"
  | "make folder"
  | "copy"
  | "link"
  | "move"
  | "move away"
  | "remove"
  | "set mode"
  /** Git puts back a file's committed text. */
  | "restore"
  /** A program that is not understood is given the path, and may only read it. */
  | "unknown";

export interface Write {
  readonly change: Change;
  readonly path: Word;
  /** Whether it reaches everything below the path too, as removing or moving a folder does. */
  readonly deep: boolean;
  /** The folder whose contents are copied in, if the path itself stays. */
  readonly from?: Word;
  /** With `from`: the pattern that picks what is copied, if not all is. The path ends in it. */
  readonly only?: string;
  /** Whether a symlink at the path is replaced, not followed. */
  readonly replacesLink?: boolean;
}

export const flat = (change: Change, paths: readonly Word[]): Write[] =>
  paths.map((path) => ({ change, path, deep: false }));
const deep = (change: Change, paths: readonly Word[]): Write[] =>
  paths.map((path) => ({ change, path, deep: true }));

/** The options of rsync that take a value. */
export const RSYNC_OPTIONS =
  `-e -f -B -M -T --rsh --exclude --include --filter --exclude-from --include-from --files-from --chmod --chown
  --link-dest --copy-dest --compare-dest --backup-dir --suffix --log-file --timeout --bwlimit --max-size
  --min-size --rsync-path --port --max-delete --partial-dir --temp-dir --usermap --groupmap --password-file
  --out-format --info --contimeout --modify-window --compress-level --block-size --remote-option --iconv -@
  --address --cc --checksum-choice --checksum-seed --compress-choice --compress-threads --config --confine-root
  --copy-as --debug --dparam --early-input --log-file-format --log-format --max-alloc --only-write-batch --outbuf
  --protocol --read-batch --skip-compress --sockopts --stderr --stop-after --stop-at --time-limit --write-batch
  --zc --zl --zt`;

const COPY_OPTIONS: Record<string, string> = {
  rsync: RSYNC_OPTIONS,
  install: "-t --target-directory -m -o -g --mode --owner --group",
};

function copied(name: string, args: readonly Word[]): Write[] {
  const valued = COPY_OPTIONS[name] ?? "-t --target-directory -S --suffix";
  const parsed = splitArguments(args, { valued, anywhere: true });
  const sources = [...parsed.operands];
  if (name === "install" && hasOption(parsed, "-d")) return flat("make folder", sources);
  const change = name === "mv" ? "move" : name === "ln" ? "link" : "copy";
  const target = optionValues(parsed, "-t", "--target-directory").at(-1) ??
    (sources.length > 1 ? sources.pop()! : literal("."));
  const removed = name === "mv" || hasOption(parsed, "--remove-source-files")
    ? deep("move away", sources)
    : [];
  if (name === "rsync" && /^[^/]+:/.test(target.text)) return removed;
  const isMerge = name === "cp" && hasOption(parsed, "-T", "--no-target-directory");
  // The target may be a folder to copy into, or the copy's own name.
  const into = { ...target, text: target.text.replace(/(?<=[^/])\/$/, "") };
  const inside = sources.map((source): Write => {
    const own = isMerge
      ? "."
      : fileNameOf(name === "rsync" ? source : literal(source.text.replace(/(?<!\/)\/+$/, "")));
    // A path with a `./` in it is compared in two spellings, which doubles the work.
    const path = into.text === "." && source.known
      ? literal(own)
      : joinWords([into, { ...source, text: own }], "/");
    if (!source.known && /^[^$`]*[*?[][^$`]*$/.test(own)) {
      const folder = source.text.slice(0, source.text.lastIndexOf(own)) || ".";
      return {
        change,
        path,
        deep: true,
        from: /[$`*?[]/.test(folder) ? { ...source, text: folder } : literal(folder),
        only: own,
      };
    }
    if (/^\.?$/.test(own)) {
      return { change, path: joinWords([target, literal(own)], "/"), deep: true, from: source };
    }
    return { change, path, deep: true };
  });
  const isMirrored = inside.some(({ from, only }) => from && !only) &&
    parsed.options.some(([name]) => /^--del/.test(name));
  const replacesLink = ["ln", "mv"].includes(name) &&
    hasOption(parsed, "-n", "-h", "-T", "--no-dereference", "--no-target-directory");
  return [
    { change, path: target, deep: false, replacesLink },
    ...inside.filter(({ path, only }) => path.known || (only && target.known)),
    ...deep("remove", isMirrored ? [contentsOf(target)] : []),
    ...removed,
  ];
}

/** `scripts` are the options that give the program, which is otherwise the first operand. */
function editedInPlace(args: readonly Word[], scripts: string, { valued = "", anywhere }: Grammar): Write[] {
  // `-i.bak` carries its suffix, which must not be read as more options.
  const parsed = splitArguments(
    args.map((word) => ({ ...word, text: word.text.replace(/^(-[a-zE]*i)\W.*/, "$1") })),
    { valued: `${scripts} ${valued}`, anywhere },
  );
  if (!hasOption(parsed, "-i", "--in-place")) return [];
  return flat("edit", parsed.operands.slice(hasOption(parsed, ...scripts.split(" ")) ? 0 : 1));
}

/** Git's own options that take a value. */
export const GIT_OPTIONS =
  "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source";

/** For each subcommand that changes the files it names: its options that take a value, and its writes. */
const GIT_WRITES: Record<
  string,
  { valued?: string; writes(parsed: Arguments, args: readonly Word[]): Write[] }
> = {
  mv: { writes: (parsed) => hasOption(parsed, "-n", "--dry-run") ? [] : copied("mv", parsed.operands) },
  rm: {
    writes: (parsed) =>
      hasOption(parsed, "-n", "--dry-run", "--cached") ? [] : deep("remove", parsed.operands),
  },
  clean: {
    valued: "-e --exclude",
    writes: (parsed) =>
      hasOption(parsed, "-n", "--dry-run")
        ? []
        : flat("remove", parsed.operands.length > 0 ? parsed.operands : [literal(".")]),
  },
  restore: {
    valued: "-s --source",
    writes: (parsed) =>
      hasOption(parsed, "-S", "--staged") && !hasOption(parsed, "-W", "--worktree")
        ? []
        : flat("restore", parsed.operands),
  },
  checkout: {
    valued: "-b -B --orphan",
    // A bare name before any `--` is a branch.
    writes: ({ operands }, args) => {
      const dashes = args.findIndex(({ text }) => text === "--");
      return flat(
        "restore",
        dashes < 0
          ? operands.filter(({ text }) => /^\.|\/.*\/|\.[a-z]+$/.test(text))
          : args.slice(dashes + 1),
      );
    },
  },
  clone: {
    valued: "-b -c -j -o -u --branch --config --depth --filter --jobs --origin --reference --template",
    writes: ({ operands: [source, folder] }) =>
      source
        ? flat("copy", [
          folder ?? { ...source, text: source.text.replace(/(\.git)?\/?$/, "").replace(/^.*[/:]/s, "") },
        ])
        : [],
  },
  init: { valued: "-b --initial-branch --template", writes: ({ operands }) => flat("make folder", operands) },
};

/** Undefined if it changes no file that it names. */
function changedByGit(args: readonly Word[]): Write[] | undefined {
  const own = splitArguments(args, { valued: GIT_OPTIONS });
  const [command, ...rest] = own.operands;
  if (!command || !Object.hasOwn(GIT_WRITES, command.text)) return undefined;
  const { valued, writes } = GIT_WRITES[command.text];
  const found = writes(splitArguments(rest, { valued, anywhere: true }), rest);
  if (found.length === 0) return undefined;
  return optionValues(own, "-C").reduceRight((found, dir) => writesFrom(dir, found), found);
}

const VALUED = new Map([["touch", "-r -d -t --reference --date"], ["truncate", "-s -r --size --reference"], [
  "mkdir",
  "-m --mode",
]]);

function named(name: string, args: readonly Word[]): Write[] | undefined {
  const parsed = splitArguments(args, { valued: VALUED.get(name), anywhere: true });
  if (["rm", "rmdir", "unlink", "shred", "trash"].includes(name)) return deep("remove", parsed.operands);
  if (name === "mkdir") return flat("make folder", parsed.operands);
  if (["touch", "tee", "truncate", "sponge"].includes(name)) return flat("edit", parsed.operands);
  if (["cp", "mv", "ln", "install", "rsync"].includes(name)) return copied(name, args);
  if (["chmod", "chown", "chgrp"].includes(name)) {
    // The mode or owner comes first, unless it looks like an option or is taken from a file.
    const paths = parsed.operands.slice(hasOption(parsed, "--reference", "-r", "-w", "-x") ? 0 : 1);
    return flat("set mode", [
      ...paths,
      ...hasOption(parsed, "-R", "--recursive") ? paths.map(contentsOf) : [],
    ]);
  }
  if (name === "sed" || name === "gsed") {
    // On macOS, `-I` is much as `-i`, and `''` after either means no suffix.
    const words = args.filter(({ text }) => text !== "")
      .map((word) => ({ ...word, text: word.text.replace(/^(-[a-dg-zE]*)I/, "$1i") }));
    return editedInPlace(words, "-e -f --expression --file", {
      anywhere: true,
    });
  }
  if (name === "git") return changedByGit(args);
  if (name === "perl") return editedInPlace(args, "-e -E", { valued: "-M -m -I -F" });
  if (name === "dd") {
    const outputs = args.filter(({ text }) => text.startsWith("of="));
    return flat("edit", outputs.map((word) => ({ ...word, text: word.text.slice(3) })));
  }
  if (name === "find") {
    return args.some(({ text }) => text === "-delete") ? flat("remove", findRoots(args)) : [];
  }
}

/** Each path repeats the directory, so together they can be far longer than the command. */
export function writesFrom(cwd: Word, writes: readonly Write[]): Write[] {
  const placed = writes.map((write) => ({
    ...write,
    path: pathFrom(cwd, write.path),
    from: write.from && pathFrom(cwd, write.from),
  }));
  checkLimit("work", lengthOf(placed.map(({ path }) => path)));
  return placed;
}

/** Several readers ask about each command, which may have a hundred thousand operands. */
const known = new WeakMap<Command, Write[] | undefined>();

/** Undefined for a program whose arguments are not understood. */
export function writesOf(command: Command): Write[] | undefined {
  const { words, cwd, writes } = command;
  if (words.length === 0) return flat("edit", writes);
  if (!known.has(command)) {
    const found = named(programOf(words[0]), words.slice(1));
    known.set(command, found && writesFrom(cwd, found));
  }
  return known.get(command);
}
