/** A program that is not known may be a wrapper, so an unquoted command among its arguments is taken to run. */
import { OTHER_SHELLS } from "../shell/languages.ts";
import { optionValues, splitArguments } from "../shell/options.ts";
import { READERS } from "../shell/read_only.ts";
import { JS_RUNNERS } from "../shell/runners.ts";
import { textLaunches } from "../shell/text_runners.ts";
import type { Invocation, Launch } from "../shell/types.ts";
import { literal, programOf, toolNameOf, type Word } from "../shell/word.ts";
import { isWrapper, SHELLS } from "../shell/wrappers.ts";
import { writesOf } from "../shell/writes.ts";
import { TASK_PROGRAMS } from "../scripts/recipes.ts";
import { type Families, hasFamily, isIn } from "./families.ts";
import { isLauncher, launchedFrom, MAX_STARTERS } from "./lib/launchers.ts";

/** In any program, these most likely take a command. */
const COMMAND_OPTIONS = "--command --cmd --exec --run";
const STARTERS = new Set([
  ...TASK_PROGRAMS,
  ...SHELLS,
  ...OTHER_SHELLS.filter((name) => name !== "cmd"),
  ...JS_RUNNERS,
]);
const isStarter = (program: string): boolean => STARTERS.has(program) || hasFamily(program);

/** These are also other tools' verbs, as in `docker rm web`, so they count only before a whole path. */
const FILE_PROGRAMS = /^(rm|mv|cp|ln|tee)$/;

/** Whether the name at `start` is a command, and not data. */
function runsFrom(words: readonly Word[], start: number, families: Families): boolean {
  const all = families.of(toolNameOf(words[start]));
  return !all[0]?.runsAsArguments ||
    all.some((family) => family.runsAsArguments?.(words.slice(start), words.slice(0, start)));
}

const runsNothing = (words: readonly Word[]): boolean =>
  isIn("mail", programOf(words[0])) ||
  (programOf(words[0]) !== "git" &&
    writesOf({ words, cwd: literal("/"), writes: [], via: [] }) !== undefined);

/** Gatehouse's `explain` is given a command, and runs nothing. */
function isExplanation(words: readonly Word[]): boolean {
  const start = [programOf(words[0]), ...words.slice(1, 6).map(({ text }) => text)].filter((text) =>
    text !== "-q"
  );
  return /^(gatehouse|deno task( gatehouse)?) explain /.test(start.join(" "));
}

export function trailingCommand(invocation: Invocation, families: Families): Launch[] {
  const { words } = invocation;
  const name = programOf(words[0]);
  if (READERS.has(name) || isWrapper(name) || JS_RUNNERS.includes(name) || name === "ssh") return [];
  if (isExplanation(words)) return [];
  const given = optionValues(
    splitArguments(words.slice(1), { valued: COMMAND_OPTIONS, anywhere: true }),
    ...COMMAND_OPTIONS.split(" "),
  );
  if (given.length > 0 && !textLaunches(name, invocation)) {
    return [...given.map((script) => ({ script, via: name })), ...commandAmong(name, words, families)];
  }
  return commandAmong(name, words, families);
}

function commandAmong(name: string, words: readonly Word[], families: Families): Launch[] {
  if (name === "concurrently") {
    return words.slice(1).map((word) => ({
      script: { ...word, text: word.text.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") },
    }));
  }
  if (FILE_PROGRAMS.test(name)) return [];
  // A tool's name may also be an option's value, as in `uv run --with mkdocs mkdocs gh-deploy`.
  const starts = words.flatMap((word, index) =>
    index > 0 && !word.quoted && isStarter(toolNameOf(word)) ? [index] : []
  );
  const start = starts.find((index, tried) => tried === MAX_STARTERS || runsFrom(words, index, families));
  const launched = launchedFrom(words);
  const script = launched.find((at) => words[at - 1].text === "--" && words[at]?.text.includes("/"));
  // A program that may run the known one is left out, or that would be found twice.
  const others = launched.filter((at) => start === undefined || (at < start && runsNothing(words.slice(at))));
  const found = script ? [script] : [...others, start ?? []].flat();
  const file = words.findIndex(({ text, quoted }) => !quoted && FILE_PROGRAMS.test(text));
  const changesFiles = found.length === 0 && file > 0 &&
    words.slice(file).some(({ text }) => text.startsWith("/"));
  return (changesFiles ? [file] : found).map((at) => ({ words: words.slice(at) }));
}

/** A launcher without the command that it runs, whose words are that command's business. */
export function ownPart(invocation: Invocation, families: Families): Invocation {
  const { words } = invocation;
  const [launch] = isLauncher(words[0]) ? trailingCommand(invocation, families) : [];
  // A path may be the operand of a script, as in `python tool.py run ./file`.
  const isCommand = launch && "words" in launch && /^[\w-]+$/.test(launch.words[0]?.text ?? "");
  return isCommand ? { ...invocation, words: words.slice(0, -launch.words.length) } : invocation;
}
