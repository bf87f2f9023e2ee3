/** `fd` with a command to run is read as the `find` that picks the same files, or more. */
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Launch } from "../../shell/types.ts";
import { literal, programOf, unknown, type Word } from "../../shell/word.ts";
import type { Family } from "../lib/reading.ts";

const PROGRAMS = ["fd", "fdfind"];
const RUNS = "-x|-X|--exec|--exec-batch";
const VALUED =
  `-e --extension -t --type -d --max-depth --min-depth --exact-depth -E --exclude -S --size -o --owner
  -c --color -j --threads --changed-within --changed-before --newer --older --search-path --base-directory -C
  --ignore-file --max-results --batch-size --and --format --path-separator`;
const TYPES: Readonly<Record<string, string>> = { f: "-type f", d: "-type d", l: "-type l", e: "-empty" };
const PART_OF_PATH = /\{(\.|\/|\/\/|\/\.)\}/;

/** The wildcards that fit at least what a regex does. None, if only a real regex could tell. */
function wildcardsFor(regex: string): string[] {
  const [, before, choices, after] = /^([^()|]*)\(([^()]*)\)([^()|]*)$/.exec(regex) ?? [, "", regex, ""];
  const all = choices!.split("|").map((one) => before + one + after);
  if (!all.every((one) => /^\^?(\\\.|\.[*+]?|[\w-])+\$?$/.test(one))) return [];
  return all.map((one) =>
    `*${one}*`.replace(/^\*\^|\$\*$/g, "").replace(/\\\.|\.[*+]?/g, (part) => part === "\\." ? "." : "*")
  );
}

function launchesOf(words: readonly Word[]): Launch[] {
  const start = words.findIndex(({ text }) => new RegExp(`^(${RUNS})$`).test(text));
  if (start < 0) return [];
  const end = words.findIndex(({ text }, at) => at > start && text === ";") >>> 0;
  const command = words.slice(start + 1, end);
  const args = splitArguments([...words.slice(0, start), ...words.slice(end + 1)], {
    valued: VALUED,
    anywhere: true,
  });
  const cwd = optionValue(args, "-C", "--base-directory");
  if (command.some(({ text }) => PART_OF_PATH.test(text))) {
    return [{
      words: command.map((word) =>
        /\{[./]*\}/.test(word.text) ? unknown(word.text.replace(/\{[./]*\}/g, "$$_")) : word
      ),
      cwd,
    }];
  }
  const [pattern, ...roots] = args.operands;
  const extensions = optionValues(args, "-e", "--extension").map(({ text }) =>
    `*.${text.replace(/^\./, "")}`
  );
  const isName = pattern?.known && !hasOption(args, "-p", "--full-path");
  const own = !isName
    ? []
    : hasOption(args, "-g", "--glob")
    ? [pattern.text].filter((one) => !/[{/]/.test(one))
    : wildcardsFor(pattern.text);
  const names = (extensions.length > 0 ? extensions : own).flatMap((name) => ["-o", "-iname", name]).slice(1);
  const types = optionValues(args, "-t", "--type").map(({ text }) => text === "executable" ? "f" : text[0]);
  const type = types.includes("e") ? "e" : types.length === 1 ? types[0] : "";
  const depth = optionValue(args, "-d", "--max-depth", "--exact-depth");
  const tests = [
    ...depth ? ["-maxdepth", depth.text] : [],
    ...TYPES[type]?.split(" ") ?? [],
    ...names,
    "-exec",
  ];
  const found = command.some(({ text }) => text.includes("{}")) ? [] : ["{}"];
  return [{
    words: [
      literal("find"),
      ...roots,
      ...optionValues(args, "--search-path"),
      ...tests.map(literal),
      ...command,
      ...[...found, ";"].map(literal),
    ],
    cwd,
  }];
}

export const FD: Family = {
  kind: "discard",
  programs: PROGRAMS,
  verbsOf: () => [RUNS],
  runsAsArguments: (words) => launchesOf(words.slice(1)).length > 0,
  reader: () => ({ words: [program, ...words] }) => {
    const launches = PROGRAMS.includes(programOf(program)) ? launchesOf(words) : [];
    return launches.length > 0 ? { launches } : undefined;
  },
};
