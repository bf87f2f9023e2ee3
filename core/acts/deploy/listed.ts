/** The commands that a site's `publish_commands` lists. */
import { dirname, expandHome, resolve } from "../../lib/paths.ts";
import { READERS } from "../../shell/read_only.ts";
import { PACKAGE_MANAGERS } from "../../shell/runners.ts";
import type { Command } from "../../shell/types.ts";
import { literal, literalWords, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { isWrapper, SHELLS } from "../../shell/wrappers.ts";
import type { Found } from "../lib/act.ts";
import { isLauncher, RUNS } from "../lib/launchers.ts";
import type { Machine } from "../lib/machine.ts";
import { isOpen } from "../rows/call.ts";

const INTERPRETER = /^((ba|z|da)?sh|python[\d.]*|node|ruby|perl|npx|bunx|pnpx)$/;
const CHDIR = /^(?:-C|--(?:directory|dir|prefix|cwd))(?:=(.+))?$/s;
const MAX_STARTS = 8;

/** Without the interpreter before a script, and with one spelling for running a package's script. */
function essence(words: readonly Word[]): readonly Word[] {
  const name = programOf(words[0]);
  if (PACKAGE_MANAGERS.includes(name)) {
    const run = words.findIndex(({ text }) => text === "run" || text === "run-script");
    return [literal("npm"), ...words.slice(1).filter((_, index) => index + 1 !== run)];
  }
  const script = INTERPRETER.test(name) ? words.findIndex(({ text }, at) => at > 0 && text[0] !== "-") : -1;
  const runsNoFile = words.slice(1, script).some(({ text }) => /^(-[a-z]*c|-n|--check)$/.test(text));
  return script < 0 || runsNoFile ? words : words.slice(script);
}

/** A `*` stands for any part of a name. Permission rules write `deploy:*` for `deploy` with any arguments. */
function patternOf(wanted: string, start: string = "^"): RegExp {
  const escaped = wanted.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replace(/(:|\\\.)\*$/, "($1*)?");
  return new RegExp(`${start}${escaped.replace(/\*+/g, "[^/]*")}$`);
}

/** The folder whose site the command belongs to, if it starts with the entry's words. Options may stand between. */
function folderIfListed(
  entry: readonly Word[],
  words: readonly Word[],
  cwd: Word,
  home: string,
): Word | undefined {
  let [folder, at] = [cwd, 0];
  const isSame = (wanted: string, word: Word): boolean => {
    if (at > 0 && isOpen(word) && !word.text.includes("/")) return true;
    if (!/^[^-].*[/.]|^[./]/.test(wanted)) {
      // A Mac finds a program in any case, and an editor may capitalise the first word.
      return at === 0
        ? patternOf(wanted.toLowerCase()).test(programOf(word).toLowerCase())
        : patternOf(wanted).test(word.text);
    }
    const [path, full] = [pathFrom(cwd, word), expandHome(wanted, home)];
    const isFile = patternOf(resolve("/", full), "").test(resolve("/", path.text));
    if (isFile && path.known && !/^(\/|\.\.)/.test(full)) {
      folder = { ...path, text: dirname(resolve(path.text)) };
    }
    return isFile || patternOf(wanted).test(word.text);
  };
  for (const { text: wanted } of entry) {
    for (; at < words.length && !isSame(wanted, words[at]); at++) {
      if (at === 0 || (words[at].text[0] !== "-" && !/^-[^=]+$/.test(words[at - 1].text))) return undefined;
    }
    if (at++ === words.length) return undefined;
  }
  const option = words.findLastIndex(({ text }) => CHDIR.test(text));
  const joined = option < 0 ? undefined : CHDIR.exec(words[option].text)![1];
  const dir = joined ? { ...words[option], text: joined } : option > 0 && words[option + 1];
  return dir && folder === cwd ? pathFrom(cwd, dir) : folder;
}

/** The command itself, and what it may run if the shell reader does not know it for a wrapper. */
function commandsIn(words: readonly Word[], entry: readonly Word[]): (readonly Word[])[] {
  const name = programOf(words[0]);
  const isListed = entry.length > 0 && name === programOf(entry[0]);
  if (isWrapper(name) && !SHELLS.includes(name) && !isListed) return [];
  // One word after `--` may as well be a file, as in `git checkout -- ship.sh`.
  const mayWrap = isLauncher(words[0]) || (entry.length > 1 && !READERS.has(name) && name !== "git");
  const starts = mayWrap ? words.flatMap(({ text }, index) => RUNS.test(text) ? [index + 1] : []) : [];
  return [0, ...starts.slice(0, MAX_STARTS)].map((start) => essence(words.slice(start)));
}

/** Without an ending that stands for any arguments, which may always follow. */
export const commandStart = (entry: string): string => entry.trim().replace(/(\s+(\.?\*+|\.{3}|…))+$/, "");

/** The folder that a command acts in, if it starts with the words of one of the owner's entries. */
export function listedFolder(entry: string, { words, cwd }: Command, home: string): Word | undefined {
  const wanted = essence(literalWords(commandStart(entry)));
  if (words.length === 0 || wanted.length === 0) return undefined;
  return commandsIn(words, wanted).map((words) => folderIfListed(wanted, words, cwd, home)).find(Boolean);
}

/** A deploy for each of the owner's entries that the command fits. Only the site that lists the entry is concerned. */
export function listedDeploy(command: Command, { listed, host }: Machine): Found[] {
  return listed.commands.flatMap((entry) => {
    const folder = listedFolder(entry, command, host.home);
    if (folder === undefined) return [];
    const service = "the site's host";
    return { kind: "deploy", folder, service, files: [], configs: [], mayPush: true, listedAs: entry };
  });
}
