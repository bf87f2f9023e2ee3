import { OTHER_SHELLS } from "./languages.ts";
import type { Command } from "./types.ts";
import { programOf, traceOf } from "./word.ts";
import { isShell } from "./wrappers.ts";

/** The other commands that end at a shell's prompt. */
const OPEN_A_SHELL = [
  /^(sudo|doas)( -u \S+)? -[is]$/,
  /^su( -l?)?( \w+)?$/,
  /^script( -\w+)*( [^-]\S*)?$/,
  /^screen( -[SrRx]( \S+)?)?$/,
  /^tmux( (new|new-session|a|attach\S*)( -A?[st] \S+)?)?$/,
  /^(nix-shell( -p( \w\S*)+)?|nix develop|(poetry|pipenv|hatch|pixi|devbox) shell)$/,
];

/** Whether a command is a shell that takes its commands from the terminal. */
export function waitsForCommands({ words, stdin }: Command): boolean {
  const [name, args] = [programOf(words[0]), words.slice(1, 16).map(({ text }) => text)];
  if (!isShell(name) && !OTHER_SHELLS.includes(name)) {
    return !stdin && OPEN_A_SHELL.some((pattern) => pattern.test([name, ...args].join(" ")));
  }
  // `cat | sh` hands the terminal on.
  if (stdin && (stdin.known || traceOf([stdin]).match(/\w{2,}/g)?.join() !== "cat")) return false;
  if (args.some((arg) => /^(-n|--?version|--?help)$/i.test(arg))) return false;
  const isOption = (arg: string, at: number): boolean =>
    /^[-+]/.test(arg) || /^([-+]\w*[oO]|--rcfile|--init-file)$/.test(args[at - 1]);
  return args.includes("-s") || args.every(isOption);
}
