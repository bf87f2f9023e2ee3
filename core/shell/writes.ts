/** The files that a command changes, for the commands whose arguments say so. */
import { checkLimit } from "./limits.ts";
import { type Grammar, hasOption, optionValues, splitArguments } from "./options.ts";
import type { Invocation } from "./types.ts";
import { contentsOf, joinWords, lengthOf, literal, pathFrom, programOf, type Word } from "./word.ts";
import { findRoots } from "./xargs_find.ts";

export interface Write {
  readonly path: Word;
  /** Whether it reaches everything below the path too, as removing or moving a folder does. */
  readonly deep: boolean;
  /** The folder whose contents are copied in, if the path itself stays. */
  readonly from?: Word;
  /** Whether a symlink at the path is replaced, not followed. */
  readonly replacesLink?: boolean;
}

export const flat = (paths: readonly Word[]): Write[] => paths.map((path) => ({ path, deep: false }));
const deep = (paths: readonly Word[]): Write[] => paths.map((path) => ({ path, deep: true }));

const COPY_OPTIONS: Record<string, string> = {
  rsync:
    `-e -f -B -M -T --rsh --exclude --include --filter --exclude-from --include-from --files-from --chmod --chown
    --link-dest --copy-dest --compare-dest --backup-dir --suffix --log-file --timeout --bwlimit --max-size --min-size
    --rsync-path --port`.replace(/\s+/g, " "),
  install: "-t --target-directory -m -o -g --mode --owner --group",
};

function copied(name: string, args: readonly Word[]): Write[] {
  const valued = COPY_OPTIONS[name] ?? "-t --target-directory -S --suffix";
  const parsed = splitArguments(args, { valued, anywhere: true });
  const sources = [...parsed.operands];
  if (name === "install" && hasOption(parsed, "-d")) return flat(sources);
  const target = optionValues(parsed, "-t", "--target-directory").at(-1) ??
    (sources.length > 1 ? sources.pop()! : literal("."));
  const removed = name === "mv" || hasOption(parsed, "--remove-source-files") ? deep(sources) : [];
  if (name === "rsync" && /^[^/]+:/.test(target.text)) return removed;
  const isMerge = name === "cp" && hasOption(parsed, "-T", "--no-target-directory");
  // The target may be a folder to copy into, or the copy's own name.
  const inside = sources.map((source): Write => {
    const own = isMerge
      ? "."
      : programOf(name === "rsync" ? source : literal(source.text.replace(/(?<!\/)\/+$/, "")));
    const path = joinWords([target, { ...source, text: own }], "/");
    return { path, deep: true, from: /^\.?$/.test(own) ? source : undefined };
  });
  const isMirrored = inside.some(({ from }) => from) && parsed.options.some(([name]) => /^--del/.test(name));
  const replacesLink = ["ln", "mv"].includes(name) &&
    hasOption(parsed, "-n", "-h", "-T", "--no-dereference", "--no-target-directory");
  return [
    { path: target, deep: false, replacesLink },
    ...inside.filter(({ path }) => path.known),
    ...deep(isMirrored ? [contentsOf(target)] : []),
    ...removed,
  ];
}

/** `scripts` are the options that give the program, which is otherwise the first operand. */
function editedInPlace(args: readonly Word[], scripts: string, { valued = "", anywhere }: Grammar): Write[] {
  // `-i.bak` carries its suffix, which must not be read as more options.
  const parsed = splitArguments(
    args.map((word) => ({ ...word, text: word.text.replace(/^(-[a-z]*i)\W.*/, "$1") })),
    { valued: `${scripts} ${valued}`, anywhere },
  );
  if (!hasOption(parsed, "-i", "--in-place")) return [];
  return flat(parsed.operands.slice(hasOption(parsed, ...scripts.split(" ")) ? 0 : 1));
}

function named(name: string, args: readonly Word[]): Write[] | undefined {
  const valued =
    { touch: "-r -d -t --reference --date", truncate: "-s -r --size --reference", mkdir: "-m --mode" }[name];
  const parsed = splitArguments(args, { valued, anywhere: true });
  if (["rm", "rmdir", "unlink", "shred", "trash"].includes(name)) return deep(parsed.operands);
  if (["mkdir", "touch", "tee", "truncate", "sponge"].includes(name)) return flat(parsed.operands);
  if (["cp", "mv", "ln", "install", "rsync"].includes(name)) return copied(name, args);
  if (["chmod", "chown", "chgrp"].includes(name)) {
    // The mode or owner comes first, unless it looks like an option or is taken from a file.
    const paths = parsed.operands.slice(hasOption(parsed, "--reference", "-r", "-w", "-x") ? 0 : 1);
    return flat([...paths, ...hasOption(parsed, "-R", "--recursive") ? paths.map(contentsOf) : []]);
  }
  if (name === "sed" || name === "gsed") {
    // On macOS, `-i ''` means no suffix.
    return editedInPlace(args.filter(({ text }) => text !== ""), "-e -f --expression --file", {
      anywhere: true,
    });
  }
  if (name === "perl") return editedInPlace(args, "-e -E", { valued: "-M -m -I -F" });
  if (name === "dd") {
    const outputs = args.filter(({ text }) => text.startsWith("of="));
    return flat(outputs.map((word) => ({ ...word, text: word.text.slice(3) })));
  }
  if (name === "find") return args.some(({ text }) => text === "-delete") ? flat(findRoots(args)) : [];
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

/** Undefined for a program whose arguments are not understood. */
export function writesOf({ words: [program, ...args], cwd, writes }: Invocation): Write[] | undefined {
  if (program === undefined) return flat(writes);
  const found = named(programOf(program), args);
  return found && writesFrom(cwd, found);
}
