/** Which files `uninstall --purge` deletes. Their folders are shared with other tools, so each is named. */
import { CONFIG_FILES } from "../../core/config/own_places.ts";
import { entriesIn, exists, linkInfo, realPath } from "../../core/lib/files.ts";
import { bareHost, type Host, locate } from "../../core/lib/host.ts";
import { basename, dirname, isInside, resolve } from "../../core/lib/paths.ts";
import { counted } from "../../core/lib/text.ts";
import { standingFolder } from "../../core/consent/standing.ts";
import { logFolder } from "../../core/log/places.ts";
import { stateFolder } from "../../screening/model/places.ts";
import { installDir } from "../lib/machine.ts";
import { mailAtDoor } from "../lib/mail.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { inEveryProfile } from "../settings/record.ts";

/** What cannot be had again, and so goes only if the owner says so at a terminal. */
export interface Irreplaceable {
  readonly kind: "mail" | "key";
  readonly what: string;
  readonly paths: readonly string[];
}

export interface Purge {
  readonly paths: readonly string[];
  readonly irreplaceable: readonly Irreplaceable[];
  readonly kept: readonly { readonly path: string; readonly why: string }[];
}

function withBackups(path: string): string[] {
  const isBackup = (name: string): boolean =>
    /^(.*)\.gatehouse-backup(-\d+)?$/s.exec(name)?.[1] === basename(path);
  const backups = entriesIn(dirname(path)).map(({ name }) => name).filter(isBackup).sort();
  return [path, ...backups.map((name) => resolve(dirname(path), name))];
}

function recordsOf(host: Host): string[] {
  const screening = (["door", "audit", "tokens", "mesh", "rooms"] as const).map((name) =>
    stateFolder(name, host)
  );
  // A git hook may be the owner's, and uninstall has a plan of its own for those.
  const programs = PROGRAMS.filter(({ isGitHook }) => !isGitHook);
  return [
    ...programs.flatMap((program) => program.records?.(host) ?? []),
    ...screening,
    logFolder(host),
    standingFolder(host),
  ];
}

/** A site or a dotfiles repository that holds the path. One that holds the whole home does not count. */
function checkoutRound(path: string, home: string): string | undefined {
  const start = linkInfo(path)!.isDirectory ? path : dirname(path);
  for (let dir = realPath(start); !isInside(realPath(home), dir); dir = dirname(dir)) {
    if (exists(`${dir}/.git`)) return dir;
  }
}

function isBehindLink(path: string, home: string): boolean {
  return isInside(path, home) &&
    realPath(dirname(path)) !== resolve(realPath(home) + dirname(path).slice(home.length));
}

/** What screening has held and nobody has received, if there is any. Only the command can read it. */
export function heldMail(host: Host): Irreplaceable[] {
  const { held, released } = mailAtDoor(host);
  const what = `${counted(held + released, "item")} of mail that screening held and nobody has received`;
  return held + released > 0 ? [{ kind: "mail", what, paths: [stateFolder("door", host)] }] : [];
}

export function planPurge(host: Host): Purge {
  const { home } = host;
  const configs = CONFIG_FILES.flatMap((file) => withBackups(locate(file, host)));
  const all = [...new Set([...configs, ...inEveryProfile(installDir(host), host).flatMap(recordsOf)])].filter(
    linkInfo,
  );
  const found = all.filter((path) => !all.some((other) => other !== path && isInside(path, other)));
  const ownNames = recordsOf(bareHost(home)).map(basename);
  const reasonToKeep = (path: string): string | undefined => {
    const { isFile, isSymlink } = linkInfo(path)!;
    const [checkout, isConfig] = [checkoutRound(path, home), configs.includes(path)];
    if (checkout) return `it is in the git checkout ${checkout}`;
    if (isConfig && isBehindLink(path, home)) return `it is really ${realPath(path)}`;
    // A variable may point a log at a folder or a device.
    const isOurs = isFile || (isConfig ? isSymlink : ownNames.includes(basename(path)));
    return isOurs ? undefined : "Gatehouse did not make it";
  };
  const deleted = found.filter((path) => !reasonToKeep(path));

  const [mesh, rooms] = (["mesh", "rooms"] as const).map((name) => stateFolder(name, host));
  const key = "this agent's mesh key, by which its peers and rooms know it";
  const irreplaceable = [
    ...heldMail(host),
    ...exists(`${mesh}/agent.nk`) ? [{ kind: "key" as const, what: key, paths: [mesh, rooms] }] : [],
  ].map((one) => ({ ...one, paths: one.paths.filter((path) => deleted.includes(path)) }))
    .filter(({ paths }) => paths.length > 0);
  return {
    paths: deleted.filter((path) => !irreplaceable.some(({ paths }) => paths.includes(path))),
    irreplaceable,
    kept: found.filter(reasonToKeep).map((path) => ({ path, why: reasonToKeep(path)! })),
  };
}
