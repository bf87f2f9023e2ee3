/** A program that is not known may be a wrapper, so an unquoted command among its arguments is taken to run. */
import { optionValues, splitArguments } from "../shell/options.ts";
import { READERS } from "../shell/read_only.ts";
import { JS_RUNNERS } from "../shell/runners.ts";
import { textLaunches } from "../shell/text_runners.ts";
import type { Invocation, Launch } from "../shell/types.ts";
import { programOf, type Word } from "../shell/word.ts";
import { isWrapper, SHELLS } from "../shell/wrappers.ts";
import { toolNameOf } from "../../guards/publish/lib/invocation.ts";
import { KNOWN_PROGRAMS } from "../../guards/publish/command/known_programs.ts";

/** Of the names in one command. The next is taken to run, so that reading it counts towards the limits. */
const MAX_STARTERS = 8;
/** In any program, these most likely take a command. */
const COMMAND_OPTIONS = "--command --cmd --exec --run";
const STARTERS = new Set([...KNOWN_PROGRAMS, ...SHELLS, ...JS_RUNNERS]);

/** Whether the name at `start` is a command, and not data. */
export type RunsFrom = (words: readonly Word[], start: number) => boolean;

/** Gatehouse's `explain` is given a command, and runs nothing. */
function isExplanation(words: readonly Word[]): boolean {
  const start = [programOf(words[0]), ...words.slice(1, 6).map(({ text }) => text)].filter((text) =>
    text !== "-q"
  );
  return /^(gatehouse|deno task( gatehouse)?) explain /.test(start.join(" "));
}

export function trailingCommand(invocation: Invocation, runsFrom: RunsFrom): Launch[] {
  const { words } = invocation;
  const name = programOf(words[0]);
  if (READERS.has(name) || isWrapper(name) || JS_RUNNERS.includes(name) || name === "ssh") return [];
  if (isExplanation(words)) return [];
  const given = optionValues(
    splitArguments(words.slice(1), { valued: COMMAND_OPTIONS, anywhere: true }),
    ...COMMAND_OPTIONS.split(" "),
  );
  if (given.length > 0 && !textLaunches(name, invocation)) {
    return [...given.map((script) => ({ script, via: name })), ...commandAmong(name, words, runsFrom)];
  }
  return commandAmong(name, words, runsFrom);
}

function commandAmong(name: string, words: readonly Word[], runsFrom: RunsFrom): Launch[] {
  if (name === "concurrently") {
    return words.slice(1).map((word) => ({
      script: { ...word, text: word.text.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") },
    }));
  }
  const dashes = words.findIndex(({ text }) => text === "--");
  const runsPath = dashes > 0 && words[dashes + 1]?.text.includes("/") &&
    (name === "dotenv" || /^(run|exec|x)$/.test(words[1].text));
  if (runsPath) return [{ words: words.slice(dashes + 1) }];
  // A tool's name may also be an option's value, as in `uv run --with mkdocs mkdocs gh-deploy`.
  const starts = words.flatMap((word, index) =>
    index > 0 && !word.quoted && STARTERS.has(toolNameOf(word)) ? [index] : []
  );
  const start = starts.find((index, tried) => tried === MAX_STARTERS || runsFrom(words, index));
  return start === undefined ? [] : [{ words: words.slice(start) }];
}
