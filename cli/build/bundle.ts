import $ from "../../core/deps/dax.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { basename } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { pooledMap } from "../lib/pool.ts";
import { CHECKOUT, IN_CHECKOUT, refuseWithoutSource } from "../lib/self.ts";
import { withSharedStart } from "./chunks.ts";
import { type Bundle, inTemporaryDir, nested, readTree, writeBundle } from "./files.ts";
import { documents } from "./documents.ts";
import { cleanEnvironment } from "./environment.ts";

/** The bundler is a Go program, which would spend a third of its short life collecting garbage. */
const NO_COLLECTING = { GOGC: "off", GOMEMLIMIT: "512MiB" };

function bundleSource(entry: string, flags: readonly string[], from: string = CHECKOUT): Promise<Bundle> {
  refuseWithoutSource();
  return inTemporaryDir(async (dir) => {
    const bundle = ["bundle", "--minify", "--code-splitting", ...flags, "--outdir", dir, entry];
    const result = await $`${Deno.execPath()} ${bundle}`
      .cwd(from).clearEnv().env({ ...cleanEnvironment(), ...NO_COLLECTING }).stdin("null").quiet().noThrow();
    if (result.code !== 0) throw new Refusal(`Cannot bundle ${entry}:\n${result.stderr.trim()}`);
    // The bundler names its output after the entry point.
    Deno.renameSync(`${dir}/${basename(entry).replace(/ts$/, "js")}`, `${dir}/main.js`);
    return readTree(dir);
  });
}

// The browser platform keeps Node's shims, and their start-up cost, out of the bundle.
const PROGRAM_FLAGS = ["--platform=browser", "--external=node:*"];

async function bundleProgram(entry: string): Promise<Bundle> {
  const split = await bundleSource(entry, PROGRAM_FLAGS);
  const tied = withSharedStart(split);
  if (tied === undefined) return split;
  return await inTemporaryDir((dir) => {
    writeBundle(dir, tied);
    // From inside, or the folder's name would go into the chunks' hashes.
    return bundleSource("main.js", ["--no-config", ...PROGRAM_FLAGS], dir);
  });
}

const bundles = new Map<string, Promise<Bundle>>();

const folderOf = (entry: string): string => `programs/${entry.replace(/\.ts$/, "").replaceAll("/", "-")}`;

export function programBundle(entry: string): Promise<Bundle> {
  if (!IN_CHECKOUT) return Promise.resolve(readTree(`${import.meta.dirname}/${folderOf(entry)}`));
  if (!bundles.has(entry)) bundles.set(entry, bundleProgram(entry));
  return bundles.get(entry)!;
}

/** The folder in the command's bundle that holds the manual and the licences. */
export const DOCUMENTS = "documents";

/** The command with every program inside it, so that it can build them without the checkout. */
export async function commandBundle(programs: readonly Program[]): Promise<Bundle> {
  if (!IN_CHECKOUT) return readTree(import.meta.dirname!);
  const entries = programs.flatMap(({ entry, variant }) => variant ? [entry, variant.entry] : entry);
  const [command, written] = await Promise.all([bundleSource("cli/main.ts", []), documents()]);
  // A bundler spends half of its time waiting.
  const bundled = await pooledMap(
    2 * navigator.hardwareConcurrency,
    entries,
    async (entry) => nested(folderOf(entry), await programBundle(entry)),
  );
  return new Map([...command, ...nested(DOCUMENTS, written), ...bundled.flat()]);
}
