/** The changes to an installed Gatehouse that a shell command would make. */
import type { Act, Run } from "../acts/lib/act.ts";
import { clientNamed, CLIENTS } from "../clients/mod.ts";
import type { Host } from "../lib/host.ts";
import { basename, followLinks, isInside, resolve } from "../lib/paths.ts";
import { foreignCode, leavesOperandsAlone, mayTouch, possibleWrites } from "../shell/possible_writes.ts";
import { READERS } from "../shell/read_only.ts";
import { originOf, pathFrom, programOf, traceOf, unknown, type Word } from "../shell/word.ts";
import { type Write, writesOf } from "../shell/writes.ts";
import { findRoots } from "../shell/xargs_find.ts";
import { namesPath } from "./areas.ts";
import { type Change, ownFileChange, shownPath } from "./changes.ts";
import { hookConfigChange, reachesHook } from "./git_config.ts";
import { configFiles, gitDirOf, HOOK_TEXT, hookChange, isGitHook } from "./git_hooks.ts";
import { ownCommandOf, ownersCommand, READING_COMMANDS } from "./own_commands.ts";
import { isClientsOwn, namesOverride, overrideChange, projectClient } from "./project_settings.ts";

/** One of the owner's commands in text that something else may run. */
const OWNERS_COMMAND =
  /\bgatehouse\W{1,6}(uninstall|pause|setup|screening\W{1,6}prune)\b(?![^\n;&|]{0,200}--(dry-run|help))/;
