/** Finds the pushes in a command, behind git's aliases and the git commands that run others. */
import type { Effects, Invocation } from "../../shell/types.ts";
import { hasUnknownProgram, literal, literalWords, programOf, traceOf, type Word } from "../../shell/word.ts";
import { branchBuiltBy } from "../deploy/pages_tools.ts";
import { gitSteps } from "../discard/git.ts";
import type { ActOf, GitCall } from "../lib/act.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { QUIET_GIT } from "./verbs.ts";
import type { Config } from "../../git/remotes.ts";
import { correctionOf, OTHER_GIT } from "./autocorrect.ts";
import { readGitCall } from "./call.ts";
import { ConfigChanges } from "./changes.ts";
import { moveByTool } from "./moves.ts";
import { mayRewrite } from "./rewrites.ts";
import { childEnvironment, gitLaunches, LAUNCHING_GIT } from "./launches.ts";

const MAX_ALIAS_DEPTH = 10;
const GATED_VERB =
  /^(push|send-pack|reset|checkout|switch|restore|clean|stash|branch|rm|worktree|reflog|gc|filter-(repo|branch))$/;
const ASKS_FOR_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref( -q| --quiet)? --short( -q)? HEAD)$/;

/** Loaded once a command names it. */
let jj: typeof import("./jj.ts") | undefined;

class GitReading {
  readonly #changes: ConfigChanges;
  #builtBranch?: string;

  constructor(private readonly reading: Reading) {
    this.#changes = new ConfigChanges(reading);
  }

  readonly command = (invocation: Invocation): Effects | undefined => {
    const [program, group, verb] = invocation.words;
    if (/^git(-push|-send-pack|-filter-repo)?$/.test(programOf(program))) {
      return this.#git(invocation, invocation, 0);
    }
    const byJj = programOf(program) === "jj" && this.#jj(invocation);
    if (byJj) return byJj;
    const move = moveByTool(invocation);
    this.reading.history.move(move);
    // The tools that commit a new version tag it too.
    this.#changes.madeTag ||= move?.switches === false;
    this.#builtBranch = branchBuiltBy(invocation) ?? this.#builtBranch;
    this.#changes.changedRemotes ||= programOf(program) === "gh" && group?.text === "repo" &&
      /^(create|fork|rename|clone)$/.test(verb?.text);
    // `$GIT push` is a push for all that can be told, unless the variable's default is another program.
    if (!hasUnknownProgram(invocation) || /^\$\{\w+:?-(?!.*git)[\w./-]+\}$/.test(program.text)) return;
    const call = readGitCall(invocation, this.reading.machine.host.home);
    if (call.words[0]?.text === "push") {
      this.#push(invocation, call, { isGuess: !/git/i.test(traceOf([program])) });
    }
  };

