import { isDeepStrictEqual } from "node:util";
import { writeAtomically } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { UsageError } from "../../core/program/arguments.ts";
import type { Program } from "../../core/program/declaration.ts";
import { stampArgument } from "../../core/lib/stamp.ts";
import { quoted } from "../../core/lib/text.ts";
import { hostIn } from "../lib/machine.ts";
import { withHelpers } from "../lib/programs.ts";
import { notice, withProgress } from "../lib/terminal.ts";
import { compile, type Compiler, findCompiler, isForAnotherPlatform, NoRuntime } from "./compile.ts";
import { cacheWithDenort, findDenort } from "./denort.ts";
import { bundleHash, contentHash, fileHash } from "./hash.ts";
import type { Bundle } from "./files.ts";
import { programBundle } from "./bundle.ts";
import { commandDir, IN_CHECKOUT } from "../lib/self.ts";
import {
  damageOf,
  type Form,
  type ManifestEntry,
  readManifest,
  refuseForeignManifest,
  writeManifest,
} from "./manifest.ts";
import { binaryLauncherText, RUNTIME } from "./launcher.ts";
import { type Plan, planOf } from "./plan.ts";
import { installScript, launchersIn, pruneRuntime, type Script, versionOf } from "./script.ts";
import { v8Flags } from "./tuning.ts";

export interface BuildRequest {
  readonly programs: readonly Program[];
  readonly host: Host;
  readonly dir: string;
  readonly form: Form | "auto";
  readonly compiler?: string;
  readonly target?: string;
}

/** A program that is missing from the folder, damaged or out of date. */
export interface Job extends Plan {
  readonly program: Program;
  readonly code: Bundle;
}

export function formNamed(name: string = "auto"): BuildRequest["form"] {
  if (name === "auto" || name === "binary" || name === "script") return name;
  throw new UsageError(`--form must be auto, binary or script, not ${quoted(name)}.`);
}

/** The form that the build will try. Where only scripts could be built before, `auto` waits for no download. */
export function expectedForm({ form, dir, compiler, target }: BuildRequest): Form {
  if (form !== "auto") return form;
  if (compiler || target || findDenort() || cacheWithDenort()) return "binary";
  const forms = [dir, ...IN_CHECKOUT ? [] : [commandDir()]]
    .flatMap((dir) => Object.values(readManifest(dir).programs)).map(({ form }) => form);
  return forms.includes("binary") || (IN_CHECKOUT && forms.length === 0) ? "binary" : "script";
}

export async function jobFor(program: Program, host: Host, dir: string, standsIn?: boolean): Promise<Job> {
  const { entry } = program.variant?.isNeeded(hostIn(dir, host)) ? program.variant : program;
  return { ...planOf(program, host, dir, standsIn), program, code: await programBundle(entry) };
}

export function scriptFor({ program, code, flags, stamp }: Job, dir: string): Script {
  const message =
    `Gatehouse could not start ${program.name}: its files are missing. Rebuild with: ${stamp.rebuild}`;
  return {
    name: program.name,
    code,
    dir,
    flags: [v8Flags(program.workload), ...flags],
    args: [stampArgument(stamp)],
    missing: { message, code: program.onFailure === "block" ? 2 : 1 },
    sandboxed: true,
    workload: program.workload,
    handsOnEnvironment: !!program.dispatches,
  };
}

/** The programs that need building. A grant that cannot be given is refused here, before anything is written. */
export async function pendingJobs(request: BuildRequest): Promise<Job[]> {
  const { programs, host, dir, form, compiler, target } = request;
  if (form === "script" && (compiler ?? target)) {
    throw new UsageError("--compiler and --target need --form binary.");
  }
  refuseForeignManifest(dir);
  const { version } = await findCompiler(compiler, target);
  const built = readManifest(dir).programs;
  const jobs: Job[] = [];
  for (const program of withHelpers(programs)) {
    const job = await jobFor(program, host, dir);
    const entry = built[program.name];
    const wanted = { form: form === "auto" ? entry?.form : form, deno: version, target, ...recordOf(job) };
    const isCurrent = entry !== undefined &&
      isDeepStrictEqual({ target: undefined, ...entry }, { ...entry, ...wanted });
    if (!isCurrent || damageOf(`${dir}/${program.name}`, dir, entry)) jobs.push(job);
  }
  return jobs;
}

function recordOf({ flags, stamp, code }: Job): Pick<ManifestEntry, "flags" | "stamp" | "code"> {
  return { flags, stamp, code: bundleHash(code) };
}

/** Compiles a program, and returns the hashes of any other file that it needs. */
async function installBinary(script: Script, compiler: Compiler): Promise<Record<string, string>> {
  const { dir, name, handsOnEnvironment, code } = script;
  const binary = handsOnEnvironment
    ? `${RUNTIME}/${name}-${contentHash(`binary ${bundleHash(code)}`).slice(0, 12)}`
    : name;
  Deno.mkdirSync(dirname(`${dir}/${binary}`), { recursive: true });
  await compile(compiler, `${dir}/${binary}`, { ...script, version: versionOf(name) });
  if (binary === name) return {};
  writeAtomically(`${dir}/${name}`, binaryLauncherText(`${dir}/${binary}`), 0o755);
  return { [binary]: fileHash(`${dir}/${binary}`)! };
}

async function buildOne(job: Job, dir: string, form: Form, compiler: Compiler): Promise<ManifestEntry> {
  const script = scriptFor(job, dir);
  const path = `${dir}/${script.name}`;
  const files = form === "script" ? await installScript(script) : await installBinary(script, compiler);
  const { version: deno, target } = compiler;
  return { form, sha256: fileHash(path)!, ...recordOf(job), deno, target, files };
}

/** Setup builds in two steps, and says this once. */
let hasToldOfScripts = false;

export async function runJobs(jobs: readonly Job[], request: BuildRequest): Promise<void> {
  const { dir } = request;
  const compiler = await findCompiler(request.compiler, request.target);
  const mayFallBack = request.form === "auto" && !request.compiler && !request.target;
  let form = expectedForm(request);
  if (mayFallBack && form === "script" && jobs.length > 0 && !hasToldOfScripts) {
    hasToldOfScripts = true;
    notice(
      "Deno's runtime for binaries (denort) is not at hand, so programs are built as scripts with the same permissions. `--form binary` tries to download it.",
    );
  }
  Deno.mkdirSync(dir, { recursive: true });
  const manifest = readManifest(dir);
  const replaced = launchersIn(dir);
  for (const job of jobs) {
    const build = (): Promise<ManifestEntry> => buildOne(job, dir, form, compiler);
    manifest.programs[job.program.name] = await withProgress(`Building ${job.program.name}`, build).catch(
      (error) => {
        if (!(error instanceof NoRuntime)) throw error;
        if (!mayFallBack) {
          const rest = request.target ? " for that target" : ", or use --form script";
          throw new Refusal(`${error.message}. Set DENORT_BIN to a working copy of it${rest}.`);
        }
        notice(`${error.message}, so programs are built as scripts with the same permissions.`);
        [form, hasToldOfScripts] = ["script", true];
        return build();
      },
    );
    writeManifest(dir, manifest);
  }
  pruneRuntime(dir, replaced);
  if (jobs.length > 0 && isForAnotherPlatform(compiler)) {
    notice(
      `These programs are for ${compiler.target}, so they could not be tried here. Run each with --version there.`,
    );
  }
}
