/** The commands that overwrite or empty a file, or make a folder match another. */
import { basename } from "../../lib/paths.ts";
import { printable } from "../../lib/text.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, originOf, pathFrom, programOf, type Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { discarding } from "../lib/discarding.ts";
import { hostOf } from "../lib/hosts.ts";
import type { Landing } from "../lib/losses.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { unpackedBy } from "./archives.ts";
import { type Copier, COPIERS, MIRRORS, RCLONE_OPTIONS } from "./copiers.ts";
import { FD } from "./fd.ts";
import { isRemote, Landings } from "./landings.ts";
import { type Rewrite, rewritesBy } from "./redirections.ts";

const PURGES = ["purge", "delete", "deletefile"];
const MIRRORING = { does: "delete what a copy's source lacks", safer: "copy without deleting anything" };

/** A folder that cannot be looked at is judged as if it were removed. The cloud's rows judge a bucket. */
function unseen(path: Word, row: Copier, { cwd }: Invocation, { machine }: Reading): Found[] {
  if (isRemote(path) && row.verb) return [];
  const host = isRemote(path) ? printable(hostOf(path).text, 60) : undefined;
  const target = host
    ? { path: { ...path, text: path.text.replace(/^[^/]*:/, "") }, real: "/", deep: true }
    : machine.target({ path: pathFrom(cwd, path), deep: true }, cwd);
  return [{ ...discarding({ of: "files", targets: [target], isRecursive: true, host }), ...MIRRORING }];
}

function copied(row: Copier, invocation: Invocation, landings: Landings, reading: Reading): Found[] {
  const { words, cwd, stdin } = invocation;
  const grammar = { valued: `${row.valued} ${row.excludes}`, flags: `${row.deletes} -m -r`, anywhere: true };
  const args = splitArguments(words.slice(1), grammar);
  const has = (options?: string | true): boolean => options === true || hasOption(args, ...listOf(options));
  const verb = listOf(row.verb);
  if (verb.some((word, at) => args.operands[at]?.text !== word)) return [];
  if (has(row.idle) || has("--help") || (row.needs && !has(row.needs))) return [];
  // A sync has two paths, so any more are the values of options that its row lacks.
  const hasValues = row.merges === "always" && args.operands.length > verb.length + 2;
  const sources = args.operands.filter((_, at) => at >= verb.length && !(hasValues && args.unsure.has(at)));
  const destination = optionValue(args, "-t", "--target-directory") ?? sources.pop();
  if (!destination || sources.length === 0) return [];
  const deletes = has(row.deletes);
  const isFound = landings.isFound(destination);
  if (isRemote(destination) && !COPIERS.includes(row) || !(isFound || pathFrom(cwd, destination).known)) {
    return deletes ? unseen(destination, row, invocation, reading) : [];
  }
  // With nobody at a terminal, the answer to -i is no.
  const declines = COPIERS.includes(row) && !stdin &&
    args.options.findLast(([name]) => /^-[if]$/.test(name))?.[0] === "-i";
  const update = optionValue(args, "--update")?.text;
  const keeps = has(row.keeps) || declines || update?.startsWith("none");
  if (keeps && !deletes) return [];
  const found = (isFound ? landings.expanded(destination) : [destination]).flatMap((one) =>
    landings.of(sources, one, {
      isRecursive: has(row.recurses),
      followsLinks: row.followsLinks,
      isMerged: ({ text }) =>
        row.merges ? row.merges === "always" || text.endsWith("/") : has("-T --no-target-directory"),
    }, deletes)
  );
  if (found.length === 0) return [];
  const act = discarding({
    of: "contents",
    landings: found,
    replaces: keeps ? "none" : has(row.updates) && update !== "all" ? "older" : "all",
    deletes,
    spared: has("--delete-excluded")
      ? []
      : optionValues(args, ...listOf(row.excludes)).map(({ text }) => text),
  });
  return [deletes ? { ...act, ...MIRRORING } : act];
}

/** The cloud's rows judge the same on a remote. */
function purged({ words, cwd }: Invocation, { machine }: Reading): Found[] {
  const args = splitArguments(words.slice(1), { valued: `${RCLONE_OPTIONS} --exclude`, anywhere: true });
  const [verb, path] = args.operands;
  if (!PURGES.includes(verb?.text) || !path?.known || isRemote(path) || hasOption(args, "-n", "--dry-run")) {
    return [];
  }
  const names = optionValues(args, "--include").map(({ text }) => text);
  const filter = names.length > 0 && !/[/{]/.test(names.join()) ? { names, paths: [] } : undefined;
  const targets = [machine.target({ path: pathFrom(cwd, path), deep: true }, cwd)];
  return [discarding({ of: "files", targets, isRecursive: true, filter })];
}

function rewritten(
  { path, how, source, text }: Rewrite,
  landings: Landings,
  { machine }: Reading,
): Landing[] {
  const isCopy = { isRecursive: false, followsLinks: true, isMerged: () => true };
  if (how === "copies") return landings.of([source!], path, isCopy, false);
  // A text that is made from the file is an edit of it.
  if (text && originOf([text]).split(/[\s/<"'()]+/).includes(basename(path.text))) return [];
  return landings.expanded(path).flatMap((word) => landings.standing(word) ?? [])
    .filter((to) => machine.holdsData(literal(to)))
    .map((to) => ({ to, text: text?.text, onlyEdits: how === "restores" }));
}

function actsOf(invocation: Invocation, landings: Landings, reading: Reading): Found[] {
  const { machine } = reading;
  const rewrites = rewritesBy(invocation, machine.host.home);
  const taken = [
    ...rewrites.flatMap((one) => rewritten(one, landings, reading)),
    ...unpackedBy(invocation, machine, landings).flatMap(({ path, stamp }) => {
      const to = machine.holdsData(path) && landings.standing(path, false);
      return to ? { to, stamp } : [];
    }),
  ];
  if (taken.length > 0) {
    const empties = rewrites[0]?.how === "empties";
    const act = discarding({ of: "contents", landings: taken, replaces: "all", empties });
    return [empties ? { ...act, does: "empty files", safer: rewrites[0].safer } : act];
  }
  const name = programOf(invocation.words[0]);
  return [
    ...name === "rclone" ? purged(invocation, reading) : [],
    ...[...COPIERS, ...MIRRORS].filter(({ programs }) => listOf(programs).includes(name))
      .flatMap((row) => copied(row, invocation, landings, reading)),
  ];
}

const NAMED: readonly Pick<Copier, "programs" | "verb">[] = [
  ...MIRRORS,
  { programs: "tar gtar bsdtar unzip" },
  ...PURGES.map((verb) => ({ programs: "rclone", verb })),
];

/** The programs that are not named are read once `mayOverwrite` has found something in their way. */
const COPIES: Family = {
  kind: "discard",
  programs: [...new Set(NAMED.flatMap(({ programs }) => listOf(programs)))],
  verbsOf: (program) =>
    NAMED.flatMap(({ programs, verb = "" }) => listOf(programs).includes(program) ? verb : []),
  mention: /\brsync\b[^\n]{0,200}\s--del/,
  runsAsArguments: () => false,
  reader(reading) {
    let find: Invocation | undefined;
    return (invocation, written) => {
      if (programOf(invocation.words[0]) === "find") find = invocation;
      const landings = new Landings(invocation, written, reading, find);
      for (const act of actsOf(invocation, landings, reading)) reading.add(invocation, act);
    };
  },
};

export const FAMILIES: readonly Family[] = [COPIES, FD];
