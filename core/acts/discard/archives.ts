/** The files that tar or unzip would put on the disk, by the archive's own list. */
import { countWork } from "../../lib/deadline.ts";
import { fitsExactly } from "../../lib/wildcards.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import type { Stamp } from "../lib/losses.ts";
import type { Machine } from "../lib/machine.ts";
import { listOf } from "../lib/words.ts";
import type { Member } from "./archive_lists.ts";
import type { Landings } from "./landings.ts";

const TAR = {
  valued: "-f --file -C --directory --strip-components --exclude -X -T -I",
  keeps: "-k --keep-old-files --skip-old-files --backup -O --to-stdout --one-top-level --transform",
};

interface Unpacking {
  readonly archive?: Word;
  readonly folder?: Word;
  readonly format: "tar" | "zip";
  /** Patterns for the members that it takes, if not all, and for those that it leaves out. */
  readonly wanted: readonly Word[];
  readonly spared: readonly Word[];
  /** Where the part of a member's path that is kept starts, as `slice` counts. */
  readonly start: number;
}

function unpacking({ words: [program, ...words], stdin }: Invocation): Unpacking | undefined {
  if (programOf(program) === "unzip") {
    const cut = words.findIndex(({ text }) => text === "-x") >>> 0;
    const args = splitArguments(words, { valued: "-d -P", anywhere: true });
    // Without -o it asks, and nobody answers.
    if (!hasOption(args, "-o") || hasOption(args, "-l", "-t", "-p", "-c", "-v", "-n")) return undefined;
    const spared = words.slice(cut + 1);
    const [archive, ...wanted] = args.operands.filter((word) => !spared.includes(word));
    const start = hasOption(args, "-j") ? -1 : 0;
    return { archive, folder: optionValue(args, "-d"), format: "zip", wanted, spared, start };
  }
  if (!/^(g|bsd)?tar$/.test(programOf(program))) return undefined;
  // Its first options need no dash.
  const dashed = words.map((word, at) =>
    at === 0 && word.text[0] !== "-" ? literal(`-${word.text.replace(/f(.+)/, "$1f")}`) : word
  );
  const args = splitArguments(dashed, { ...TAR, anywhere: true });
  if (!hasOption(args, "-x", "--extract", "--get") || hasOption(args, ...listOf(TAR.keeps))) return undefined;
  const named = optionValue(args, "-f", "--file");
  return {
    archive: named && named.text !== "-" ? named : stdin?.file ? literal(stdin.file) : undefined,
    folder: optionValue(args, "-C", "--directory"),
    format: "tar",
    wanted: args.operands,
    spared: optionValues(args, "--exclude").map(({ text }) => literal(`*${text}`)),
    start: Number(optionValue(args, "--strip-components")?.text ?? 0),
  };
}

const listed = new WeakMap<Machine, Map<string, Member[]>>();

/** Nothing, for an archive that is not on the disk yet, is damaged, or is packed in some other way. */
export function unpackedBy(
  invocation: Invocation,
  machine: Machine,
  landings: Landings,
): { path: Word; stamp: Stamp }[] {
  const how = unpacking(invocation);
  if (!how?.archive) return [];
  const [archive, folder] = [how.archive, how.folder ?? literal(".")].map((one) =>
    pathFrom(invocation.cwd, one)
  );
  if (
    !folder.known || !machine.exists(archive) || !machine.holdsData(archive) ||
    landings.isTemporary(machine.target({ path: folder, deep: false }, invocation.cwd).real)
  ) return [];
  const lists = listed.get(machine) ?? listed.set(machine, new Map()).get(machine)!;
  const members = lists.get(archive.text);
  if (!members) {
    machine.waitFor(archive.text, async () => {
      const list = (await import("./archive_lists.ts"))[how.format];
      lists.set(archive.text, await list(archive.text).catch(() => []));
    });
  }
  const partsOf = (name: string): string[] => name.split("/").filter(Boolean);
  const plain = (name: string): string => `${partsOf(name).filter((part) => part !== ".").join("/")}/`;
  const isAmong = (patterns: readonly Word[], name: string): boolean =>
    patterns.some(({ text }) => fitsExactly(plain(name), `${plain(text)}*`.replace(/^\//, "")));
  return (members ?? []).flatMap(({ name, ...stamp }) => {
    countWork(1 + how.wanted.length + how.spared.length);
    const isTaken = (how.wanted.length === 0 || isAmong(how.wanted, name)) && !isAmong(how.spared, name);
    return isTaken
      ? { path: literal([folder.text, ...partsOf(name).slice(how.start)].join("/")), stamp }
      : [];
  });
}
