import { unlessAbsent } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { readManifest, writeManifest } from "../build/manifest.ts";
import { installDir } from "../lib/machine.ts";
import { say } from "../lib/terminal.ts";

/** Call it once neither a client nor the dispatcher starts these. */
export function removePrograms(programs: readonly Program[], host: Pick<Host, "home">): void {
  const dir = installDir(host);
  const manifest = readManifest(dir);
  for (const { name } of programs) {
    unlessAbsent(() => Deno.removeSync(`${dir}/${name}`));
    delete manifest.programs[name];
    writeManifest(dir, manifest);
    say(`Removed ${dir}/${name}`);
  }
}
