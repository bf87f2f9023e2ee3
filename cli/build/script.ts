import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists, replaceAtomically, writeAtomically } from "../../core/lib/files.ts";
import { VERSION } from "../../core/lib/version.ts";
import { writeIfChanged } from "../lib/write.ts";
import { placeExecutable } from "./executable.ts";
import { bundleHash, contentHash, fileHash } from "./hash.ts";
import { type Bundle, writeBundle } from "./files.ts";
import { type Launch, launcherText, RUNTIME } from "./launcher.ts";

export interface Script extends Omit<Launch, "deno" | "bundle"> {
  readonly name: string;
  readonly code: Bundle;
  /** Whether this is the very code that is running now, which needs no trial. */
  readonly isRunning?: boolean;
}

const DENO = `deno-${Deno.version.deno}`;

/** What a program or the command answers to `--version`. */
export const versionOf = (name: string): string => `${name} ${VERSION}\n`;

const isInPlace = (path: string, hash: string): boolean =>
  fileHash(path) === hash && (Deno.statSync(path).mode! & 0o100) !== 0;

function placeBundle(path: string, bundle: Bundle): void {
  if ([...bundle].every(([name, bytes]) => fileHash(`${path}/${name}`) === contentHash(bytes))) return;
  unlessAbsent(() => Deno.removeSync(path, { recursive: true }));
  replaceAtomically(path, (temporary) => writeBundle(temporary, bundle));
}

/** Writes a script's bundle, and returns its folder and the text of its launcher. */
function prepare(script: Script): { folder: string; text: string } {
  const bundle = `${script.name}-${bundleHash(script.code).slice(0, 12)}`;
  const folder = `${RUNTIME}/${bundle}`;
  Deno.mkdirSync(`${script.dir}/${RUNTIME}`, { recursive: true });
  placeBundle(`${script.dir}/${folder}`, script.code);
  return { folder, text: launcherText({ ...script, deno: DENO, bundle }) };
}

/** Writes a script that is run once and thrown away, so it borrows the running Deno. */
export function writeTemporaryScript(script: Script): void {
  writeIfChanged(`${script.dir}/${script.name}`, prepare(script).text, 0o755);
  const deno = `${script.dir}/${RUNTIME}/${DENO}`;
  if (!exists(deno)) Deno.symlinkSync(Deno.execPath(), deno);
}

/**
 * Writes `dir/name` and what it runs, and returns the hashes of the latter.
 * New code gets a new folder before the launcher is renamed over the old, so a running agent never meets half of it.
 */
export async function installScript(script: Script): Promise<Record<string, string>> {
  const { dir, name, code, isRunning } = script;
  const [{ folder, text }, deno, denoHash] = [
    prepare(script),
    `${RUNTIME}/${DENO}`,
    fileHash(Deno.execPath())!,
  ];
  if (!isInPlace(`${dir}/${deno}`, denoHash)) {
    await placeExecutable(`${dir}/${deno}`, "deno ", (path) => Deno.copyFileSync(Deno.execPath(), path));
  }
  if (!isInPlace(`${dir}/${name}`, contentHash(text))) {
    const version = isRunning ? undefined : versionOf(name);
    await placeExecutable(`${dir}/${name}`, version, (path) => writeAtomically(path, text));
  }
  return Object.fromEntries([
    ...[...code].map(([file, bytes]) => [`${folder}/${file}`, contentHash(bytes)]),
    [deno, denoHash],
  ]);
}

/** The text of every launcher in a folder. */
export function launchersIn(dir: string): string {
  const isSmall = (path: string): boolean => Deno.statSync(path).size < 1024 * 1024;
  const files = (unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? []).filter(({ isFile }) => isFile);
  const paths = files.map(({ name }) => `${dir}/${name}`).filter(isSmall).sort();
  return paths.map(Deno.readTextFileSync).join("\n");
}

/** Removes old bundles and runtimes. Those of the launchers just replaced stay, since they may still be running. */
export function pruneRuntime(dir: string, replaced: string): void {
  const current = launchersIn(dir);
  if (current === replaced) return;
  for (const { name } of unlessAbsent(() => [...Deno.readDirSync(`${dir}/${RUNTIME}`)]) ?? []) {
    const isOld = /^deno(rt)?-\d|-[\da-f]{12}$/.test(name) &&
      !(current + replaced).includes(`/${name.replace("denort", "deno")}`);
    if (isOld) Deno.removeSync(`${dir}/${RUNTIME}/${name}`, { recursive: true });
  }
}
