import type { Act, Run } from "../../../core/acts/lib/act.ts";
import { fits, possibleWrites } from "../../../core/shell/possible_writes.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import { programOf, type Word } from "../../../core/shell/word.ts";
import { type Write, writesOf } from "../../../core/shell/writes.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { newSkillVerdict } from "../../lib/install/new_skills.ts";
import type { Artifacts } from "./artifacts.ts";
import { UNREADABLE, unresolvedDenial } from "./unresolved.ts";

/** The programs that make files and run nothing, with whether they can make a folder. The first is a redirection. */
const MAKERS = new Map(
  Object.entries({ "": false, touch: false, tee: false, chmod: false, mkdir: true, cp: true, ln: true }),
);
/** These make files too, but may do more. */
const OTHER_MAKERS = ["mv", "rsync", "install", "git", "apply_patch", "applypatch"];
const PLAIN_CLONE = /^git clone( (-q|--quiet|--depth[= ]\d+|(-b |--branch[= ])\S+|[^-\s]\S*))+$/;

/** Whether a command does nothing but read, or write what its arguments say. */
function isPlain({ words, env }: Run): boolean {
  const name = words[0]?.text ?? "";
  const isKnown = MAKERS.has(name) || READERS.has(name) ||
    PLAIN_CLONE.test(words.map(({ text }) => text).join(" "));
  return isKnown && env.PATH === undefined;
}

function denialOf(
  { path, deep, from, only, replacesLink }: Write,
  cwd: Word,
  artifacts: Artifacts,
): Verdict | undefined {
  if (only) {
    return artifacts.denialOfMerge(from!, path.text.slice(0, -only.length), (name) => fits(name, only));
  }
  if (!path.known) return unresolvedDenial(path, deep, cwd, artifacts);
  if (from) return artifacts.denialOfMerge(from, path.text, () => true);
  return artifacts.denialOf(path.text, deep ? "tree" : replacesLink ? "name" : "content");
}

/** Is shown each command of a call. */
class WriteFinder {
  #denial?: Verdict;
  /** For naming a skills folder itself, which is how a new skill is copied in. */
  #denialOfRoot?: Verdict;
  readonly #made: string[] = [];
  #isAlone = true;

  constructor(private readonly artifacts: Artifacts) {}

  get verdict(): Verdict | undefined {
    return this.#denial ??
      (this.#made.length > 0 ? newSkillVerdict(this.#made, this.#isAlone) : this.#denialOfRoot);
  }

  command(invocation: Run): undefined {
    const { artifacts } = this;
    const { words, cwd } = invocation;
    const name = programOf(words[0]);
    const isMaker = MAKERS.has(name) || OTHER_MAKERS.includes(name);
    const mayMakeFolder = MAKERS.get(name) ?? true;
    this.#isAlone &&= isPlain(invocation);
    const writes = /^apply_?patch$/.test(name) ? possibleWrites(invocation) : writesOf(invocation);
    for (const write of writes ?? []) {
      const { path, deep, only, replacesLink } = write;
      const target = only ? path.text.slice(0, -only.length) : path.known && path.text;
      const skill = isMaker && target && artifacts.newSkillAt(target, mayMakeFolder);
      const isIntoRoot = isMaker && mayMakeFolder && !deep && !replacesLink && words.every(({ known }) =>
        known
      ) &&
        artifacts.isRoot(path.text);
      if (skill) this.#made.push(skill);
      else if (isIntoRoot) this.#denialOfRoot ??= denialOf(write, cwd, artifacts);
      else {
        this.#denial ??= denialOf(write, cwd, artifacts);
        this.#isAlone &&= path.text === "/dev/null";
      }
    }
  }

  unreadable(text: string): void {
    this.#denial ??= this.artifacts.isNamedIn(text) ? UNREADABLE : undefined;
    this.#isAlone = false;
  }
}

export function shellVerdict(acts: readonly Act[], artifacts: Artifacts): Verdict | undefined {
  const finder = new WriteFinder(artifacts);
  for (const act of acts) {
    if (act.kind === "run") finder.command(act.command);
    if (act.kind === "unreadable") finder.unreadable(act.text);
  }
  return finder.verdict;
}
