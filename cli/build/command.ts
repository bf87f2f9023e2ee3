/** The `gatehouse` command, with all that it needs to build programs on its own. */
import $ from "../../core/deps/dax.ts";
import { writeAtomically } from "../../core/lib/files.ts";
import { IN_CHECKOUT } from "../lib/self.ts";
import { compile, findCompiler, NoRuntime } from "./compile.ts";
import { cacheWithDenort, DENORT, denortZip, findDenort } from "./denort.ts";
import { type Bundle, inTemporaryDir } from "./files.ts";
import { fileHash } from "./hash.ts";
import { RUNTIME } from "./launcher.ts";
import { installScript } from "./script.ts";

export async function writeCommand(dir: string, code: Bundle, isMovable: boolean = false): Promise<void> {
  const message =
    `Gatehouse's files are missing: ${RUNTIME} must be beside this script. Run setup again from a checkout or an archive.`;
  const launch = { dir, flags: ["-A"], args: [], missing: { message, code: 2 }, sandboxed: false, isMovable };
  await installScript({ name: "gatehouse", code, isRunning: !IN_CHECKOUT, ...launch });
}

/** Whether a binary can be made that runs. Deno downloads the runtime for it, if it has none and can. */
function canCompile(): Promise<boolean> {
  return inTemporaryDir(async (dir) => {
    const code = new Map([["main.js", new TextEncoder().encode('console.log("trial")')]]);
    try {
      await compile(await findCompiler(), `${dir}/trial`, { code, flags: [], args: [], version: "trial" });
      return true;
    } catch (error) {
      if (error instanceof NoRuntime) return false;
      throw error;
    }
  });
}

/** Keeps the runtime that came from `DENORT_BIN` or an archive beside the command, if it works. */
export async function keepDenort(dir: string): Promise<boolean> {
  const [source, kept] = [findDenort(), `${dir}/${RUNTIME}/${DENORT}`];
  if (source === undefined) return false;
  if (fileHash(source) === fileHash(kept)) return true;
  if (!await canCompile()) return false;
  writeAtomically(kept, Deno.readFileSync(source), 0o755);
  return true;
}

/** The same for an archive, which cannot count on Deno's cache or on a download. */
export async function packDenort(dir: string): Promise<boolean> {
  if (findDenort()) return await keepDenort(dir);
  const cache = await canCompile() && cacheWithDenort();
  if (!cache || !await $.commandExists("unzip")) return false;
  writeAtomically(`${dir}/${RUNTIME}/${DENORT}`, await $`unzip -p ${denortZip(cache)} denort`.bytes(), 0o755);
  return true;
}
