/** The commands that a site's `publish_commands` lists. */
import { dirname, expandHome, resolve } from "../../lib/paths.ts";
import { READERS } from "../../shell/read_only.ts";
import { PACKAGE_MANAGERS } from "../../shell/runners.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, literalWords, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { isWrapper, SHELLS } from "../../shell/wrappers.ts";
import { commandStart } from "../../../guards/publish/config/entries.ts";
import type { Publish, Reading, Target } from "../../../guards/publish/deployers/lib/deployer.ts";
import {
  knownPart,
  liveTarget,
  publishOf,
  type SiteDeploy,
  sitesAt,
  UNSETTLED,
} from "../../../guards/publish/deployers/lib/site_deploy.ts";
import { isOpen } from "../lib/tool_call.ts";
import { isLauncher, Launchers, RUNS } from "../../../guards/publish/deployers/lib/typed.ts";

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
      return patternOf(wanted).test(at === 0 ? programOf(word) : word.text);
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

interface Open {
  readonly deploy: SiteDeploy;
  readonly target: Target;
  /** How many publishes had been found before it. */
  readonly before: number;
}

export class ListedCommands {
  readonly #launchers = new Launchers();
  #open?: Open;

  constructor(private readonly reading: Reading) {}

  /** Whether the reading is inside a listed command, which an approval covers whole. */
  get isInside(): boolean {
    return this.#open !== undefined;
  }

  async enter(invocation: Invocation): Promise<void> {
    const { facts, publishes } = this.reading;
    if (this.#open || invocation.words.length === 0) return;
    for (const entry of await facts.listedCommands()) {
      const wanted = essence(literalWords(commandStart(entry)));
      const folder = commandsIn(invocation.words, wanted)
        .map((words) => folderIfListed(wanted, words, invocation.cwd, facts.host.home)).find(Boolean);
      if (folder === undefined || wanted.length === 0) continue;
      const typed = this.#launchers.typed(invocation);
      const deploy = {
        invocation,
        typed,
        title: "a listed publish command of",
        service: "the site's host",
        mayPush: true,
        mayCommit: true,
      };
      const target = await this.#targetOf(deploy, entry, folder);
      if (target) return void (this.#open = { deploy, target, before: publishes.length });
    }
    this.#launchers.note(invocation);
  }

  async #targetOf(deploy: SiteDeploy, entry: string, folder: Word): Promise<Target | undefined> {
    const { facts, history, isPrecise, cwd } = this.reading;
    if (!isPrecise) return UNSETTLED;
    const doubt = history.doubtAbout(folder);
    const paths = [knownPart(folder), ...doubt ? [cwd] : []];
    const sites = (await Promise.all(paths.map((path) => sitesAt(path, facts)))).flat();
    const at = sites.find(({ site }) => site.publishCommands?.includes(entry));
    return at && (doubt ? { doubt } : liveTarget(deploy, at, facts));
  }

  /** Once all that a command starts has been read, a listed one stands for the publishes of its site among that. */
  async leave(invocation: Invocation): Promise<void> {
    if (this.#open?.deploy.invocation !== invocation) return;
    const { deploy, target, before } = this.#open;
    this.#open = undefined;
    const { publishes, facts, isPrecise } = this.reading;
    const file = isPrecise ? await facts.config() : undefined;
    if (file?.state !== "loaded" || !("live" in target)) {
      return void publishes.push(publishOf(deploy, target));
    }
    const kept: Publish[] = [];
    let isKnownAlready = false;
    for (const inner of publishes.splice(before)) {
      const its = await inner.target(file.value);
      // Listing `git push` must not lift the rules for a push.
      const isItself = inner.invocation.via.length === invocation.via.length && !("harmless" in its);
      isKnownAlready ||= isItself;
      const isApart = "ownerOnly" in its || ("live" in its && its.live.recordKey !== target.live.recordKey);
      if (isItself || isApart) kept.push(inner);
    }
    publishes.push(...isKnownAlready ? [] : [publishOf(deploy, target)], ...kept);
  }
}
