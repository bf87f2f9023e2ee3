import $ from "../../core/deps/dax.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { replaceAtomically } from "../../core/lib/files.ts";
import { quoted } from "../../core/lib/text.ts";
import { findDenort } from "./denort.ts";
import { type Bundle, inTemporaryDir, writeBundle } from "./files.ts";

export interface Compiler {
  readonly path: string;
  readonly version: string;
  readonly target?: string;
}

/** `deno compile` found no runtime to put the program in. */
export class NoRuntime extends Refusal {}

export function isEndOfLife(version: string): boolean {
  return version.startsWith("1.");
}

export async function findCompiler(path: string | undefined, target: string | undefined): Promise<Compiler> {
  if (path === undefined) return { path: Deno.execPath(), version: Deno.version.deno, target };
  const version = /^deno (\S+)/.exec(await $`${path} --version`.quiet().noThrow().text())?.[1];
  if (version === undefined) {
    throw new Refusal(`The compiler ${quoted(path, Infinity)} is not a Deno executable.`);
  }
  return { path, version, target };
}

/** Compiles a bundle into a standalone executable that always gets `args` first. */
export function compile(
  compiler: Compiler,
  output: string,
  { code, flags, args }: { code: Bundle; flags: readonly string[]; args: readonly string[] },
): Promise<void> {
  return inTemporaryDir(async (dir) => {
    writeBundle(dir, code);
    const own = compiler.path === Deno.execPath() && !compiler.target ? findDenort() : undefined;
    const env: Record<string, string> = {
      NO_COLOR: "1",
      DENO_NO_PACKAGE_JSON: "1",
      ...own && { DENORT_BIN: own },
    };
    const options = ["--no-config", "--no-check", ...flags];
    if (compiler.target) options.push(`--target=${compiler.target}`);
    if (isEndOfLife(compiler.version)) {
      // An old Deno is its own runtime, must not share a cache with a new one, and has locks and HTTP clients behind flags.
      Object.assign(env, { DENORT_BIN: compiler.path, DENO_DIR: `${dir}/cache` });
      options.push("--unstable-fs", "--unstable-http");
    }
    const result = await $`${compiler.path} compile ${options} --output=out main.js ${args}`
      .cwd(dir).env(env).stdin("null").timeout("3m").quiet().noThrow();
    if (result.code === 124 || /base binary|denort/i.test(result.stderr) && result.code !== 0) {
      throw new NoRuntime(
        "Deno's runtime for binaries (denort) could not be downloaded or found at DENORT_BIN",
      );
    }
    if (result.code !== 0) throw new Refusal(`deno compile failed:\n${result.stderr.trim()}`);
    replaceAtomically(output, (temporary) => Deno.copyFileSync(`${dir}/out`, temporary));
  });
}
