import { Refusal, unlessAbsent } from "../../core/errors.ts";
import { realPath } from "../../core/files.ts";
import { type Host, locate, type Stamp } from "../../core/host.ts";
import { followLinks, type Links } from "../../core/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { grantFlags, type Grants } from "../../core/program/grants.ts";
import { quoted } from "../../core/text.ts";

/** What a program would be built with on this machine today. */
export interface Plan {
  readonly flags: string[];
  readonly stamp: Stamp;
}

function realSpelling(path: string): string {
  try {
    return realPath(path);
  } catch (error) {
    // A path that cannot be followed has no second spelling; its program reports it when it reads there.
    if (error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.FilesystemLoop) {
      return path;
    }
    throw error;
  }
}

// Deno matches a grant by spelling, and a client may use either.
function bothSpellings(paths: readonly string[] = []): string[] {
  return paths.flatMap((path) => [path, realSpelling(path)]);
}

export function grantsOf(program: Program, host: Host): Grants {
  const own = program.grants(host);
  const config = locate(program.config, host);
  if (unlessAbsent(() => Deno.statSync(config))?.isDirectory) {
    throw new Refusal(
      `Config ${quoted(config, Infinity)} is a folder, and a grant would cover all of it. Name a file.`,
    );
  }
  return {
    ...own,
    read: bothSpellings([config, ...own.read ?? []]),
    write: bothSpellings(own.write),
    env: ["HOME", ...(program.config.variable ? [program.config.variable] : []), ...own.env ?? []],
  };
}

export function linksOf(program: Program, host: Host): Links {
  // With the home among them, a folder added below a linked home needs no rebuild.
  const paths = program.linkedPaths ? [host.home, ...program.linkedPaths(host)] : [];
  const links: Record<string, string> = {};
  for (const path of paths.toSorted()) {
    const [known, real] = [followLinks(path, links), realSpelling(path)];
    if (known !== real) links[known] = real;
  }
  return links;
}

export function planOf(program: Program, host: Host): Plan {
  const { variable } = program.config;
  const moved = variable && host.env(variable) ? { [variable]: locate(program.config, host) } : {};
  return {
    flags: grantFlags(grantsOf(program, host)),
    stamp: { env: { HOME: host.home, ...moved }, links: linksOf(program, host), rebuild: host.rebuild },
  };
}
