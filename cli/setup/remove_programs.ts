/** Removing programs. An entry that waits for its replacement may still name one, and a script then starts the heir. */
import { CLIENTS } from "../../core/clients/mod.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { writeAtomically } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Program } from "../../core/program/declaration.ts";
import { readManifest, writeManifest } from "../build/manifest.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { say } from "../lib/terminal.ts";
import { isWired } from "../settings/clients.ts";
import { heirOf } from "../settings/handover.ts";
import { inEveryProfile } from "../settings/record.ts";
import { runsAny } from "./install.ts";

const START =
  "#!/bin/sh\n# Written by gatehouse setup, for a hook entry whose replacement is not trusted yet.\n";

function isStillWired(program: Program, host: Host): boolean {
  return inEveryProfile(installDir(host), host).some((profile) =>
    CLIENTS.some((client) =>
      client.settings.trustsByPosition && isWired(client, profile) && runsAny(client, [program], profile)
    )
  );
}

/** The script to put in the place of a program that is removed, if an entry needs one. */
function standInFor(program: Program, remaining: readonly Program[], host: Host): string | undefined {
  const heir = heirOf(program, remaining);
  if (heir === undefined || !isStillWired(program, host)) return undefined;
  return `${START}exec ${shellWord(`${installDir(host)}/${heir.name}`)} "$@"\n`;
}

function removeSpentStandIns(host: Host): void {
  for (const program of PROGRAMS) {
    const path = `${installDir(host)}/${program.name}`;
    // A binary is not worth reading.
    const isSmall = (unlessAbsent(() => Deno.statSync(path))?.size ?? Infinity) < 10_000;
    if (isSmall && Deno.readTextFileSync(path).startsWith(START) && !isStillWired(program, host)) {
      Deno.removeSync(path);
    }
  }
}

/** Call it once the clients are wired for the programs that remain. */
export function removePrograms(
  programs: readonly Program[],
  remaining: readonly Program[],
  host: Host,
): void {
  const dir = installDir(host);
  const manifest = readManifest(dir);
  for (const program of programs) {
    const [path, standIn] = [`${dir}/${program.name}`, standInFor(program, remaining, host)];
    if (standIn) writeAtomically(path, standIn, 0o755);
    else unlessAbsent(() => Deno.removeSync(path));
    delete manifest.programs[program.name];
    writeManifest(dir, manifest);
    say(standIn ? `Turned off ${path}; the file stays until the new entries are trusted` : `Removed ${path}`);
  }
  removeSpentStandIns(host);
}
