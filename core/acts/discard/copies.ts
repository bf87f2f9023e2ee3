/** The commands that overwrite or empty a file, or make a folder match another. */
import { printable } from "../../lib/text.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation, Written } from "../../shell/types.ts";
import { literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { discarding } from "../lib/discarding.ts";
import { hostOf } from "../lib/hosts.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { type Copier, COPIERS, MIRRORS } from "./copiers.ts";
import { FD } from "./fd.ts";
import { isRemote, Landings } from "./landings.ts";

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
  if (isRemote(destination) && row.deletes || !pathFrom(cwd, destination).known) {
    return deletes ? unseen(destination, row, invocation, reading) : [];
  }
  // With nobody at a terminal, the answer to -i is no.
  const declines = !row.deletes && !stdin &&
    args.options.findLast(([name]) => /^-[if]$/.test(name))?.[0] === "-i";
  const update = optionValue(args, "--update")?.text;
  const keeps = has(row.keeps) || declines || update?.startsWith("none");
  if (keeps && !deletes) return [];
  const found = landings.of(sources, destination, {
    isRecursive: has(row.recurses),
    followsLinks: row.followsLinks,
    isMerged: ({ text }) =>
      row.merges ? row.merges === "always" || text.endsWith("/") : has("-T --no-target-directory"),
  }, deletes);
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

/** The files that a command leaves with nothing of what they held. */
function emptiedBy({ words: [program, ...words], empties }: Invocation): readonly Word[] {
  if (empties) return [empties];
  const name = programOf(program);
  if (name === "cp") return words.at(-2)?.text === "/dev/null" ? words.slice(-1) : [];
  if (name === "dd") {
    const isBlank = words.some(({ text }) => /^if=\/dev\/(null|zero|u?random)$/.test(text)) &&
      !words.some(({ text }) => /notrunc|^seek=|append/.test(text));
    return words.flatMap((word) =>
      isBlank && word.text.startsWith("of=") ? { ...word, text: word.text.slice(3) } : []
    );
  }
  if (name !== "truncate") return [];
  const args = splitArguments(words, { valued: "-s --size -r --reference", anywhere: true });
  return /^<?0+[a-z]*$/i.test(optionValue(args, "-s", "--size")?.text ?? "") ? args.operands : [];
}

function actsOf(invocation: Invocation, written: Written, reading: Reading): Found[] {
  const landings = new Landings(invocation, written, reading);
  const emptied = emptiedBy(invocation).flatMap((word) => landings.expanded(word))
    .flatMap((word) => landings.standing(word) ?? []).filter((path) =>
      reading.machine.holdsData(literal(path))
    );
  if (emptied.length > 0) {
    const loss = {
      of: "contents",
      landings: emptied.map((to) => ({ to })),
      replaces: "all",
      empties: true,
    } as const;
    return [{ ...discarding(loss), does: "empty files" }];
  }
  const name = programOf(invocation.words[0]);
  const row = [...COPIERS, ...MIRRORS].find(({ programs }) => listOf(programs).includes(name));
  return row ? copied(row, invocation, landings, reading) : [];
}

/** Only the mirrors are named. The others are read once `mayOverwrite` has found something in their way. */
const COPIES: Family = {
  kind: "discard",
  programs: MIRRORS.flatMap(({ programs }) => listOf(programs)),
  verbsOf: (program) =>
    MIRRORS.flatMap(({ programs, verb = "" }) => listOf(programs).includes(program) ? verb : []),
  mention: /\brsync\b[^\n]{0,200}\s--del/,
  runsAsArguments: () => false,
  reader: (reading) => (invocation, written) => {
    for (const act of actsOf(invocation, written, reading)) reading.add(invocation, act);
  },
};

export const FAMILIES: readonly Family[] = [COPIES, FD];
