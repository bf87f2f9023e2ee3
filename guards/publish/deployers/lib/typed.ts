/** A deploy as its user typed it: with its own launcher and variables, and with no secret. */
import { isAmbient } from "../../../../core/acts/families.ts";
import { chainOf, type Run } from "../../../../core/acts/lib/act.ts";
import { isLauncher } from "../../../../core/acts/lib/launchers.ts";
import { resolve } from "../../../../core/lib/paths.ts";
import { shellLine, shellWord } from "../../../../core/lib/quote.ts";
import { MASK, maskSecrets } from "../../../../core/lib/secrets.ts";
import { printable } from "../../../../core/lib/text.ts";
import { literal, programOf, type Word } from "../../../../core/shell/word.ts";

/** Stands in a printed command for a value that may be a secret. */
export const HIDDEN = "AS_BEFORE";

export const SPELL_OUT = " Write its input out in a heredoc.";

const REPEATERS = ["xargs", "find", "watch", "parallel"];
const MAX_LAUNCHERS = 4;
/** Longer input is not repeated in a block. */
const MAX_INPUT = 2000;

const SECRET_OPTION = /^--[\w-]*(token|secret|passw|pass$|auth|key$|credential|connection-string|header)/i;
/** Variables whose values are safe to repeat. */
const PUBLIC_VARIABLE =
  /(^|_)(CI|USER|ENV|ENVIRONMENT|PROFILE|REGION|BRANCH|PROJECT|APP|SSH|(SITE|ORG|PROJECT)_ID)$/;