const OWN_FOLDERS = /(^|[\s/'"])\.(gatehouse\/|synthesis\/(publish-guard|account-routing|agent-guardrails))/;
/** Code with none of these can only read what it names. */
const MAY_WRITE =
  /write|append|dump\b|unlink|remove|\brm|rename|replace|move|copy|\bcp|trunc|chmod|link|system|exec|spawn|process|popen|eval|shutil|inplace|delete|getattr|__|[`>]|['"](?:[wax]|r\+)[b+t]*['"]|\bO_|(^|\s)-\w*i/i;
/** They change a whole folder when they are given only its name. */
const TAKES_FOLDER = ["find", "chmod", "chown", "tar", "unzip"];
/** What these write is spelled out in the command, if they read no other file. */
const SPELLS_OUT = "echo printf tee jq sed mkdir rm touch mktemp sponge".split(" ");

/** Programs that only read, unless their arguments match. */
const READS_UNLESS: Record<string, RegExp> = {
  awk: /inplace|>|system\s*\(/,
  sort: /(^| )(-\w*o|--o)/,
  uniq: /(^| )[^-\d]\S* [^-]/,
  yq: /(^| )(-\w*i|--in)/,
  xxd: /(^| )-r|(^| )[^-\d]\S* [^-]/,
  tar: /^-?[a-z]*x|(^| )(-[a-z]*x|--extract|--get|--remove-files)|f \S*\/\.(gatehouse|synthesis)\//,
};

function onlyReads(invocation: Run): boolean {
  const [program, ...args] = invocation.words;
  const name = programOf(program);
  if (!Object.hasOwn(READS_UNLESS, name)) return leavesOperandsAlone(invocation);
  return !READS_UNLESS[name].test(args.map(({ text }) => text).join(" "));
}

/** Is shown each command of one reading. */
class ChangeFinder {
  readonly #changes: Change[] = [];
  readonly #own: readonly string[];
  readonly #hooks: readonly string[];
  readonly #gitConfigs: readonly string[];
  readonly #settings: readonly string[];
  readonly #projectFiles = new Set<string>();
  readonly #redirected = new Set<string>();
  readonly #origins = new Set<unknown>();
  /** All that the commands spell out, and whether anything is written that they do not. */
  #text = "";
  #hasOtherSource = false;
  #writesGitConfig = false;

  constructor(private readonly host: Host) {
    this.#own = host.ownFiles!.paths.filter((path) => !isGitHook(path));
    this.#hooks = host.ownFiles!.paths.filter(isGitHook);
    this.#gitConfigs = configFiles(this.#hooks, host);
    this.#settings = Object.keys(host.ownFiles!.settings);
  }

  get changes(): Change[] {
    const overrides = [...this.#projectFiles].flatMap((path) => {
      const client = projectClient(path)!;
      return (this.#hasOtherSource && isClientsOwn(path, client)) || namesOverride(this.#text, client)
        ? overrideChange(path, client, this.host)
        : [];
    });
    const hooks = this.#writesGitConfig && HOOK_TEXT.test(this.#text)
      ? [hookChange("change the hooks in git's config")]
      : [];
    return [...this.#changes, ...overrides, ...hooks];
  }

  unreadable(text: string): void {
    if (!OWNERS_COMMAND.test(text) && !this.#namedIn(text)) return;
    this.#changes.push({
      act: "run a command that names Gatehouse's own files or commands",
      effect: "It has a syntax error or builds its code as it runs, so what it does cannot be read.",
      instead: "If it changes none of them, write it with plain words and paths.",
    });
  }

  command(invocation: Run): undefined {
    const own = ownCommandOf(invocation);
    const change = (own && ownersCommand(own)) ?? clientWithoutHooks(invocation, this.host) ??
      hookConfigChange(invocation, this.#hooks, this.host);
    if (change) this.#changes.push(change);
    this.#noteSources(invocation);
    const isOwnReader = own?.isSurelyOurs && READING_COMMANDS.includes(own.name!);
    if (!isOwnReader && !change && !onlyReads(invocation)) this.#noteWrites(invocation);
    this.#noteFind(invocation);
  }

  /** A `find` from the home or above that acts on what it finds reaches a protected file by naming it. */
  #noteFind({ words: [program, ...args], cwd }: Run): void {
    if (programOf(program) !== "find") return;
    const after = (option: RegExp): Word[] => args.filter((_, index) => option.test(args[index - 1]?.text));
    const acts = args.some(({ text }) => text === "-delete") ||
      after(/^-(exec|ok)(dir)?$/).some((word) => !READERS.has(programOf(word)));
    const [roots, names] = [findRoots(args).map((root) => pathFrom(cwd, root)), after(/^-i?name$/)];
    const path = (acts ? [...this.#own, ...this.#hooks, ...this.#settings] : []).find((path) =>
      names.some(({ text }) =>
        mayTouch({ path: unknown(`/${text}`), deep: false }, [`/${basename(path)}`], {})
      ) &&
      roots.some((root) => mayTouch({ path: root, deep: true }, [path], this.host.links))
    );
    if (path) this.#changes.push(this.#changeOf(path));
  }

  #noteSources({ words: [program, ...args], cwd, stdin, writes }: Run): void {
    const name = programOf(program);
    for (const { text } of writes) this.#redirected.add(text);
    const isOwnOutput = name === "cat"
      ? args.length === 0
      : name === "mv" && args.length === 2 && this.#redirected.has(pathFrom(cwd, args[0]).text);
    this.#hasOtherSource ||= (program !== undefined && !SPELLS_OUT.includes(name) && !isOwnOutput) ||
      stdin?.file !== undefined;
    this.#text += `${[...args, stdin].map((word) => word?.text).join(" ")}\n`;
  }

  #namedIn(text: string): string | undefined {
    const { home } = this.host;
    return [...this.#own, ...this.#hooks, ...this.#settings].find((path) => namesPath(text, path, home)) ??
      OWN_FOLDERS.exec(text)?.[0];
  }

  #noteWrites(invocation: Run): void {
    const { words } = invocation;
    const name = programOf(words[0]);
    const code = name === "awk" ? traceOf(words.slice(1)) : foreignCode(invocation);
    const known = writesOf(invocation);
    const [, command] = known
      ? []
      : OWNERS_COMMAND.exec(code || words.map(({ text }) => text).join(" ")) ?? [];
    if (command) {
      const [name, ...args] = command.split(/\W+/);
      this.#changes.push(ownersCommand({ name, args, isSurelyOurs: true })!);
    }
    if (code && MAY_WRITE.test(code)) {
      const named = this.#namedIn(code);
      if (named) this.#changes.push(this.#changeOf(named));
      for (const path of code.match(/[\w./-]+/g) ?? []) this.#noteProjectFile(`/${path}`);
    }
    // A script that is named, and not spelled out, may do anything with its operands.
    const isInlineReader = code && !known && !MAY_WRITE.test(code) &&
      (invocation.stdin || words.some(({ text }) => /^(-[cep]|eval)$/.test(text)));
    if (isInlineReader) return;
    for (const write of known ?? possibleWrites(invocation)) {
      this.#writesGitConfig ||= mayTouch({ ...write, deep: false }, this.#gitConfigs, this.host.links);
      const path = this.#pathReached(write, TAKES_FOLDER.includes(name));
      if (path) this.#changes.push(this.#changeOf(path));
      else if (!/^(rm|mkdir|touch|chmod)$/.test(name)) this.#noteProjectFile(write.path.text);
    }
  }

  #noteProjectFile(path: string): void {
    if (projectClient(path)) this.#projectFiles.add(path);
  }

  /** The protected path that a write reaches, or its own if that says more. */
  #pathReached({ path, deep }: Write, takesFolder: boolean): string | undefined {
    const { home, links } = this.host;
    const whole = path.known ? followLinks(resolve("/", path.text), links) : path.text;
    const write = { path, deep: deep || (takesFolder && isInside(whole, home) && whole !== home) };
    if (mayTouch(write, this.#own, links) || mayTouch(write, this.#settings, links)) return whole;
    if (reachesHook(write, this.#hooks, this.host)) return whole;
    if (path.known || !/[$`]/.test(path.text)) return undefined;
    // A variable may hold the home, or what was listed from a protected folder.
    return this.#namedIn(path.text) ? whole : this.#namedInOrigin(path);
  }

  /** Many words may share one long origin, so each is searched once. */
  #namedInOrigin(path: Word): string | undefined {
    if (this.#origins.has(path.sources)) return undefined;
    this.#origins.add(path.sources);
    return path.text.endsWith("/$_") ? this.#namedIn(originOf([path])) : undefined;
  }

  #changeOf(path: string): Change {
    const name = this.host.ownFiles!.settings[path]?.client;
    if (this.#hooks.some((hook) => isInside(path, gitDirOf(hook)))) {
      return hookChange(`change ${shownPath(path, this.host)}`);
    }
    if (name === undefined) return ownFileChange(path, this.host);
    return {
      act: `change ${shownPath(path, this.host)}`,
      effect: `It holds what makes ${
        clientNamed(name).title
      } run Gatehouse, and what a command leaves of it cannot be told.`,
      instead: "For any other setting, use the edit tool: an edit that leaves the hooks working passes.",
    };
  }
}

function clientWithoutHooks({ words: [program, ...args], env }: Run, host: Host): Change | undefined {
  const client = CLIENTS.find(({ name }) => name === programOf(program));
  const overrides = client?.settings.overrides;
  const isSet = (name: string): boolean => (env[name]?.text ?? "") !== (host.ownFiles!.variables[name] ?? "");
  const isOff = overrides?.arguments.test(args.map(({ text }) => text).join(" ")) ||
    overrides?.variables?.some(isSet);
  if (!client || !isOff) return undefined;
  return {
    act: `run ${client.title} so as to turn its hooks off`,
    effect: "No guard would see what it does.",
  };
}

export function changesByCommands(acts: readonly Act[], host: Host): Change[] {
  const finder = new ChangeFinder(host);
  for (const act of acts) {
    if (act.kind === "run") finder.command(act.command);
    if (act.kind === "unreadable") finder.unreadable(act.text);
  }
  return finder.changes;
}
