/**
 * Where each site's `pre-push` hook goes. No file of the owner's is moved or rewritten: a repository that has such a
 * hook, or a `core.hooksPath`, includes a config of ours, whose folder of hooks hands on to theirs. Unlike a changed
 * `core.hooksPath`, that outlasts husky's next install, and lapses if our folder is deleted.
 */
import { directGitRunner } from "../../core/git/direct.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { prettyJson, stringsIn } from "../../core/lib/json.ts";
import { dirname, resolve } from "../../core/lib/paths.ts";
import { pushedRepositories } from "../../guards/publish/lib/repositories.ts";
import { writeIfChanged } from "../lib/write.ts";
import { forwardingHook, hooksFolder, MARK, soleHook } from "./scripts.ts";

const HOOKS = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg
  commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update post-receive post-update
  pre-auto-gc post-rewrite sendemail-validate p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit`
  .split(/\s+/);
/** Forwarded only if a site has one: git runs these very often, or acts otherwise once they exist. */
const RARE_HOOKS = ["reference-transaction", "post-index-change", "push-to-checkout", "proc-receive"];

/** One change that is still to be made. */
export interface HookStep {
  readonly summary: string;
  /** The common directory of the repository that it changes, if it changes one. */
  readonly repository?: string;
  apply(): void | Promise<void>;
}

const includedConfig = (host: Host): string => `${hooksFolder(host)}/config`;
const recordPath = (host: Host): string => `${hooksFolder(host)}/repositories.json`;
const textAt = (path: string): string | undefined =>
  unlessAbsent(() => Deno.statSync(path))?.isFile ? Deno.readTextFileSync(path) : undefined;
const isLink = (path: string): boolean => !!unlessAbsent(() => Deno.lstatSync(path))?.isSymlink;
const isOurs = (hook: string): boolean => !isLink(hook) && !!textAt(hook)?.includes(MARK);

/** Each `core.hooksPath` that git sees from a folder. The last one counts. */
export async function hooksPaths(dir: string, host: Host): Promise<string[]> {
  const args = ["-C", dir, "config", "--null", "--type=path", "--get-all", "core.hooksPath"];
  return (await directGitRunner(host)(args)).text.split("\0").slice(0, -1);
}

function writing(path: string, text: string, mode: number, summary: string, repository?: string): HookStep[] {
  if (textAt(path) === text && (Deno.statSync(path).mode! & 0o100) === (mode & 0o100)) return [];
  const apply = (): void => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeIfChanged(path, text, mode);
  };
  return [{ summary, repository, apply }];
}

function withoutHook(repository: string): HookStep[] {
  const hook = `${repository}/hooks/pre-push`;
  return isOurs(hook) ? [{ summary: `Remove ${hook}`, repository, apply: () => Deno.removeSync(hook) }] : [];
}

async function including(repository: string, isWanted: boolean, host: Host): Promise<HookStep[]> {
  const [file, ours] = [`${repository}/config`, includedConfig(host)];
  const config = (...args: string[]) => directGitRunner(host)(["config", "--file", file, ...args]);
  const isIncluded = (await config("--fixed-value", "--get", "include.path", ours)).code === 0;
  if (isIncluded === isWanted) return [];
  const [summary, args] = isWanted
    ? [`Add include.path = ${ours} to ${file}, to check an agent's push before your own hooks run`, ["--add"]]
    : [`Remove include.path = ${ours} from ${file}`, ["--fixed-value", "--unset-all"]];
  const apply = async (): Promise<void> => void (await config(...args, "include.path", ours)).expect();
  return [{ summary, repository, apply }];
}

/** The folder of the hooks that ours must hand on to. Undefined if the place for a `pre-push` hook is free. */
async function ownersHooks(repository: string, site: string, host: Host): Promise<string | undefined> {
  const configured = (await hooksPaths(site, host)).findLast((path) => path !== hooksFolder(host));
  if (configured !== undefined) return resolve(site, configured);
  const [folder, hook] = [`${repository}/hooks`, `${repository}/hooks/pre-push`];
  // A linked folder may be in the work tree.
  return isLink(folder) || isLink(hook) || (exists(hook) && !isOurs(hook)) ? folder : undefined;
}

function forwardingFolder(theirs: readonly string[], host: Host): HookStep[] {
  const folder = hooksFolder(host);
  const rare = RARE_HOOKS.filter((name) => theirs.some((dir) => exists(`${dir}/${name}`)));
  const summary = `Write the hooks in ${folder}, which hand on to your own`;
  const config = `[core]\n\thooksPath = "${folder.replace(/["\\]/g, "\\$&")}"\n`;
  return [
    ...[...HOOKS, ...rare].flatMap((name) =>
      writing(`${folder}/${name}`, forwardingHook(name, host), 0o755, summary)
    ),
    ...writing(includedConfig(host), config, 0o644, summary),
  ];
}

/** The repositories that setup has changed, since one may have left the config by now. */
function recorded(host: Host): string[] {
  try {
    return stringsIn(JSON.parse(textAt(recordPath(host)) ?? "{}").repositories);
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

/** The steps that leave a hook in exactly the `wanted` repositories. By default those are the sites'. */
export async function planGitHooks(
  host: Host,
  wanted: ReadonlyMap<string, string> = pushedRepositories(host),
): Promise<HookStep[]> {
  const [steps, theirs]: [HookStep[], string[]] = [[], []];
  for (const repository of new Set([...recorded(host), ...pushedRepositories(host).keys()])) {
    const site = wanted.get(repository);
    const folder = site && await ownersHooks(repository, site, host);
    const hook = `${repository}/hooks/pre-push`;
    if (folder) theirs.push(folder);
    steps.push(
      ...await including(repository, !!folder, host),
      ...site && !folder
        ? writing(hook, soleHook(host), 0o755, `Write ${hook}, to check an agent's push`, repository)
        : withoutHook(repository),
    );
  }
  const [folder, record] = [hooksFolder(host), recordPath(host)];
  if (wanted.size === 0) {
    const apply = (): void => Deno.removeSync(folder, { recursive: true });
    return [...steps, ...exists(folder) ? [{ summary: `Remove ${folder}`, apply }] : []];
  }
  const list = prettyJson({ version: 1, repositories: [...wanted.keys()].sort() });
  return [
    ...forwardingFolder(theirs, host),
    ...steps,
    ...writing(record, list, 0o600, `Write ${record}`),
  ];
}