/** In input: the password of an FTP login, and a line of one word that may answer a prompt for one. */
const TYPED_SECRET =
  /(?<=\s(?:-u|--user) [^\s,]{1,128},|(?:^|;) {0,8}(?:(?:user|login) \S{1,128}|(?:quote )?pass) )[^\s;]+|^(?![a-z]+$|!)[^\s/;&|"]{5,}$/gm;
const ONE_VARIABLE = /^\$\{\w+\}$/;

const hidden = (value: string): string => ONE_VARIABLE.test(value) ? value : HIDDEN;

/** For free text, in which only its shape shows a secret. */
export const withoutMasked = (text: string): string => maskSecrets(text).replaceAll(MASK, HIDDEN);

function withoutSecret(text: string, secretOptions: readonly string[]): string {
  const [, name, value] = /^([\w-]+)=(.*)$/s.exec(text) ?? [];
  if (name?.startsWith("-")) {
    if (SECRET_OPTION.test(name) || secretOptions.includes(name)) return `${name}=${hidden(value)}`;
  } else if (name && !PUBLIC_VARIABLE.test(name)) return `${name}=${hidden(value)}`;
  const joined = secretOptions.find((option) => /^-\w$/.test(option) && text.startsWith(option));
  if (joined && text !== joined && !secretOptions.includes(text)) return joined + hidden(text.slice(2));
  return text
    .replace(
      /(?<=(?:https?|ftps?|sftp):\/\/)[^/\s]*(?=@)/g,
      (user) => /\$\{\w+\}$/.test(user) ? user : HIDDEN,
    )
    .replace(/(?<=:\/\/[^?]{0,500}\?).+|(?<=(?:_hooks|integrations\/deploy)\/).+/s, hidden)
    .replace(/(?<=sshpass -p ?)\S+/, hidden);
}

/** The words with each secret hidden. `secret` lists the tool's options whose names do not show that they hold one. */
export function withoutSecrets(words: readonly Word[], secret: string = ""): Word[] {
  const options = secret.split(" ");
  return words.map((word, index) => {
    const before = words[index - 1]?.text ?? "";
    const isValue = !word.text.startsWith("--") && !before.includes("=") &&
      (SECRET_OPTION.test(before) || (before !== "" && options.includes(before)));
    const text = isValue ? hidden(word.text) : withoutSecret(word.text, options);
    return text === word.text ? word : { text, known: word.known || !text.includes("$") };
  });
}

/** The same for a script, whose settings say what it does: one is hidden only if its name suggests a secret. */
export function withoutNamedSecrets(words: readonly Word[]): Word[] {
  return withoutSecrets(words).map((word, index) => {
    const [, name, value] = /^(\w+)=(.*)$/s.exec(words[index].text) ?? [];
    const isPlain = name && !SECRET_OPTION.test(`--${name}`) && !/\w:\/\//.test(value);
    return isPlain ? words[index] : word;
  });
}

/** As shell text, unless it holds more than variables and globs. */
function written({ text, known }: Word): string | undefined {
  if (known) return shellWord(text);
  const pieces = text.split(/(\$\{[a-z]\w*\}|[*?])/i);
  if (pieces.length === 1 || pieces.some((piece, index) => index % 2 === 0 && /[$`[]/.test(piece))) return;
  const quote = (special: string): string => special.startsWith("$") ? `"${special}"` : special;
  return pieces.map((piece, index) => index % 2 ? quote(piece) : piece && shellWord(piece)).join("");
}

export interface Input {
  /** As a here-string, after a space. Empty if there is none. */
  readonly shown: string;
  /** Whether that is shell text for the same input, on one line that a block can repeat. */
  readonly isWritten: boolean;
}

export function inputOf({ stdin }: Run): Input {
  if (stdin === undefined || stdin.file === "/dev/null") return { shown: "", isWritten: true };
  const text = withoutMasked(stdin.text.replace(/\n$/, "")).replace(TYPED_SECRET, hidden);
  const word = stdin.known && /[\n\t]/.test(text)
    ? `$'${text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")}'`
    : written({ text, known: stdin.known });
  const isWritten = word !== undefined && word.length <= MAX_INPUT && printable(word) === word;
  return { shown: ` <<< ${word ?? (stdin.file ? "…" : text)}`, isWritten };
}

export interface Typed {
  /** Matches what stands before the tool's arguments. */
  readonly launcher: RegExp;
  /** The tool, its arguments and its input, for a message. */
  readonly shown: string;
  /** The whole command, if it can be written out. */
  readonly whole?: string;
  /** The same, for any directory. */
  readonly plainForm?: string;
}

function launches({ words }: Run, [program, ...args]: readonly Word[]): boolean {
  const head = words.slice(0, Math.max(0, words.length - args.length));
  const name = programOf(program);
  const isSubcommand = programOf(head[0]) === "git" && name === `git-${head.at(-1)!.text}`;
  return (isSubcommand || (isLauncher(head[0]) && head.slice(1).some(({ text }) => text.includes(name)))) &&
    !head.some((word) => REPEATERS.includes(programOf(word))) &&
    args.every(({ text }, index) => text === words[head.length + index].text);
}

export function typedOf(command: Run, secret?: string): Typed {
  const outers = chainOf(command.parent).slice(-MAX_LAUNCHERS);
  const { words, cwd, env } = outers.find((outer) => launches(outer, command.words)) ?? command;
  const head = words.slice(0, words.length - command.words.length + 1);
  const args = withoutSecrets(command.words.slice(1), secret);
  const hasPassword = head.some((word) => programOf(word) === "sshpass");
  const pattern = head.map(programOf).join(" ").replace(/[^\w ]/g, "\\$&");
  const assignments = Object.entries(env).filter(([name]) => !isAmbient(name)).map(([name, value]) => {
    const isShown = PUBLIC_VARIABLE.test(name) || ONE_VARIABLE.test(value.text);
    const text = written(isShown ? value : literal(HIDDEN));
    return text && `${name}=${text}`;
  });
  const all = [...assignments, ...[...withoutSecrets(head, hasPassword ? "-p" : ""), ...args].map(written)];
  const input = inputOf(command);
  const whole = head[0].known && !all.includes(undefined) && input.isWritten
    ? all.join(" ") + input.shown
    : undefined;
  return {
    launcher: new RegExp(`^${pattern}$`, "i"),
    shown: [programOf(command.words[0]), ...args.map(({ text }) => text)].join(" ") + input.shown,
    whole,
    plainForm: whole && cwd.known ? `${shellLine(["cd", resolve(cwd.text)])} && ${whole}` : undefined,
  };
}
