import $ from "../../core/deps/dax.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { basename, resolve } from "../../core/lib/paths.ts";
import { quoted } from "../../core/lib/text.ts";
import { cacheWithDenort, findDenort } from "./denort.ts";
import { cleanEnvironment } from "./environment.ts";
import { CannotStart, placeExecutable } from "./executable.ts";
import { type Bundle, inTemporaryDir, writeBundle } from "./files.ts";

export interface Compiler {
  readonly path: string;
  readonly version: string;
  readonly target?: string;
}

/** `deno compile` found no runtime to put the program in, or none that works. */
export class NoRuntime extends Refusal {}

export function isEndOfLife(version: string): boolean {
  return version.startsWith("1.");
}

export async function findCompiler(path?: string, target?: string): Promise<Compiler> {
  if (path === undefined) return { path: Deno.execPath(), version: Deno.version.deno, target };
  const version = /^deno (\S+)/.exec(await $`${path} --version`.quiet().noThrow().text())?.[1];
  if (version === undefined) {
    throw new Refusal(`The compiler ${quoted(path, Infinity)} is not a Deno executable.`);
  }
  return { path, version, target };
}

/** The variables that lead the compiler to its runtime. With none, it downloads one. */
function runtimeVariables({ path, version, target }: Compiler, scratch: string): Record<string, string> {
  // An old Deno is its own runtime, and must not share a cache with a new one.
  if (isEndOfLife(version)) return { DENORT_BIN: path, DENO_DIR: `${scratch}/cache` };
  const isOwn = path === Deno.execPath();
  const file = Deno.env.get("DENORT_BIN") || (isOwn && !target && findDenort());
  if (file) return { DENORT_BIN: resolve(file) };
  const cache = isOwn && cacheWithDenort(target);
  return cache ? { DENO_DIR: cache } : {};
}

export const isForAnotherPlatform = ({ target = Deno.build.target }: Compiler): boolean =>
  target !== Deno.build.target;

export interface Compilation {
  readonly code: Bundle;
  readonly flags: readonly string[];
  readonly args: readonly string[];
  /** What the result must answer to `--version` before it is kept. */
  readonly version?: string;
}

/** Compiles a bundle into a standalone executable that always gets `args` first. */
export function compile(
  compiler: Compiler,
  output: string,
  { code, flags, args, version }: Compilation,
): Promise<void> {
  return inTemporaryDir(async (dir) => {
    writeBundle(dir, code);
    const runtime = runtimeVariables(compiler, dir);
    const name = basename(output);
    const options = ["--no-config", "--no-check", ...flags, `--output=${name}`];
    if (compiler.target) options.push(`--target=${compiler.target}`);
    // An old Deno has locks and HTTP clients behind flags.
    if (isEndOfLife(compiler.version)) options.push("--unstable-fs", "--unstable-http");
    const result = await $`${compiler.path} compile ${options} main.js ${args}`
      .cwd(dir).clearEnv().env({ ...cleanEnvironment(), ...runtime }).stdin("null").timeout("3m").quiet()
      .noThrow();
    if (result.code === 124 || /base binary|denort/i.test(result.stderr) && result.code !== 0) {
      throw new NoRuntime(
        "Deno's runtime for binaries (denort) could not be downloaded or found at DENORT_BIN",
      );
    }
    const source = runtime.DENORT_BIN ?? `Deno's cache${runtime.DENO_DIR ? ` in ${runtime.DENO_DIR}` : ""}`;
    const unfit = `The runtime for binaries (denort) from ${source} does not work here`;
    if (result.code !== 0) {
      const failure = `deno compile failed:\n${result.stderr.trim()}`;
      // Deno names this step when the runtime is not an executable that it can add to.
      throw /Writing binary bytes/.test(failure)
        ? new NoRuntime(`${failure}\n${unfit}`)
        : new Refusal(failure);
    }
    try {
      await placeExecutable(
        output,
        isForAnotherPlatform(compiler) ? undefined : version,
        (temporary) => Deno.copyFileSync(`${dir}/${name}`, temporary),
      );
    } catch (error) {
      if (!(error instanceof CannotStart)) throw error;
      throw new NoRuntime(`${error.message}.\n${unfit}`);
    }
  });
}