  #jj(invocation: Invocation): Effects | undefined {
    const { machine } = this.reading;
    if (jj === undefined) return void machine.waitFor("jj", async () => jj = await import("./jj.ts"));
    const run = jj.readJj(invocation, machine);
    if (run === undefined || "launches" in run) return run;
    const call = readGitCall(run.asGit, machine.host.home);
    if (run.unknownVerb) this.#unseenAlias(invocation, call, { name: run.unknownVerb });
    else {this.#push(invocation, call, {
        mayRewrite: true,
        ...run.namesBranches ? {} : { hidesBranches: true },
      });}
    return {};
  }

  #push(invocation: Invocation, git: GitCall, more: Partial<ActOf<"push">> = {}): void {
    const { history, machine } = this.reading;
    this.#changes.noteWrites();
    const push = {
      git,
      doubt: history.doubtAbout(git.dir) ?? git.doubt ??
        (this.#changes.changedRemotes ? "an earlier command changes git's remotes" : undefined),
      hidesBranches: this.#changes.changedRefspecs,
      hasSwitched: history.hasSwitched,
      newBranches: [...history.newBranches],
      followsTag: this.#changes.madeTag,
      builtBranch: this.#builtBranch,
      ...more,
    };
    this.reading.add(invocation, { kind: "push", folder: git.dir, ...push });
    const isJj = more.mayRewrite && !git.words.some(({ text }) => text === "--dry-run");
    if (!isJj && !mayRewrite(git, machine)) return;
    this.reading.add(invocation, {
      kind: "rewrite",
      folder: git.dir,
      does: "force or delete refs on a remote",
      shown: [],
      push: { ...push, moves: [...history.moves], isJj },
    });
  }

  #git(invocation: Invocation, written: Invocation, depth: number): Effects {
    const { reading } = this;
    const call = readGitCall(invocation, reading.machine.host.home);
    const [verb, ...args] = call.words;
    if (verb === undefined) return {};
    if (!verb.known) {
      reading.unreadable(
        `git ${traceOf(call.words).replace(/^.*?\b(?=push\b)/s, "")}`,
        invocation.via,
        written,
      );
    }
    for (const step of gitSteps(call, reading.machine, invocation.stdin)) reading.add(written, step);
    const isSubtree = verb.text === "subtree" && args.some(({ text }) => text === "push");
    if (["push", "send-pack", "http-push"].includes(verb.text) || isSubtree) {
      this.#push(written, call);
      return {};
    }
    const output = this.#output(call);
    if (output || verb.text === "rev-parse") return { output };
    this.#changes.note(call);
    if (LAUNCHING_GIT.includes(verb.text)) {
      return { launches: gitLaunches(call, childEnvironment(call, invocation.env)) };
    }
    if (QUIET_GIT.has(verb.text) || OTHER_GIT.has(verb.text) || !verb.known || depth > MAX_ALIAS_DEPTH) {
      return {};
    }

    if (call.unseenConfig) this.#unseenAlias(written, call, { name: verb.text, config: call.unseenConfig });
    const alias = this.#alias(call);
    if (alias === undefined) {
      // Git then looks for a program of that name, such as `git-ftp`.
      return { launches: [{ words: [literal(`git-${verb.text}`), ...args], cwd: call.dir }] };
    }
    if (!alias.startsWith("!")) {
      const words = [...invocation.words.slice(0, -call.words.length), ...literalWords(alias), ...args];
      return this.#git({ ...invocation, words }, written, depth + 1);
    }
    const script = literal(alias.slice(1) + (args.length > 0 ? ' "$@"' : ""));
    const root = call.location && reading.machine.inspect(call.location, true)?.repository?.root;
    const [cwd, env] = [root ? literal(root) : call.dir, childEnvironment(call, invocation.env)];
    return { launches: [{ script, args: call.words, cwd, env, via: `git alias ${verb.text}` }] };
  }

  /** The command may be a push, which matters if a push from its folder would. */
  #unseenAlias(
    invocation: Invocation,
    { dir, location = { dir: dir.text } }: GitCall,
    alias: ActOf<"push">["alias"],
  ): void {
    const git = { dir, location, overrides: [], words: [literal("push")] };
    this.reading.add(invocation, { kind: "push", folder: dir, git, hidesBranches: true, alias });
  }

  /** What a word that is no command of git's stands for. */
  #alias({ location, overrides, words: [verb] }: GitCall): string | undefined {
    const { machine } = this.reading;
    const keys = [
      `alias.${verb.text.toLowerCase()}`,
      `alias.${verb.text}.command`,
      `alias..${verb.text.toLowerCase()}`,
    ];
    const aliasIn = (config: Config): string | undefined =>
      config.findLast(([key]) => keys.includes(key))?.[1];
    const given = aliasIn([...this.#changes.aliases, ...overrides]);
    if (given !== undefined) return given;
    // Where the repository is unknown or yet to be made, the user's aliases and each site's may apply.
    const here = location && machine.inspect(location, true);
    if (location && !here) return undefined;
    const places = here?.exists
      ? [here]
      : ["/", ...machine.listed.folders].flatMap((dir) => machine.inspect({ dir }, true) ?? []);
    const set: Config = this.#changes.setAutocorrect ? [["help.autocorrect", "immediate"]] : [];
    const config = [
      ...places.flatMap(({ config }) => config),
      ...this.#changes.aliases,
      ...set,
      ...overrides,
    ];
    return aliasIn(config) ?? correctionOf(verb.text, config);
  }

  /** What it prints, if it asks for the top folder or the branch. */
  #output({ location, words }: GitCall): Word | undefined {
    const { machine, history } = this.reading;
    if (words.length > 4 || !location || history.replaces(location.dir)) return undefined;
    const asked = words.map(({ text }) => text).join(" ");
    const isBranch = ASKS_FOR_BRANCH.test(asked) && !history.hasSwitched;
    if (!isBranch && asked !== "rev-parse --show-toplevel") return undefined;
    const answer = machine.inspect(location)?.repository?.[isBranch ? "branch" : "root"];
    return answer === undefined ? undefined : literal(`${answer}\n`);
  }
}

export const gitPush: Family = {
  kind: "push",
  programs: ["git", "git-push", "git-send-pack", "jj"],
  mention: /\bgit(\s+-\S{0,200}(\s+[^-\s]\S{0,200})?){0,8}\s+(push|send-pack)\b/i,
  inherits: ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"],
  // Only these verbs, or `brew install git lfs` would be a question about aliases.
  runsAsArguments: (words) => words.some(({ text }) => GATED_VERB.test(text)),
  reader: (reading) => new GitReading(reading).command,
};
