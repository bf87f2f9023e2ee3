import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists, replaceAtomically } from "../../core/lib/files.ts";
import { writeIfChanged } from "../lib/write.ts";
import { DENORT, findDenort } from "./denort.ts";
import { bundleHash, fileHash } from "./hash.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { type Bundle, writeBundle } from "./files.ts";
import { type Launch, launcherText, RUNTIME } from "./launcher.ts";

export interface Script extends Omit<Launch, "deno" | "bundle"> {
  readonly name: string;
  readonly code: Bundle;
}

function placeExecutable(source: string, path: string): string {
  const hash = fileHash(source)!;
  if (fileHash(path) === hash && Deno.statSync(path).mode! & 0o100) return hash;
  replaceAtomically(path, (temporary) => {
    Deno.copyFileSync(source, temporary);
    Deno.chmodSync(temporary, 0o755);
  });
  return hash;
}

function placeBundle(path: string, bundle: Bundle): void {
  if ([...bundle].every(([name, bytes]) => fileHash(`${path}/${name}`) === sha256(bytes))) return;
  unlessAbsent(() => Deno.removeSync(path, { recursive: true }));
  replaceAtomically(path, (temporary) => writeBundle(temporary, bundle));
}

/**
 * Writes `dir/name` and what it runs, and returns the hashes of the latter.
 * New code gets a new folder before the launcher is renamed over the old, so a running agent never meets half of it.
 */
export function writeScript(
  { name, code, ...launch }: Script,
  borrowDeno: boolean = false,
): Record<string, string> {
  const deno = `deno-${Deno.version.deno}`;
  const bundle = `${name}-${bundleHash(code).slice(0, 12)}`;
  const runtime = `${launch.dir}/${RUNTIME}`;
  Deno.mkdirSync(runtime, { recursive: true });
  const hashes = [...code].map(([file, bytes]) => [`${RUNTIME}/${bundle}/${file}`, sha256(bytes)]);
  if (!borrowDeno) {
    hashes.push([`${RUNTIME}/${deno}`, placeExecutable(Deno.execPath(), `${runtime}/${deno}`)]);
  } else if (!exists(`${runtime}/${deno}`)) Deno.symlinkSync(Deno.execPath(), `${runtime}/${deno}`);
  placeBundle(`${runtime}/${bundle}`, code);
  writeIfChanged(`${launch.dir}/${name}`, launcherText({ ...launch, deno, bundle }), 0o755);
  return Object.fromEntries(hashes);
}

/** Writes the `gatehouse` command, with all that it needs to build programs on its own. */
export function writeCommand(dir: string, code: Bundle, isMovable: boolean = false): void {
  const message =
    `Gatehouse's files are missing: ${RUNTIME} must be beside this script. Run setup again from a checkout or an archive.`;
  const launch = { dir, flags: ["-A"], args: [], missing: { message, code: 2 }, sandboxed: false, isMovable };
  writeScript({ name: "gatehouse", code, ...launch });
  const denort = findDenort();
  if (denort) placeExecutable(denort, `${dir}/${RUNTIME}/${DENORT}`);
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
