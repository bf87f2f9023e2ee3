import { resolve } from "../lib/paths.ts";
import type { Scope, Walker } from "./types.ts";
import { expandHereDoc, expandValue, type Site } from "./expand.ts";
import { type Ending, fails, type State } from "./state.ts";
import type { Syntax } from "./syntax.ts";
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
export function contentOf(path: Word, { written }: Walker): Word {
  if (!path.known) return unknown("$_", path);
  return written.get(resolve(path.text)) ?? { ...unknown("$_"), file: path.text };
}

export function recordWrite(path: Word, content: Word, appends: boolean, walker: Walker): void {
  if (path.known) {
    walker.written.set(resolve(path.text), appends ? joinWords([contentOf(path, walker), content]) : content);
  }
}

export async function openRedirects(
  redirects: readonly Syntax.Redirection[],
  site: Site,
): Promise<Redirects> {
  let { stdin } = site.scope;
  let stdout: Redirects["stdout"];
  const writes: Word[] = [];
  let opensFile = false;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") stdin = await expandHereDoc(redirect, site);
    if (redirect.type === "HereDoc" || !redirect.target) continue;
    const { operator, descriptor } = redirect;
    const target = await expandValue(redirect.target, site);
    const path = pathFrom(site.state.cwd, target);
    opensFile ||= operator !== "<<<" && !/^(\/dev\/null|[12])$/.test(target.text);
    if (operator === "<") site.walker.observer.reads?.(path);
    if (operator === "<<<") stdin = joinWords([target, literal("\n")]);
    else if (operator === "<") stdin = contentOf(path, site.walker);
    else if (!(operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text))) {
      writes.push(path);
      const isStdout = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
      if (isStdout) stdout = { path, appends: operator.endsWith(">>") };
    }
  }
  return {
    scope: stdin === site.scope.stdin ? site.scope : { ...site.scope, stdin },
    writes,
    opensFile,
    stdout,
  };
}

/** Runs `work` with its output going where the redirections send it. */
export async function redirected(
  { stdout, opensFile }: Redirects,
  { state, walker }: Site,
  work: (state: State) => Promise<Ending[]>,
): Promise<Ending[]> {
  const unopened = opensFile ? fails(state) : [];
  if (!stdout) return [...await work(state), ...unopened];
  const endings = await work({ ...state, output: literal("") });
  const printed = oneOf(endings.map(({ state }) => state.output!));
  if (!stdout.path.text.startsWith("/dev/")) recordWrite(stdout.path, printed, stdout.appends, walker);
  return [
    ...endings.map((ending) => ({ ...ending, state: { ...ending.state, output: state.output } })),
    ...unopened,
  ];
}
