/** Finds the pushes in a command, behind git's aliases and the git commands that run others. */
import type { Effects, Invocation } from "../../../../core/shell/types.ts";
import { literal, programOf, traceOf, type Word } from "../../../../core/shell/word.ts";
import { hasUnknownProgram } from "../../lib/invocation.ts";
import type { Deployer, Reading } from "../lib/deployer.ts";
import { QUIET_GIT } from "../lib/harmless.ts";
import { type GitCall, readGitCall } from "./call.ts";
import { ConfigChanges } from "./changes.ts";
import { aliasWords, childEnvironment, gitLaunches, LAUNCHING_GIT } from "./launches.ts";
import { targetOfPush } from "./target.ts";

const MAX_ALIAS_DEPTH = 10;

class GitReading {
  readonly #changes: ConfigChanges;

  constructor(private readonly reading: Reading) {
    this.#changes = new ConfigChanges(reading);
  }

  readonly command = async (invocation: Invocation): Promise<Effects | undefined> => {
    const [program, group, verb] = invocation.words;
    if (/^git(-push|-send-pack)?$/.test(programOf(program))) {
      return await this.#git(invocation, invocation, 0);
    }
    this.#changes.changedRemotes ||= programOf(program) === "gh" && group?.text === "repo" &&
      /^(create|fork|rename|clone)$/.test(verb?.text);
    // `$GIT push` is a push for all that can be told, unless the variable's default is another program.
    if (!hasUnknownProgram(invocation) || /^\$\{\w+:?-(?!.*git)[\w./-]+\}$/.test(program.text)) return;
    const call = readGitCall(invocation, this.reading.facts.host.home);
    if (call.words[0]?.text === "push") await this.#push(invocation, call, !/git/i.test(traceOf([program])));
  };

  async #push(invocation: Invocation, git: GitCall, isGuess: boolean): Promise<void> {
    const { facts, history, publishes } = this.reading;
    await this.#changes.noteWrites();
    const doubt = history.doubtAbout(git.dir) ?? git.doubt ??
      (this.#changes.changedRemotes ? "an earlier command changes git's remotes" : undefined);
    const push = { invocation, git, doubt, isGuess, followsAction: history.hasActed };
    const example = "git -C /path/to/repo push REMOTE BRANCH";
    publishes.push({ invocation, launcher: /^git$/, example, target: () => targetOfPush(push, facts) });
  }

  async #git(invocation: Invocation, written: Invocation, depth: number): Promise<Effects> {
    const { reading } = this;
    const call = readGitCall(invocation, reading.facts.host.home);
    const [verb, ...args] = call.words;
    if (verb === undefined) return {};
    if (!verb.known) {
      reading.unreadable(`git ${traceOf(call.words).replace(/^.*?\b(?=push\b)/s, "")}`, invocation.via);
    }
    const isSubtree = verb.text === "subtree" && args.some(({ text }) => text === "push");
    if (["push", "send-pack", "http-push"].includes(verb.text) || isSubtree) {
      await this.#push(written, call, false);
      return {};
    }
    if (verb.text === "rev-parse") return { output: await this.#topLevel(call) };
    this.#changes.note(call);
    if (LAUNCHING_GIT.includes(verb.text)) {
      return { launches: gitLaunches(call, childEnvironment(call, invocation.env)) };
    }
    if (QUIET_GIT.has(verb.text) || !verb.known || depth > MAX_ALIAS_DEPTH) return {};

    const alias = await this.#alias(call);
    if (alias === undefined) return {};
    if (!alias.startsWith("!")) {
      const words = [...invocation.words.slice(0, -call.words.length), ...aliasWords(alias), ...args];
      return await this.#git({ ...invocation, words }, written, depth + 1);
    }
    const script = literal(alias.slice(1) + (args.length > 0 ? ' "$@"' : ""));
    const root = call.location && (await reading.facts.inspect(call.location)).repository?.root;
    const [cwd, env] = [root ? literal(root) : call.dir, childEnvironment(call, invocation.env)];
    return { launches: [{ script, args: call.words, cwd, env, via: `git alias ${verb.text}` }] };
  }

  async #alias({ location, overrides, words: [verb] }: GitCall): Promise<string | undefined> {
    const { facts } = this.reading;
    const key = `alias.${verb.text.toLowerCase()}`;
    const given = overrides.findLast(([name]) => name === key)?.[1] ?? this.#changes.aliases.get(key);
    if (given !== undefined) return given;
    // Where the repository is unknown or yet to be made, the user's aliases and each site's may apply.
    const here = location && await facts.inspect(location);
    const places = here?.exists
      ? [here]
      : await Promise.all(["/", ...await facts.listedFolders()].map((dir) => facts.inspect({ dir })));
    return places.flatMap(({ config }) => config).findLast(([name]) => name === key)?.[1];
  }

  async #topLevel({ location, words }: GitCall): Promise<Word | undefined> {
    const { facts, history, isPrecise } = this.reading;
    const asks = words.length === 2 && words[1].text === "--show-toplevel";
    if (!isPrecise || !asks || !location || history.replaces(location.dir)) return undefined;
    const root = (await facts.inspect(location)).repository?.root;
    return root === undefined ? undefined : literal(`${root}\n`);
  }
}

export const gitPush: Deployer = {
  programs: ["git"],
  mention: /\bgit(\s+-\S{0,200}(\s+[^-\s]\S{0,200})?){0,8}\s+(push|send-pack)\b/,
  inherits: ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"],
  // Only these verbs, or `brew install git lfs` would be a question about aliases.
  runsAsArguments: (words) => words.some(({ text }) => text === "push" || text === "send-pack"),
  reader: (reading) => new GitReading(reading).command,
};
