/** A command that is named for deploying, or is a step of one that is, and that nothing shows to be harmless. */
import { TASK_PROGRAMS } from "../../scripts/recipes.ts";
import { interpreterOf } from "../../shell/languages.ts";
import { splitArguments } from "../../shell/options.ts";
import { READERS } from "../../shell/read_only.ts";
import { JS_RUNNERS, PACKAGE_MANAGERS } from "../../shell/runners.ts";
import type { Invocation, Launch, Written } from "../../shell/types.ts";
import { hasUnknownProgram, pathFrom, programOf, toolNameOf, type Word } from "../../shell/word.ts";
import { isWrapper, launchesOf } from "../../shell/wrappers.ts";
import { writesOf } from "../../shell/writes.ts";
import { isInside, resolve } from "../../lib/paths.ts";
import type { Reading } from "../lib/reading.ts";
import { TEMPORARY } from "../lib/scratch.ts";
import { setOf } from "../lib/words.ts";
import { DEPLOYS } from "./mod.ts";
import { namesDeploy, namesRoutine, onlyLooks } from "./names.ts";

/** These put nothing online, whatever their arguments are called. */
const LOCAL = setOf(
  `true false : [[ set shopt trap read wait kill pkill exit umask hash mktemp uname hostname id seq expr bc sort uniq comm
  paste sed awk gawk yq envsubst base64 tar zip unzip gzip brotli mkdir rmdir touch chmod chown cp mv rm ln tee rimraf
  clear tput fd locate open xdg-open code vi vim nvim nano emacs git-cliff git-lfs git-filter-repo shellcheck shfmt eslint
  prettier biome stylelint markdownlint ruff black mypy pytest jest vitest mocha playwright tsc esbuild rollup webpack
  vite parcel postcss sass tailwindcss next nuxt astro gatsby eleventy jekyll zola pelican pagefind sphinx-build mdbook
  pandoc lsb_release htmlproofer gatehouse publish-guard pip apt apt-get brew`,
);
/** The families that read these know their harmless uses. */
const KNOWN = setOf(`gh glab jj ${DEPLOYS.programs.join(" ")}`);
/** These have rows for only a few of the things that they do. */
const GENERAL = setOf("aws az curl wget invoke inv");
/** Any operand of these may be a task. */
const TASK_RUNNERS = setOf(
  `rake cap mina gulp grunt jake nx turbo lerna moon rush mise mvn mvnw gradle gradlew sbt ant fab invoke inv nox tox poe
  doit mage dep composer mix lein bb earthly bazel run-s run-p npm-run-all ansible-playbook`,
);
/** The first operand of these says what to do with the others. */
const VERB_FIRST = setOf(`nx bazel mise ${PACKAGE_MANAGERS.join(" ")}`);
/** To these, such a word is a file, an address or a kind of thing. */
const TAKES_NOUNS = /lint|fmt|grep|search|find|count|^(ack|tokei|cloc|kubectl|oc|helm|curl|wget)$/;
const VIEWER = /^\$\{?(EDITOR|VISUAL|PAGER|BROWSER)\b/;
/** These go to a registry, a database or a folder, and to no site. */
const NOT_A_SITE =
  /^((npm|pnpm|yarn|yarn npm|bun|cargo|deno|jsr|poetry|uv|hatch|flit|pdm|dotnet|vsce|ovsx) publish|prisma migrate)\b/;
const OTHER_INTERPRETERS = setOf("ts-node zx vite-node esno jiti swift elixir julia go java");
const REHEARSAL = /^--(dry-?run|dry|noop|help|version)$|^-h$/i;
/** An interpreter that only checks a file, and a runner that lists its tasks. */
const ONLY_LOOKS =
  /^((node|deno|bun|go) (--check|-c|--test|test|check|fmt|lint|build|vet)|(ruby|perl) -c|php -l|python\S* -m (py_compile|compileall|unittest)|rake -[td]|\S+ (--list|--tasks))( |$)/;
const CONTAINERS = /^(docker|podman|nerdctl)(-compose)?$/;
const CONTAINER_OPTIONS =
  `-f --file -p --publish --project-name --project-directory --profile -c --context -H --host -v --volume --mount -e --env
  --env-file -w --workdir -u --user -l --label --name --network --platform --entrypoint --pull`;
const FOLDERS_PROGRAM = /^(index|main|__main__|run)(\.\w+)?$/;
const SHELL_SCRIPT = /^(?!#!)|^#!.*\b(sh|bash|dash|zsh|ksh)\b/;

const baseName = (program: Word): string => toolNameOf(program).replace(/[\d.]+$/, "");
const operandsOf = ({ words }: Invocation): Word[] => words.slice(1).filter(({ text }) => text[0] !== "-");

/** A file's own name, or its folder's if that says more. */
function nameOfFile(path: string): string {
  const [name = "", folder = ""] = path.split("/").filter(Boolean).reverse();
  return FOLDERS_PROGRAM.test(name) ? folder : name.replace(/\.[cm]?[jt]s$/, "");
}

/** What a command runs, which is an interpreter's file or else its program, and the operands after that. */
function subjectOf(invocation: Invocation): { file: Word; operands: Word[] } {
  const [[program], operands] = [invocation.words, operandsOf(invocation)];
  const name = baseName(program);
  const interprets = interpreterOf(name) || OTHER_INTERPRETERS.has(name) || /^(ba|z|da|k)?sh$/.test(name) ||
    hasUnknownProgram(invocation);
  if (!interprets || /^g?awk$/.test(name)) return { file: program, operands };
  // Options may have values, so the file is the first word that looks like one.
  const at = operands.findIndex(({ text }, index) =>
    /^[^\s]*(\.([cm]?[jt]s|py|rb|pl|php|sh|bash|ps1|fish|lua|r|go|swift|exs|jl|jar)|\/[\w-]+)$/i.test(text) &&
    !/^(-r|--require|--import|--loader)$/.test(
      invocation.words[invocation.words.indexOf(operands[index]) - 1].text,
    )
  );
  const isModule = invocation.words[1]?.text === "-m";
  const start = isModule ? 0 : at;
  return start < 0 || !operands[start]
    ? { file: program, operands }
    : { file: operands[start], operands: operands.slice(start + 1) };
}

/** Whether it starts a service or an image that is named for deploying, or runs such a command in one. */
function isNamedInContainer(invocation: Invocation): boolean {
  const next = (words: readonly Word[]): readonly Word[] =>
    splitArguments(words.slice(1), { valued: CONTAINER_OPTIONS }).operands;
  const first = next(invocation.words);
  const rest = /^(compose|container|stack)$/.test(first[0]?.text) ? next(first) : first;
  const [verb, operands] = [rest[0]?.text ?? "", next(rest)];
  const isService = ({ text }: Word): boolean => namesDeploy(nameOfFile(text).replace(/[:@].*/, ""));
  if (verb === "up") return operands.some(isService);
  if (!/^(run|exec)$/.test(verb) || operands.length === 0) return namesDeploy(verb);
  const [service, ...words] = operands;
  return (verb === "run" && isService(service)) ||
    (words.length > 0 && !READERS.has(toolNameOf(words[0])) && isNamed({ ...invocation, words }));
}

/** Whether its program, its file, its verb or one of its tasks is named for deploying. */
function isNamed(invocation: Invocation): boolean {
  const { file, operands } = subjectOf(invocation);
  const [name, texts] = [baseName(file), operands.map(({ text }) => text)];
  if (LOCAL.has(name) || NOT_A_SITE.test([name, ...texts.slice(0, 2)].join(" "))) return false;
  const goesOn = (at: number): boolean =>
    !/^[a-z]+$/.test(texts[at] ?? "") || !onlyLooks(texts[at]) ||
    invocation.words.some(({ text }) => /\bprod(uction)?$/.test(text));
  if (namesDeploy(nameOfFile(file.text))) return goesOn(0);
  if (TAKES_NOUNS.test(name) || (VERB_FIRST.has(name) && namesRoutine(texts[0] ?? ""))) return false;
  if (CONTAINERS.test(name)) return isNamedInContainer(invocation);
  if (name === "ssh") {
    const steps = texts.slice(1).join(" ").split(/[;&|]+/);
    return steps.some((step) =>
      namesDeploy(nameOfFile(/^\s*(?:sudo |(?:ba)?sh )*(\S*\/\S*|\S*\.sh\b)?/.exec(step)![1] ?? ""))
    );
  }
  if (TASK_RUNNERS.has(name) || TASK_PROGRAMS.includes(name) || PACKAGE_MANAGERS.includes(name)) {
    const targets = invocation.words.flatMap(({ text }) => /^--targets?=(.*)/.exec(text)?.[1] ?? []);
    return [...texts, ...targets].some((text) => !/[\s=]/.test(text) && namesDeploy(nameOfFile(text)));
  }
  if (hasUnknownProgram(invocation) && invocation.words.some(({ text }) => text === "--prod")) {
    return !texts.some(namesRoutine);
  }
  // A verb is a bare word, and comes first or after the name of a group of commands. An option's value is neither.
  const { words } = invocation;
  const verbs = operands.filter((word) =>
    !/^--(?!$)[^=]*$/.test(words[words.indexOf(word) - 1].text) || word.text === "deploy"
  );
  const at = verbs.slice(0, 2).findIndex(({ text }) =>
    /^([\w-]+:)*(deploy|redeploy|publish|release|ship)(:[\w:-]+)?$/.test(text)
  );
  if (at < 0 || !namesDeploy(verbs[at].text) || !goesOn(operands.indexOf(verbs[at]) + 1)) return false;
  return at === 0 ||
    (!namesRoutine(verbs[0].text) && !/^(search|find|new|create|delete|edit|rm|help)$/.test(verbs[0].text));
}

/** The nearest script or task that says what it is for decides. */
function isStepOfDeploy({ via, parent }: Pick<Invocation, "via" | "parent">): boolean {
  for (const name of via.map((label) => nameOfFile(label.replace(/^.* /s, ""))).reverse()) {
    // The launcher of `publish-guard` is a script too.
    if (LOCAL.has(name)) return false;
    if (namesDeploy(name)) return true;
    if (namesRoutine(name)) return false;
  }
  for (let outer = parent; outer && via.length > 0; outer = outer.parent) {
    if (outer.via.length < via.length && !isWrapper(programOf(outer.words[0])) && isNamed(outer)) return true;
  }
  return false;
}

export class NamedDeploys {
  /** The commands that have been judged along with the words that they hand on. */
  readonly #settled = new WeakSet<Invocation>();

  constructor(
    private readonly reading: Reading,
    private readonly readScript: (path: Word) => string | undefined,
  ) {}

  /** `scripts` are the package scripts and recipes that it runs, and `trailing` the commands among its words. */
  note(
    invocation: Invocation,
    written: Written,
    scripts: readonly Launch[],
    trailing: readonly Launch[],
  ): void {
    const { words, parent, via } = invocation;
    const isHandedOn = parent && this.#settled.has(parent) && parent.via.length === via.length;
    if (isHandedOn || scripts.length > 0) return void this.#settled.add(invocation);
    if (words.length === 0) return;
    if (this.#copiesOut(invocation) && isStepOfDeploy(invocation)) return this.#add(invocation);
    if (this.#isPlain(invocation)) return;
    const isOwnName = isNamed(invocation);
    if (!(isOwnName || this.#isOpaqueStep(invocation))) return;
    if (this.#isFollowed(invocation, written, trailing, isOwnName)) return;
    this.#settled.add(invocation);
    if (!this.#isRehearsal(invocation)) this.#add(invocation);
  }

  /** A script or recipe that the command runs cannot be read. */
  noteUnread(invocation: Invocation, via: readonly string[]): void {
    if (isStepOfDeploy({ via, parent: invocation })) this.#add(invocation);
  }

  #add(invocation: Invocation): void {
    const act = { service: "wherever it leads", files: [], configs: [], mayPush: true, isGuess: true };
    this.reading.add(invocation, { kind: "deploy", ...act });
  }

  /** A web server may serve any folder outside the project. */
  #copiesOut(invocation: Invocation): boolean {
    const { cwd, parent } = invocation;
    const own = [cwd.text, parent?.cwd.text ?? cwd.text, ...TEMPORARY];
    return (writesOf(invocation) ?? []).some(({ path, from }) =>
      from && !own.some((dir) => isInside(resolve(path.text), resolve(dir)))
    );
  }

  #isPlain(invocation: Invocation): boolean {
    const [program] = invocation.words;
    const name = toolNameOf(program);
    if (name === "deno" && !/^(deploy|task)$/.test(invocation.words[1]?.text)) return false;
    return READERS.has(name) || VIEWER.test(program.text) || LOCAL.has(name) ||
      (KNOWN.has(name) && !GENERAL.has(name) && name !== "deno") ||
      (!program.text.includes("/") && !interpreterOf(baseName(program)) &&
        writesOf(invocation) !== undefined && !GENERAL.has(name));
  }

  #isOpaqueStep(invocation: Invocation): boolean {
    const { file, operands: [verb] } = subjectOf(invocation);
    const isRoutine = LOCAL.has(baseName(file)) || namesRoutine(nameOfFile(file.text)) ||
      (/^[\w:-]+$/.test(verb?.text ?? "") && namesRoutine(verb.text) && baseName(file) !== "ssh") ||
      NOT_A_SITE.test(`${baseName(file)} ${verb?.text}`);
    return !isRoutine && isStepOfDeploy(invocation);
  }

  /** Whether all that it runs is read, and so is judged in its turn. */
  #isFollowed(
    invocation: Invocation,
    written: Written,
    trailing: readonly Launch[],
    isOwnName: boolean,
  ): boolean {
    const { words, cwd } = invocation;
    const { machine, history } = this.reading;
    const name = programOf(words[0]);
    const [launch] = launchesOf(invocation);
    if (launch && "file" in launch) {
      const path = pathFrom(cwd, launch.file);
      const made = written.get(resolve(path.text));
      const text = made ? made.known ? made.text : undefined : this.readScript(path);
      return text !== undefined && (!launch.needsShebang || SHELL_SCRIPT.test(text));
    }
    if (isWrapper(name)) return true;
    const runsFile = subjectOf(invocation).file !== words[0];
    if (runsFile && !words.some(({ text }) => text.includes("node_modules/"))) {
      return trailing.length > 0 && words[1].text === "-m";
    }
    if (launch && !("foreign" in launch)) return true;
    if (!JS_RUNNERS.includes(name) && !TASK_PROGRAMS.includes(name)) {
      return trailing.length > 0 && !(isOwnName && TASK_RUNNERS.has(name) && words[1].text === "run");
    }
    // The task file was read and has no such task, unless the line makes that file first.
    return !launch && machine.mayRead(cwd.text) &&
      !history.writes.some(({ path }) => path.text.endsWith("/package.json"));
  }

  /** A project's own script may ignore an option, so it must show that it knows this one. */
  #isRehearsal(invocation: Invocation): boolean {
    if (ONLY_LOOKS.test(invocation.words.slice(0, 3).map(programOf).join(" "))) return true;
    const option = invocation.words.find(({ text }) => REHEARSAL.test(text))?.text;
    const { file } = subjectOf(invocation);
    if (option === undefined || !/[/.]/.test(file.text)) return option !== undefined;
    const text = this.readScript(pathFrom(invocation.cwd, file)) ?? "";
    return /^--?h/.test(option)
      ? /--help|\b(argparse|click|typer|commander|yargs|OptionParser)\b/.test(text)
      : text.includes(option);
  }
}
