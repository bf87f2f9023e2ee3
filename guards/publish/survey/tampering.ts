/** Commands that change the guard's own files, or record an approval. */
import { patchedFiles } from "../../../core/clients/tools.ts";
import { type Host, locate } from "../../../core/host.ts";
import { resolve } from "../../../core/paths.ts";
import type { Invocation } from "../../../core/shell/contract.ts";
import { literal, pathFrom, programOf, traceOf, type Word } from "../../../core/shell/word.ts";
import { isWrapper } from "../../../core/shell/wrappers.ts";
import { type Write, writesOf } from "../../../core/shell/writes.ts";
import { ownFiles, touchesOwnFile } from "../own_files.ts";
import { SITES_FILE, STATE_DIR } from "../places.ts";
import { READERS } from "./vocabulary.ts";

const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|osascript)$/;
const HARMLESS = ["git", "gh", "awk", "sort", "uniq"];

/** Whether a path with wildcards or unknown parts can reach one of the guard's files. */
function mayTouch({ path, deep }: Write, host: Host): boolean {
  if (path.known) return touchesOwnFile(path.text, deep, host);
  if (path.text.includes(".synthesis/publish-guard")) return true;
  const names = resolve("/", path.text).split("/");
  const fits = (name: string, pattern: string): boolean => {
    const [head, ...rest] = pattern.split(/\*+|\?|\[.*?\]/);
    if (rest.length === 0) return name === pattern;
    return name.startsWith(head) && name.endsWith(rest.at(-1)!) && (head !== "" || !name.startsWith("."));
  };
  return ownFiles(host).map((own) => own.split("/")).some((own) =>
    (deep || names.length >= own.length) &&
    own.slice(0, names.length).every((name, index) => fits(name, names[index]))
  );
}

/** The path by which a command would change the config or the ledger, if it would. */
export function tamperedPath(invocation: Invocation, host: Host): string | undefined {
  const { words: [program, ...args], cwd, stdin } = invocation;
  const name = programOf(program);
  if (READERS.has(name) || HARMLESS.includes(name) || (isWrapper(name) && name !== "find")) return undefined;
  if (/^-m json\.tool (--\S+ )*\S+$/.test(args.map(({ text }) => text).join(" "))) return undefined;
  if (INTERPRETER.test(name)) {
    // Code that names these files may only read them, but that cannot be told.
    const code = traceOf([...args, stdin]);
    const places = [locate(SITES_FILE, host), locate(STATE_DIR, host)].map((path) =>
      path.replace(`${host.home}/.`, ".")
    );
    const named = [...ownFiles(host), ...places.filter((path) => path.startsWith("."))].find((path) =>
      code.includes(path)
    );
    if (named) return named;
  }
  const operands: Word[] = name === "apply_patch"
    ? patchedFiles(traceOf([stdin, ...args])).map(literal)
    : args;
  const writes = writesOf(invocation) ??
    operands.filter(({ text }) => text.length < 4096).map((word) => ({
      path: pathFrom(cwd, word),
      deep: false,
    }));
  return writes.find((write) => mayTouch(write, host))?.path.text;
}

export function recordsApproval({ words }: Invocation): boolean {
  const name = programOf(words[0]);
  if (READERS.has(name) || HARMLESS.includes(name) || isWrapper(name)) return false;
  if (
    words.some(({ text }) => text === "--help" || text === "-h") &&
    !words.some(({ text }) => /^--(summary|quote)/.test(text))
  ) return false;
  return words.some(({ text }, index) => {
    const before = words.slice(0, index);
    const follows = (pattern: RegExp): boolean =>
      before.some((word) => !word.known || pattern.test(programOf(word)));
    return /^--approve(=|$)/.test(text)
      ? follows(/^publish[-_]guard/)
      : text === "approve" && follows(/^(gatehouse|deno)/);
  });
}
