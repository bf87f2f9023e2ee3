/** Programs that are given a command as text. */
import { type Arguments, hasOption, optionValue, optionValues, splitArguments } from "./options.ts";
import type { Invocation, Launch } from "./types.ts";
import { joinWords, literal, unknown, type Word } from "./word.ts";

interface TextRunner {
  /** The options whose value is a command. */
  readonly options?: string;
  /** Its other options that take a value, and the one among them that names the folder. */
  readonly valued?: string;
  readonly dir?: string;
  /** Where else it takes commands from. */
  more?(args: Arguments, invocation: Invocation): Launch[];
}

/** Another terminal may be in any folder. */
const ELSEWHERE = unknown("/$_");

const joined = ({ operands }: Arguments): Launch[] => [{ script: joinWords(operands, " ") }];
const eachOperand = ({ operands }: Arguments): Launch[] => operands.map((script) => ({ script }));
const fromInput = (_: Arguments, { stdin }: Invocation): Launch[] => stdin ? [{ script: stdin }] : [];

const at: TextRunner = {
  valued: "-f -q -t",
  more(args, invocation) {
    const file = optionValue(args, "-f");
    return file ? [{ file }] : fromInput(args, invocation);
  },
};

/** `parallel 'git {}' ::: push`, or whole commands with no template. */
function parallel(args: Arguments, invocation: Invocation): Launch[] {
  const end = args.operands.findIndex(({ text }) => text.startsWith(":::")) >>> 0;
  const [template, items] = [args.operands.slice(0, end), args.operands.slice(end + 1)];
  if (template.length === 0) return [...items.map((script) => ({ script })), ...fromInput(args, invocation)];
  const script = joinWords(template, " ");
  const text = script.text.includes("{}")
    ? script.text.replaceAll("{}", () => '"$1"')
    : `${script.text} "$1"`;
  const inputs = items.length > 0 ? items : [unknown("$_", [invocation.stdin])];
  return inputs.map((item) => ({ script: { ...script, text }, args: [literal("sh"), item] }));
}

const TEXT_RUNNERS: Record<string, TextRunner> = {
  at,
  batch: at,
  mise: { options: "-c --command", valued: "-C --cd", dir: "-C --cd" },
  emulate: { options: "-c" },
  doppler: { options: "--command" },
  infisical: { options: "-c --command" },
  "nix-shell": { options: "--run --command" },
  nodemon: { options: "-x --exec" },
  chokidar: { options: "-c --command" },
  sg: { options: "-c", more: (args) => eachOperand(args).slice(1, 2) },
  hyperfine: { options: "-p --prepare -s --setup -c --cleanup", more: eachOperand },
  entr: { more: (args) => hasOption(args, "-s") ? eachOperand(args).slice(0, 1) : [] },
  watchexec: { valued: "-w --watch -e --exts -i --ignore -f --filter -d --debounce --shell", more: joined },
  "cross-env-shell": { more: joined },
  parallel: { valued: "-j --jobs -n -N -S --colsep --delay --timeout", more: parallel },
};

/** The options of tmux's commands that take a value. `-c` names the folder. */
const TMUX_VALUED = "-c -e -F -f -n -s -t -x -y -l -p -T -w -h";
const TMUX_STARTS = /^(new|split|respawn|run|if|pipe|display-popup|popup)/;
const KEYS: Record<string, string> = {
  Enter: "\n",
  KPEnter: "\n",
  "C-m": "\n",
  "C-j": "\n",
  "C-c": "\n",
  "C-u": "\n",
  Space: " ",
};

function tmuxCommand([verb, ...args]: readonly Word[]): Launch[] {
  if (/^(send(-k.*)?|set-?b(uffer)?)$/.test(verb?.text)) {
    const { operands } = splitArguments(args, { valued: "-t -N -c -b" });
    const keys = operands.map((key) => Object.hasOwn(KEYS, key.text) ? literal(KEYS[key.text]) : key);
    return [{ script: joinWords(keys), cwd: ELSEWHERE }];
  }
  if (!TMUX_STARTS.test(verb?.text)) return [];
  const isPopup = verb.text.endsWith("popup");
  // A split's `-f` and `-h` take no value.
  const valued = verb.text.startsWith("split") ? "-c -e -F -t -l -p" : TMUX_VALUED + (isPopup ? " -d" : "");
  const parsed = splitArguments(args, { valued });
  const [first, second] = parsed.operands;
  const cwd = optionValue(parsed, isPopup ? "-d" : "-c");
  if (first === undefined) return [];
  return [second && !verb.text.startsWith("if") ? { words: parsed.operands, cwd } : { script: first, cwd }];
}

function tmux(args: readonly Word[]): Launch[] {
  const parsed = splitArguments(args, { valued: "-c -f -L -S -T" });
  const commands: Word[][] = [[]];
  for (const word of parsed.operands) {
    if (word.text === ";") commands.push([]);
    else commands.at(-1)!.push(word);
  }
  return [...optionValues(parsed, "-c").map((script) => ({ script })), ...commands.flatMap(tmuxCommand)];
}

function screen(args: readonly Word[]): Launch[] {
  const { operands } = splitArguments(args, { valued: "-S -p -c -e -h -s -t -T" });
  if (operands[0]?.text !== "stuff") return [{ words: operands }];
  const typed = joinWords(operands.slice(1));
  return [{ script: { ...typed, text: typed.text.replace(/\\[nr]|\\015|\^M|\r/g, "\n") }, cwd: ELSEWHERE }];
}

/** Each entry's command. It runs in the home folder. */
function crontab({ stdin, env }: Invocation): Launch[] {
  const text = stdin?.text.replace(/^[ \t]*(@\w+|([\d*]\S*[ \t]+)(\S+[ \t]+){3}\S+)/gm, "");
  return stdin ? [{ script: { ...stdin, text: text! }, cwd: env.get("HOME") ?? ELSEWHERE }] : [];
}

/** The programs whose commands may run after they have ended, or again and again. */
export const RUNS_LATER: readonly string[] = [
  "tmux",
  "screen",
  "at",
  "batch",
  "crontab",
  "nodemon",
  "chokidar",
  "entr",
  "watchexec",
];

function launchesIn(name: string, invocation: Invocation): Launch[] | undefined {
  const args = invocation.words.slice(1);
  if (name === "tmux") return tmux(args);
  if (name === "screen") return screen(args);
  if (name === "crontab") return crontab(invocation);
  if (!Object.hasOwn(TEXT_RUNNERS, name)) return undefined;
  const { options = "", valued = "", dir = "", more } = TEXT_RUNNERS[name];
  const parsed = splitArguments(args, {
    valued: `${options} ${valued}`,
    anywhere: options !== "" || more === at.more,
  });
  const cwd = optionValue(parsed, ...dir.split(" "));
  const given = optionValues(parsed, ...options.split(" ")).map((script) => ({ script, cwd }));
  return [...given, ...more?.(parsed, invocation) ?? []];
}

/** What it runs, or undefined if `name` is no such program. */
export function textLaunches(name: string, invocation: Invocation): Launch[] | undefined {
  return launchesIn(name, invocation)?.map((launch) => ({ ...launch, via: name }));
}
