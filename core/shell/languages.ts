/** The languages other than the POSIX shell's, and how each program is handed code in one. */
import type { Invocation, Launch } from "./types.ts";
import { joinWords, programOf, traceOf, type Word } from "./word.ts";

/** Gives what the code runs: commands, and the text that cannot be read as commands. */
type LanguageReader = (code: Word) => Launch[];

interface Language {
  /** The programs that run it. */
  readonly programs: readonly string[];
  /** The other names that tools have for it. */
  readonly aliases?: readonly string[];
  /** The argument that the code follows. Without one, the code is in a file or on standard input. */
  readonly codeOption: RegExp;
  readonly read: LanguageReader;
}

/** For a shell with no reader of its own. Its simple commands look like POSIX ones, but nothing else is sure to. */
const otherShell: LanguageReader = (code) => [{ foreign: traceOf([code]) }, { script: code }];

/** The usual ways to start a program. `exec` after a dot is more likely a regular expression's. */
const STARTS_PROGRAMS = new RegExp(
  [
    /\b(subprocess|child_process|pexpect|execa|Open3|ProcessBuilder|shell_exec|passthru|proc_open|do (shell )?script)\b/,
    /\b(popen\w*|system2?|spawn\w*|doShellScript|Deno\.(Command|run)|Command::new|exec\.Command|System\.cmd) ?[("'$@]/,
    /\bos\.exec|(?<![.\w])exec ?[("'$@]|\$`|^[ \t]*(![a-z]|%%(ba)?sh|spawn )/,
  ].map(({ source }) => source).join("|"),
  "m",
);

/** For a programming language, whose code matters only if it can start programs. `also` is its own way to. */
const programCode = (also?: RegExp): LanguageReader => (code) => {
  const text = traceOf([code]);
  if (!STARTS_PROGRAMS.test(text) && !also?.test(text)) return [];
  // A command may be a list of strings, and starts where a call's string does.
  const joined = text.replace(/["'`]\s{0,80},\s{0,80}\[?\s{0,80}["'`]?|,\s{0,80}["'`]/g, " ");
  return [{ foreign: joined.replace(/(\(\s{0,80}\[?|\b(?:script|system|exec) )\s{0,80}f?["'`]/g, "$1\n") }];
};

/** In a substitution such as `s/a/b/`, they are only text. */
const BACKTICKS = /^(?!\s*s[^\w\s]).*(`|(%|\bq)x\W)/s;

const SHELL_LANGUAGES: readonly Language[] = [
  { programs: ["pwsh", "powershell"], aliases: ["ps1"], codeOption: /^[-/]c(om\w*)?$/i, read: otherShell },
  { programs: ["cmd"], aliases: ["batch"], codeOption: /^\/\/?[ck]$/i, read: otherShell },
  {
    programs: ["fish", "csh", "tcsh", "nu", "xonsh", "elvish"],
    aliases: ["nushell"],
    codeOption: /^(-[a-z]*c|--commands?)(=|$)/,
    read: otherShell,
  },
];

/** Stands for a language that a tool names and that has no row here. */
export const ANY_INTERPRETER = "interpreter";

const LANGUAGES: readonly Language[] = [
  ...SHELL_LANGUAGES,
  { programs: ["python", "ipython"], aliases: ["py"], codeOption: /^-[a-zA-Z]*c$/, read: programCode() },
  {
    programs: ["node", "bun", "deno", "tsx"],
    aliases: ["javascript", "js", "typescript", "ts"],
    codeOption: /^(-p?e|-p|--eval|--print|eval)(=|$)/,
    read: programCode(),
  },
  { programs: ["ruby", "perl"], codeOption: /^-\w*[eE]$/, read: programCode(BACKTICKS) },
  { programs: ["php"], codeOption: /^-r$/, read: programCode(BACKTICKS) },
  {
    programs: ["osascript"],
    aliases: ["applescript"],
    codeOption: /^-e$/,
    read: programCode(/keystroke|write text/),
  },
  { programs: ["awk", "gawk"], codeOption: /^(?=.*\bsystem)/s, read: programCode() },
  { programs: ["lua", "rscript", "expect", ANY_INTERPRETER], codeOption: /^-[ce]$/, read: programCode() },
];

export const OTHER_SHELLS: readonly string[] = SHELL_LANGUAGES.flatMap(({ programs }) => programs);

/** The program that runs a language, by any of that language's names. */
export function interpreterOf(name: string): string | undefined {
  const row = LANGUAGES.find(({ programs, aliases = [] }) => [...programs, ...aliases].includes(name));
  return row?.programs.includes(name) ? name : row?.programs[0];
}

/** What the code that a command is handed would run. Only a shell is followed into a file. */
export function codeLaunches({ words: [program, ...args], stdin }: Invocation): Launch[] {
  const name = programOf(program).replace(/[\d.]*(\.exe)?$/, "");
  const language = LANGUAGES.find(({ programs }) => programs.includes(name));
  if (language === undefined) return [];
  const at = args.findIndex(({ text }) => language.codeOption.test(text));
  if (at >= 0) {
    const attached = { ...args[at], text: args[at].text.replace(language.codeOption, "") };
    return language.read(joinWords([attached, ...args.slice(at + 1), ...stdin ? [stdin] : []], "\n"));
  }
  const [file, ...rest] = args.filter(({ text }) => !/^(-.+|run)$/.test(text));
  if (file === undefined || file.text === "-") return stdin ? language.read(stdin) : [];
  if (!OTHER_SHELLS.includes(name)) return [];
  // The operand may be an option's value, and Windows PowerShell takes it for a command.
  return [...[file, ...rest].map((file) => ({ file, args: rest })), {
    foreign: traceOf([joinWords(args, " "), stdin]),
  }];
}
