/** Finds in a shell command everything that the publication gate cares about. It judges nothing. */
import { SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { readShell } from "../../../core/shell/read.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import { PACKAGE_MANAGERS } from "../../../core/shell/runners.ts";
import type { Effects, Invocation, Launch, Observer } from "../../../core/shell/types.ts";
import { literal, programOf, traceOf, type Word } from "../../../core/shell/word.ts";
import { isWrapper, SHELLS } from "../../../core/shell/wrappers.ts";
import { type GitCall, readGitCall } from "../deployers/git_push/call.ts";
import { aliasWords, childEnvironment, gitLaunches, LAUNCHING_GIT } from "../deployers/git_push/launches.ts";
import { holdsPublishWords, QUIET_GIT } from "../deployers/lib/harmless.ts";
import { History } from "../deployers/lib/history.ts";
import { readWranglerCall, type WranglerCall } from "../deployers/wrangler.ts";
import type { Facts } from "../lib/facts.ts";
import { packageScriptLaunches } from "./package_scripts.ts";
import { SiteScripts } from "./site_files.ts";
import { recordsApproval, tamperedPath } from "./tampering.ts";

interface Found {
  /** As it was written, before any alias was expanded. */
  readonly invocation: Invocation;
  /** Why today's facts cannot tell which repository it acts on. */
  readonly doubt?: string;
  /** Whether something ran before it that might have made its folder or switched its branch. */
  readonly followsAction: boolean;
}

interface PushCall {
  readonly kind: "push";
  readonly git: GitCall;
  /** The program is a variable, and nothing but the word `push` suggests git. */
  readonly isGuess?: boolean;
}

export type Push = Found & PushCall;
export type Deploy = Found & WranglerCall;
export type Publish = Push | Deploy;

const MAX_ALIAS_DEPTH = 10;
const RUNNERS = ["npx", "bunx", "pnpx", "node", ...PACKAGE_MANAGERS];

export class Findings implements Observer {
  readonly publishes: Publish[] = [];
  readonly approvals: Invocation[] = [];
  readonly tampered: string[] = [];
  /** Where unreadable text that mentions a publish was found. */
  readonly obscure: (readonly string[])[] = [];
  readonly #history = new History();
  readonly #scripts: SiteScripts;

  /** A `precise` survey asks git which folders exist; a rough one follows both outcomes of each `cd`. */
  constructor(private readonly facts: Facts, private readonly precise: boolean) {
    this.#scripts = new SiteScripts(facts);
  }

  get isEmpty(): boolean {
    return [this.publishes, this.approvals, this.tampered, this.obscure].every(({ length }) => length === 0);
  }

  unreadable(text: string, via: readonly string[]): void {
    if (holdsPublishWords(text)) this.obscure.push(via);
  }

  readScript(path: Word): Promise<string | undefined> {
    return /^\/(usr|bin|sbin)\/(local\/)?(s?bin\/)?[^/]+$/.test(path.text)
      ? Promise.resolve(undefined)
      : this.#scripts.read(path);
  }

  async isDirectory(dir: string): Promise<boolean | undefined> {
    if (!this.precise || this.#history.replaces(dir)) return undefined;
    const { exists } = await this.facts.inspect({ dir });
    return exists || (this.#history.hasActed ? undefined : false);
  }

  async command(invocation: Invocation): Promise<Effects | undefined> {
    const [program, ...args] = invocation.words;
    const name = programOf(program);
    const tampered = tamperedPath(invocation, this.facts.host);
    if (tampered) this.tampered.push(tampered);
    if (recordsApproval(invocation)) this.approvals.push(invocation);
    if (/^git(-push|-send-pack)?$/.test(name)) return await this.#git(invocation, invocation, 0);

    const isUnknown = program !== undefined && !program.known && /[$*?`]/.test(name);
    if (isUnknown) {
      this.unreadable(traceOf([program]), invocation.via);
      // `$GIT push` is a push for all that can be told.
      const call = readGitCall(invocation, this.facts.host.home);
      const isOtherByDefault = /^\$\{\w+:?-(?!.*git)[\w./-]+\}$/.test(program.text);
      if (call.words[0]?.text === "push" && !isOtherByDefault) {
        await this.#found(invocation, call.dir, {
          kind: "push",
          git: call,
          isGuess: !/git/i.test(traceOf([program])),
        });
      }
    }
    const wrangler = /^wrangler2?(@|$)/.test(name) || isUnknown ? readWranglerCall(args) : undefined;
    if (wrangler && !(isUnknown && wrangler.kind === "worker")) {
      await this.#found(invocation, invocation.cwd, wrangler);
    }
    this.#history.note(invocation);
    return {
      launches: [...await packageScriptLaunches(invocation, this.facts), ...trailingCommand(invocation)],
    };
  }

  async #found(invocation: Invocation, dir: Word, what: WranglerCall | PushCall): Promise<void> {
    const history = this.#history;
    for (const from of this.precise ? history.copied : []) {
      const { repository, prefix } = await this.facts.inspect({ dir: from });
      history.changedRemotes ||= repository !== undefined && !prefix;
    }
    const doubt = !dir.known
      ? "its directory is not known until it runs"
      : history.replaces(dir.text)
      ? "an earlier command makes, moves or removes its directory"
      : what.kind !== "push"
      ? undefined
      : what.git.doubt ?? (history.changedRemotes ? "an earlier command changes git's remotes" : undefined);
    this.publishes.push({ ...what, invocation, doubt, followsAction: history.hasActed });
  }

  async #git(invocation: Invocation, written: Invocation, depth: number): Promise<Effects | undefined> {
    const call = readGitCall(invocation, this.facts.host.home);
    const [verb, ...args] = call.words;
    if (verb === undefined) return undefined;
    if (!verb.known) {
      this.unreadable(`git ${traceOf(call.words).replace(/^.*?\b(?=push\b)/s, "")}`, invocation.via);
    }
    const isSubtree = verb.text === "subtree" && args.some(({ text }) => text === "push");
    if (["push", "send-pack", "http-push"].includes(verb.text) || isSubtree) {
      await this.#found(written, call.dir, { kind: "push", git: call });
      return undefined;
    }
    if (verb.text === "rev-parse") return { output: await this.#topLevel(call) };
    this.#history.noteGit(call);
    const env = childEnvironment(call, invocation.env);
    if (LAUNCHING_GIT.includes(verb.text)) return { launches: gitLaunches(call, env) };
    if (QUIET_GIT.has(verb.text) || !verb.known || depth > MAX_ALIAS_DEPTH) return undefined;

    const alias = await this.#alias(call);
    if (alias === undefined) return undefined;
    if (!alias.startsWith("!")) {
      const head = invocation.words.slice(0, -call.words.length);
      return await this.#git(
        { ...invocation, words: [...head, ...aliasWords(alias), ...args] },
        written,
        depth + 1,
      );
    }
    const root = call.location && (await this.facts.inspect(call.location)).repository?.root;
    const script = literal(alias.slice(1) + (args.length > 0 ? ' "$@"' : ""));
    return {
      launches: [{
        script,
        args: [verb, ...args],
        cwd: root ? literal(root) : call.dir,
        env,
        via: `git alias ${verb.text}`,
      }],
    };
  }

  async #alias({ location, overrides, words: [verb] }: GitCall): Promise<string | undefined> {
    const key = `alias.${verb.text.toLowerCase()}`;
    const given = overrides.findLast(([name]) => name === key)?.[1] ?? this.#history.aliases.get(key);
    if (given !== undefined) return given;
    // Where the repository is unknown or yet to be made, the user's aliases and each site's may apply.
    const here = location && await this.facts.inspect(location);
    const others = here?.exists ? [] : ["/", ...await this.facts.listedFolders()];
    const infos = here?.exists ? [here] : await Promise.all(others.map((dir) => this.facts.inspect({ dir })));
    return infos.flatMap(({ config }) => config).findLast(([name]) => name === key)?.[1];
  }

  async #topLevel({ location, words }: GitCall): Promise<Word | undefined> {
    const asks = words.length === 2 && words[1].text === "--show-toplevel";
    if (!this.precise || !asks || !location || this.#history.replaces(location.dir)) return undefined;
    const root = (await this.facts.inspect(location)).repository?.root;
    return root === undefined ? undefined : literal(`${root}\n`);
  }
}

/** A program that is not known may be a wrapper, so an unquoted command among its arguments is taken to run. */
function trailingCommand({ words }: Invocation): Launch[] {
  const name = programOf(words[0]);
  if (READERS.has(name) || isWrapper(name) || RUNNERS.includes(name) || name === "ssh") return [];
  if (name === "concurrently") {
    return words.slice(1).map((word) => ({
      script: { ...word, text: word.text.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") },
    }));
  }
  const dashes = words.findIndex(({ text }) => text === "--");
  if (
    dashes > 0 && words[dashes + 1]?.text.includes("/") &&
    (name === "dotenv" || /^(run|exec|x)$/.test(words[1].text))
  ) {
    return [{ words: words.slice(dashes + 1) }];
  }
  const starters = ["git", "wrangler", ...SHELLS, ...RUNNERS];
  const start = words.findIndex((word, index) =>
    index > 0 && !word.quoted && starters.includes(programOf(word))
  );
  // Only these verbs, or `brew install git lfs` would be a question about aliases.
  const isGitPush = programOf(words[start]) !== "git" ||
    words.slice(start).some(({ text }) => /^(push|send-pack)$/.test(text));
  return start > 0 && isGitPush ? [{ words: words.slice(start) }] : [];
}

/** One survey for each way that the shell may see its starting directory. */
export function findingsIn(
  command: string,
  cwd: string,
  facts: Facts,
  precise: boolean,
): Promise<Findings[]> {
  const { host } = facts;
  const names = [
    "HOME",
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    SITES_FILE.variable!,
    STATE_DIR.variable!,
  ];
  const env = Object.fromEntries(names.flatMap((name) => host.env(name) ? [[name, host.env(name)!]] : []));
  return readShell(command, { cwd, env: { ...env, HOME: host.home } }, () => new Findings(facts, precise));
}
