/** Whether a command may change files that a guard protects, even if the command is not understood. */
import { patchedFiles } from "../lib/patch.ts";
import { followLinks, isInside, type Links, resolve } from "../lib/paths.ts";
import { READERS } from "./read_only.ts";
import type { Command } from "./types.ts";
import { literal, programOf, traceOf } from "./word.ts";
import { isWrapper } from "./wrappers.ts";
import { flat, type Write, writesFrom, writesOf } from "./writes.ts";

const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|osascript)$/;
const NAMES_WITHOUT_WRITING = ["gh", "awk", "sort", "uniq"];

/** Whether a command's operands are only data to it, or are the business of the command that it starts. */
export function leavesOperandsAlone(invocation: Command): boolean {
  const [program, ...args] = invocation.words;
  const name = programOf(program);
  if (name === "git") return writesOf(invocation) === undefined;
  return READERS.has(name) || NAMES_WITHOUT_WRITING.includes(name) || (isWrapper(name) && name !== "find") ||
    /^-m json\.tool (--\S+ )*\S+$/.test(args.map(({ text }) => text).join(" "));
}

/** What an interpreter is handed. Code that names a file may only read it, but that cannot be told. */
export function foreignCode({ words: [program, ...args], stdin }: Command): string {
  return INTERPRETER.test(programOf(program)) ? traceOf([...args, stdin]) : "";
}

/** A known program's writes, and every operand of any other. */
export function possibleWrites(invocation: Command): Write[] {
  const { words: [program, ...args], cwd, stdin } = invocation;
  const operands = programOf(program) === "apply_patch"
    ? patchedFiles(traceOf([stdin, ...args])).map(literal)
    : args;
  return writesOf(invocation) ??
    writesFrom(cwd, flat("unknown", operands.filter(({ text }) => text.length < 4096)));
}

/** Only the text before the first wildcard and after the last is compared, which errs towards a match. */
export function fits(name: string, pattern: string): boolean {
  const first = pattern.search(/[*?[]/);
  const last = Math.max(...["*", "?", "]"].map((char) => pattern.lastIndexOf(char)));
  if (first < 0 || last < first) return name === pattern;
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1)) &&
    (first > 0 || !name.startsWith("."));
}

/** Whether a path, which may have wildcards, is or lies in one of these real paths; if `deep`, or holds one. */
export function mayTouch(
  { path, deep }: Omit<Write, "change">,
  targets: readonly string[],
  links: Links,
): boolean {
  const real = followLinks(resolve("/", path.text), links);
  if (path.known) return targets.some((target) => isInside(real, target) || (deep && isInside(target, real)));
  const names = real.split("/");
  return targets.map((target) => target.split("/")).some((target) =>
    (deep || names.length >= target.length) &&
    target.slice(0, names.length).every((name, index) => fits(name, names[index]))
  );
}
