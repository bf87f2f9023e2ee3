/** Programs whose job is to run another command. */
import { type Arguments, hasOption, optionValue, optionValues, splitArguments } from "./options.ts";
import { PersistentMap } from "./persistent_map.ts";
import { codeLaunches } from "./languages.ts";
import { runnerLaunches } from "./runners.ts";
import { textLaunches } from "./text_runners.ts";
import type { Invocation, Launch } from "./types.ts";
import { joinWords, literal, programOf, type Word } from "./word.ts";
import { findLaunches, xargsLaunches } from "./xargs_find.ts";

interface Wrapper {
  readonly valued?: string;
  /** How many operands of its own come before the command. */
  readonly skip?: number;
}

const WRAPPERS: Record<string, Wrapper> = {
  env: { valued: "-u --unset -C --chdir -S --split-string -P -a --argv0" },
  sudo: { valued: "-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -t -T -U" },
  doas: { valued: "-u -C" },
  "cross-env": {},
  command: {},
  builtin: {},
  exec: { valued: "-a" },
  time: { valued: "-f --format -o --output" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c -n --class --classdata" },
  nohup: {},
  noglob: {},
  nocorrect: {},
  repeat: { skip: 1 },
  setsid: {},
  busybox: {},
  corepack: {},
  caffeinate: { valued: "-t -w" },
  stdbuf: { valued: "-i -o -e --input --output --error" },
  timeout: { valued: "-k --kill-after -s --signal", skip: 1 },
  gtimeout: { valued: "-k --kill-after -s --signal", skip: 1 },
  flock: { valued: "-w --timeout -E --conflict-exit-code", skip: 1 },
};

export const SHELLS: readonly string[] = ["sh", "bash", "dash", "zsh", "ksh", "ash", "mksh"];

export const isShell = (name: string): boolean =>
  SHELLS.includes(name) || /^\$\{?(SHELL|BASH)\}?$/.test(name);

function environmentLaunch(parsed: Arguments, { env: inherited }: Invocation): Launch {
  let env = hasOption(parsed, "-i", "--ignore-environment") ? new PersistentMap<Word>() : inherited;
  for (const { text } of optionValues(parsed, "-u", "--unset")) env = env.with(text, undefined);
  const start = parsed.operands.findIndex(({ text }) => !/^(-$|[a-z_]\w*=)/i.test(text)) >>> 0;
  for (const word of parsed.operands.slice(0, start)) {
    const [name] = word.text.split("=", 1);
    env = env.with(name, { ...word, text: word.text.slice(name.length + 1) });
  }
  const words = parsed.operands.slice(start);
  const cwd = optionValue(parsed, "-D", "--chdir", "-C");
  const line = optionValue(parsed, "-S", "--split-string");
  return line
    ? { script: joinWords([line, literal(' "$@"')]), args: [literal("env"), ...words], cwd, env }
    : { words, cwd, env };
}

function shellLaunches(args: readonly Word[], { stdin }: Invocation): Launch[] {
  const signed = args.map((word) =>
    /^\+[a-z]+$/i.test(word.text) ? literal(word.text.replace("+", "-")) : word
  );
  // `-o` takes the next word even in the middle of a bundle such as `-oec`.
  const unbundled = signed.flatMap((word) =>
    /^-[a-np-z]*o[a-z]+$/i.test(word.text) ? [word.text.replace(/o/i, ""), "-o"].map(literal) : [word]
  );
  const parsed = splitArguments(unbundled, { valued: "-o -O --rcfile --init-file" });
  const [first, ...rest] = parsed.operands;
  if (hasOption(parsed, "-n", "--version", "--help")) return [];
  if (hasOption(parsed, "-c")) {
    return first ? [{ script: first, args: rest.length > 0 ? rest : undefined }] : [];
  }
  if (first && first.text !== "-" && !hasOption(parsed, "-s")) return [{ file: first, args: rest }];
  return stdin ? [{ script: stdin, args: [literal("sh"), ...parsed.operands] }] : [];
}

/** What a command starts in its turn, if it is a known wrapper, shell or runner, or may be a script. */
export function launchesOf(invocation: Invocation): Iterable<Launch> {
  const [program, ...args] = invocation.words;
  if (program === undefined) return [];
  const name = programOf(program);
  if (isShell(name)) {
    return shellLaunches(args, invocation).map((launch) => ({ ...launch, isSh: !/zsh|SHELL/.test(name) }));
  }
  if (name === "xargs") return xargsLaunches(args, invocation.stdin);
  if (name === "find") return findLaunches(args);
  if (name === "watch") {
    return [{ script: joinWords(splitArguments(args, { valued: "-n --interval" }).operands, " ") }];
  }
  if (["su", "runuser", "script", "flock"].includes(name)) {
    const parsed = splitArguments(args, { valued: "-c --command", anywhere: true });
    const script = optionValue(parsed, "-c", "--command");
    if (script && !args.some((word) => [...SHELLS, "git"].includes(programOf(word)))) return [{ script }];
  }
  if (!Object.hasOwn(WRAPPERS, name)) {
    const asScript = program.text.includes("/") ? [{ file: program, args, needsShebang: true }] : [];
    const started = runnerLaunches(name, args) ?? [...textLaunches(name, invocation) ?? [], ...asScript];
    return [...started, ...codeLaunches(invocation)];
  }
  const parsed = splitArguments(args, WRAPPERS[name]);
  if (name === "command" && hasOption(parsed, "-v", "-V")) return [];
  if (["env", "sudo", "cross-env"].includes(name)) return [environmentLaunch(parsed, invocation)];
  return [{ words: parsed.operands.slice(WRAPPERS[name].skip ?? 0) }];
}

/** Whether {@link launchesOf} knows all that this program runs. */
export function isWrapper(name: string): boolean {
  return Object.hasOwn(WRAPPERS, name) || [...SHELLS, "xargs", "find", "watch"].includes(name);
}
