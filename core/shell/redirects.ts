import { resolve } from "../lib/paths.ts";
import { expandHereDoc, expandValue } from "./expand.ts";
import { fails, type Outcome, type State } from "./state.ts";
import { parseWord, type Syntax } from "./syntax.ts";
import type { Context, Reader, Scope } from "./types.ts";
import { joinWords, literal, oneOf, pathFrom, unknown, type Word } from "./word.ts";

export interface Redirects {
  readonly scope: Scope;
  readonly writes: readonly Word[];
  /** Whether a file is opened, which may fail and keep the command from running. */
  readonly opensFile: boolean;
  /** The file that standard output goes to. */
  readonly stdout?: { readonly path: Word; readonly appends: boolean };
}

/** A file's content: what the command itself put there, or else unknown. */
export function contentOf(path: Word, { written }: Reader): Word {
  if (!path.known) return unknown("$_", [path]);
  return written.get(resolve(path.text)) ?? { ...unknown("$_"), file: path.text };
}

export function recordWrite(path: Word, content: Word, appends: boolean, reader: Reader): void {
  if (!path.known) return;
  reader.spend(path.text.length);
  reader.written.set(resolve(path.text), appends ? joinWords([contentOf(path, reader), content]) : content);
}

export function openRedirects(
  redirects: readonly Syntax.Redirection[],
  context: Context,
): Redirects {
  let { stdin } = context.scope;
  let stdout: Redirects["stdout"];
  const writes: Word[] = [];
  let opensFile = false;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") stdin = expandHereDoc(redirect, context);
    if (redirect.type === "HereDoc" || !redirect.target) continue;
    const { operator, descriptor } = redirect;
    const target = expandValue(redirect.target, context);
    const path = pathFrom(context.state.cwd, target);
    context.reader.spend(path.text.length);
    opensFile ||= operator !== "<<<" && !/^(\/dev\/null|[12])$/.test(target.text);
    if (operator === "<") context.reader.observer.reads?.(path, context.scope.via);
    if (operator === "<<<") stdin = joinWords([target, literal("\n")]);
    else if (operator === "<") stdin = contentOf(path, context.reader);
    else if (!(operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text))) {
      writes.push(path);
      const isStdout = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
      if (isStdout) stdout = { path, appends: operator.endsWith(">>") };
    }
  }
  return { scope: { ...context.scope, stdin }, writes, opensFile, stdout };
}

/** Runs `work` with its output going where the redirections send it. */
export function redirected(
  { stdout, opensFile }: Redirects,
  { state, reader }: Context,
  work: (state: State) => Outcome[],
): Outcome[] {
  const unopened = opensFile ? fails(state) : [];
  if (!stdout) return [...work(state), ...unopened];
  const outcomes = work({ ...state, output: literal("") });
  const printed = oneOf(outcomes.map(({ state }) => state.output!));
  if (!stdout.path.text.startsWith("/dev/")) recordWrite(stdout.path, printed, stdout.appends, reader);
  return [
    ...outcomes.map((outcome) => ({ ...outcome, state: { ...outcome.state, output: state.output } })),
    ...unopened,
  ];
}

const isForced = (redirect: Syntax.Redirection): redirect is Syntax.Redirect & { target: Syntax.Word } =>
  redirect.type === "Redirect" && redirect.operator.includes(">") && redirect.target?.text[0] === "!";

/**
 * The ways to read a command that has `>! FILE` or `>>! FILE`. To zsh it writes that file; to bash the file is an
 * argument, and the output goes to one named `!`, which nobody guards.
 */
export function readingsOf(node: Syntax.Command): Syntax.Command[] {
  if (!node.redirects.some(isForced)) return [node];
  const words = [...node.name ? [node.name] : [], ...node.args];
  const redirects = node.redirects.map((redirect) => {
    if (!isForced(redirect)) return redirect;
    const { target } = redirect;
    if (target.text !== "!") return { ...redirect, target: parseWord(target.text.slice(1)) ?? target };
    const at = words.findIndex(({ pos }) => pos >= redirect.end);
    return words[at]?.type === "Word"
      ? { ...redirect, target: words.splice(at, 1)[0] as Syntax.Word }
      : redirect;
  });
  const [name, ...args] = words;
  const asZsh = { ...node, name: name?.type === "Word" ? name : undefined, args, redirects };
  return [asZsh, {
    ...node,
    args: node.args,
    redirects: node.redirects.filter((redirect) => !isForced(redirect)),
  }];
}
