/**
 * Version 0.2.0 pointed some sites' `core.hooksPath` at one folder of ours, through an included config. Other tools
 * then installed their hooks there, so those have to go to the sites before the folder goes.
 */
import type { RunGit } from "../../core/git/reader/run_git.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { entriesIn } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { basename, dirname } from "../../core/lib/paths.ts";
import { type HookStep, isExecutable, isLink, isTaken, removing, textAt } from "./steps.ts";
import { isOnlyOurs, usesLfs } from "./folder_hook.ts";
import { MARK } from "./scripts.ts";

export const sharedFolder = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/git-hooks`;

const namesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => name).sort();

/** The tools whose hooks can be told by their text, and whether a repository uses each. */
const TOOLS: readonly [RegExp, (repository: string, git: RunGit) => boolean | Promise<boolean>][] = [
  [/call_lefthook/, (repository) =>
    isTaken(`${repository}/info/lefthook.checksum`) ||
    namesIn(dirname(repository)).some((name) => /^\.?lefthook\b/.test(name))],
  [/^#!.*\ncommand -v git-lfs .*\ngit lfs \S+ "\$@"\s*$/, usesLfs],
];

/** What is in the folder that setup did not write. */
function othersFiles(host: Pick<Host, "home">): string[] {
  const isOurs = (path: string): boolean => {
    const text = textAt(path) ?? "";
    return text.startsWith(`#!/bin/sh\n${MARK}\n`) && text.endsWith('exec "$hook" "$@"\n');
  };
  return namesIn(sharedFolder(host)).filter((name) => name !== "config" && name !== "repositories.json")
    .map((name) => `${sharedFolder(host)}/${name}`).filter((path) => !isOurs(path));
}

function unusedName(path: string): string {
  let name = path;
  for (let count = 2; isTaken(name); count++) name = `${path}-${count}`;
  return name;
}

/** The hook that git runs today goes on running. One that it hid is renamed, as lefthook would have done. */
function copying(hook: string, repository: string): HookStep {
  const target = `${repository}/hooks/${basename(hook)}`;
  const isSpare = isOnlyOurs(target) || textAt(target) === textAt(hook);
  const aside = isTaken(target) && !isSpare ? unusedName(`${target}.old`) : undefined;
  return {
    summary: `Copy ${hook} to ${target}${aside ? `, and keep the hook that it hid as ${aside}` : ""}`,
    apply(): void {
      Deno.mkdirSync(dirname(target), { recursive: true });
      if (aside) Deno.renameSync(target, aside);
      unlessAbsent(() => Deno.removeSync(target));
      if (isLink(hook)) Deno.symlinkSync(Deno.realPathSync(hook), target);
      else Deno.copyFileSync(hook, target);
    },
  };
}

export interface Leaving {
  readonly steps: readonly HookStep[];
  /** The names of the hooks that the repository gets. */
  readonly hooks: readonly string[];
}

/** Takes a repository off the folder. Undefined if it is not on it. `isRun` says whether git then runs its own. */
export async function planLeaving(
  repository: string,
  isRun: boolean,
  git: RunGit,
  host: Pick<Host, "home">,
): Promise<Leaving | undefined> {
  const [file, included] = [`${repository}/config`, `${sharedFolder(host)}/config`];
  const config = (action: string): ReturnType<RunGit> =>
    git(["config", "--file", file, "--fixed-value", action, "include.path", included]);
  if ((await config("--get")).code !== 0) return undefined;
  const hooks: string[] = [];
  for (const path of othersFiles(host)) {
    const text = textAt(path);
    if (text === undefined || text.includes(MARK) || !isExecutable(path)) continue;
    const isUsed = TOOLS.find(([pattern]) => pattern.test(text))?.[1];
    if (await isUsed?.(repository, git) ?? true) hooks.push(path);
  }
  const names = hooks.map((hook) => basename(hook));
  const lost = isRun || hooks.length === 0
    ? ""
    : `. Git then runs your own hooks folder, so install these again there: ${names.join(", ")}`;
  const removal = {
    summary: `Remove include.path = ${included} from ${file}${lost}`,
    apply: async (): Promise<void> => void (await config("--unset-all")).expect(),
  };
  return isRun
    ? { steps: [...hooks.map((hook) => copying(hook, repository)), removal], hooks: names }
    : { steps: [removal], hooks: [] };
}

/** Removes the folder. Whatever others put there is saved, since no site may have got it. */
export function planRemoval(host: Pick<Host, "home">): HookStep[] {
  const [folder, files] = [sharedFolder(host), othersFiles(host)];
  const saved = unusedName(`${dirname(folder)}/saved-hooks`);
  const saving = {
    summary: `Save ${files.map((file) => basename(file)).join(", ")} from ${folder} in ${saved}`,
    apply(): void {
      Deno.mkdirSync(saved);
      for (const file of files) Deno.renameSync(file, `${saved}/${basename(file)}`);
    },
  };
  return [...files.length > 0 ? [saving] : [], ...removing(folder)];
}
