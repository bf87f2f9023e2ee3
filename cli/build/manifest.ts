import * as z from "../../core/deps/zod.ts";
import { validate } from "../../core/config/validate.ts";
import type { Depth } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import { messageOf, Refusal, unlessAbsent, unlessRefused } from "../../core/lib/errors.ts";
import { writeIfChanged } from "../lib/write.ts";
import { isObject, prettyJson, tryParseJson } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { cleanEnvironment } from "./environment.ts";
import { fileHash } from "./hash.ts";
import { RUNTIME } from "./launcher.ts";

const strings = z.record(z.string(), z.string());
const entrySchema = z.object({
  form: z.enum(["binary", "script"]),
  sha256: z.string(),
  flags: z.array(z.string()),
  stamp: z.object({
    env: strings,
    links: strings,
    caseless: z.optional(z.readonly(z.array(z.string()))),
    executables: strings,
    self: z.string(),
    rebuild: z.string(),
    isInstalled: z.optional(z.boolean()),
    log: z.optional(z.string()),
    ownFiles: z.optional(z.object({
      paths: z.array(z.string()),
      settings: z.record(z.string(), z.object({ client: z.string(), file: z.string() })),
      variables: strings,
      screening: z.optional(z.string()),
    })),
    notes: z.optional(z.record(z.string(), z.readonly(z.array(z.string())))),
    routes: z.optional(z.readonly(z.array(z.custom<object>(isObject)))),
    unattendedClients: z.optional(z.readonly(z.array(z.string()))),
  }),
  /** The version of Deno that runs it. */
  deno: z.string(),
  /** The platform that it was cross-compiled for. */
  target: z.optional(z.string()),
  /** The hash of its bundle, which tells one release's code from another's. */
  code: z.string(),
  /** What a script needs beside it: relative path to hash. */
  files: strings,
});
const manifestSchema = z.object({ version: z.literal(1), programs: z.record(z.string(), entrySchema) });

export type ManifestEntry = z.infer<typeof entrySchema>;
export type Manifest = z.infer<typeof manifestSchema>;
export type Form = ManifestEntry["form"];

/** A manifest that is missing or damaged lists nothing, so doctor fails and the next build replaces it. */
export function readManifest(dir: string): Manifest {
  const text = unlessAbsent(() => Deno.readTextFileSync(`${dir}/manifest.json`)) ?? "";
  return unlessRefused(() => validate(manifestSchema, tryParseJson(text))) ?? { version: 1, programs: {} };
}

/** A web project keeps a file of the same name in `dist`. */
export function refuseForeignManifest(dir: string): void {
  const path = `${dir}/manifest.json`;
  const text = unlessAbsent(() => Deno.readTextFileSync(path)) ?? "";
  if (/"[^"]+"\s*:[^]*[}\]]\s*$/.test(text) && !text.includes('"programs"')) {
    throw new Refusal(
      `${path} is not Gatehouse's, and would be overwritten. Move it, or choose another --out.`,
    );
  }
}

export function writeManifest(dir: string, manifest: Manifest): void {
  writeIfChanged(`${dir}/manifest.json`, prettyJson(manifest), 0o644);
}

const runtimeFaults = new Map<string, string | undefined>();

/** A copy of a package manager's Deno stops working when the libraries that it links to are upgraded. */
function runtimeFault(path: string, hash: string): string | undefined {
  const key = `${path} ${hash}`;
  if (!runtimeFaults.has(key)) {
    const options = { args: ["--version"], cwd: "/", clearEnv: true, env: cleanEnvironment() };
    let said: string | undefined;
    try {
      const { success, stderr } = new Deno.Command(path, options).outputSync();
      if (!success) said = new TextDecoder().decode(stderr).trim();
    } catch (error) {
      said = messageOf(error);
    }
    const fault = `${path}, its copy of Deno, no longer starts, as when a library that it needs has moved`;
    runtimeFaults.set(key, said === undefined ? undefined : `${fault}: ${quoted(said, 200)}`);
  }
  return runtimeFaults.get(key);
}

/** What is wrong with a built program's files, if anything. */
export function damageOf(
  program: string,
  dir: string,
  { sha256, files, deno }: ManifestEntry,
  depth: Depth = "full",
): string | undefined {
  const beside = Object.entries(files).map(([name, hash]) => [`${dir}/${name}`, hash]);
  for (const [path, hash] of [[program, sha256], ...beside]) {
    if (!exists(path)) return `${path} is missing`;
    if (depth === "full" && fileHash(path) !== hash) return `${path} does not have the manifest's hash`;
    const fault = path === `${dir}/${RUNTIME}/deno-${deno}` && runtimeFault(path, hash);
    if (fault) return fault;
  }
  return (Deno.statSync(program).mode! & 0o100) === 0 ? `${program} is not executable` : undefined;
}
