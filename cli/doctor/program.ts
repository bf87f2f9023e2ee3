import { isDeepStrictEqual } from "node:util";
import $ from "../../core/deps/dax.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import type { Stamp } from "../../core/lib/stamp.ts";
import type { Route } from "../../guards/dispatcher/routes.ts";
import { quoted } from "../../core/lib/text.ts";
import { type Check, type Depth, failed, passed, warned } from "../../core/lib/check.ts";
import type { Program } from "../../core/program/declaration.ts";
import { isEndOfLife } from "../build/compile.ts";
import { damageOf, type ManifestEntry, readManifest } from "../build/manifest.ts";
import { planOf } from "../build/plan.ts";
import { hostIn, installDir } from "../lib/machine.ts";
import { checkLog } from "./log.ts";
import { checkRecords } from "./records.ts";

/** A dispatcher that was built for another config is only slower, unless it leaves a program out. */
function routesCheck(wanted: Stamp, built: Stamp, rebuild: string): Check {
  const keysOf = ({ routes = [] }: Stamp): string[] =>
    (routes as Route[]).flatMap(({ name, event, clients, args = [] }) =>
      clients.map((client) => [name, event, client, ...args].join(" "))
    );
  const [name] = keysOf(wanted).find((key) => !keysOf(built).includes(key))?.split(" ") ?? [];
  if (name) return failed("routes", `it does not start ${name} as the config now needs`, rebuild);
  return warned("routes", "a config has changed since setup, so its guard starts for every call", rebuild);
}

function grantsCheck(program: Program, entry: ManifestEntry, host: Host, dir: string): Check {
  const rebuild = `run \`${entry.stamp.rebuild}\``;
  try {
    const { executables, links: before } = entry.stamp;
    const { flags, stamp } = planOf(program, { ...host, executables }, dir);
    const { links, ownFiles, notes = {} } = stamp;
    const broken = program.tools?.find((name) => stamp.executables[name] !== executables[name]);
    if (broken) return failed("grants", `it runs ${executables[broken]}, which no longer works`, rebuild);
    if (!isDeepStrictEqual(stamp.routes, entry.stamp.routes)) return routesCheck(stamp, entry.stamp, rebuild);
    const only = (these: string[], those: string[]): string =>
      these.filter((one) => !those.includes(one)).join(" ");
    if (!isDeepStrictEqual(flags, entry.flags)) {
      const [had, needs] = [only(entry.flags, flags) || "less", only(flags, entry.flags) || "less"];
      return failed("grants", `built with ${had}, but the config now needs ${needs}`, rebuild);
    }
    const moved = Object.keys({ ...links, ...before }).find((key) => links[key] !== before[key]);
    if (moved !== undefined) {
      return failed("grants", `the symlink at ${moved} is not as it was at the build`, rebuild);
    }
    if (!isDeepStrictEqual(ownFiles, entry.stamp.ownFiles)) {
      return failed("grants", "the files that it protects are not where they were at the build", rebuild);
    }
    const [unnoted] = Object.entries(entry.stamp.isInstalled ? notes : {}).flatMap(([key, values]) =>
      // A folder that has gone is named by the check of its config.
      key === "absent" ? [] : values.filter((value) => !entry.stamp.notes?.[key]?.includes(value))
    );
    if (unnoted !== undefined) {
      const detail = `${
        quoted(unnoted)
      } is newer than the build, and would be forgotten if the config were lost`;
      return warned("grants", detail, rebuild);
    }
    return passed("grants", "match the config");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return failed("grants", messageOf(error), `correct that, then ${rebuild}`);
  }
}

/** Whether the executable at `path` is the one that was built. */
export function checkFiles(
  { name }: Program,
  path: string,
  host: Pick<Host, "home">,
  setup: string,
  depth: Depth,
): Check {
  const dir = dirname(path);
  const entry = readManifest(dir).programs[name];
  const rebuild = `run \`${entry?.stamp.rebuild ?? setup}\``;
  if (!exists(path)) return failed("program", `${path} is missing`, rebuild);
  if (entry === undefined) {
    const detail = `no manifest.json beside ${path} lists it, so its hash and permissions are unchecked`;
    if (dir === installDir(host)) return failed("program", detail, rebuild);
    return warned("program", detail, "copy its build's manifest.json there");
  }
  const damage = damageOf(path, dir, entry, depth);
  // The installed command may share the damage, and the running one plainly works.
  const repair = dir === installDir(host) ? `run \`${setup}\`` : rebuild;
  return damage
    ? failed("program", damage, repair)
    : passed("program", `${path} (${entry.form}) has the manifest's hash`);
}

/** The same, and whether it was built for today's config. */
export function checkProgram(
  program: Program,
  path: string,
  host: Host,
  setup: string,
  depth: Depth,
): Check[] {
  const dir = dirname(path);
  const entry = readManifest(dir).programs[program.name];
  const files = checkFiles(program, path, host, setup, depth);
  if (entry === undefined || !exists(path)) return [files];
  const oldRuntime = `it runs on Deno ${entry.deno}, which gets no security fixes`;
  const rebuild = `run \`${entry.stamp.rebuild}\`, without --compiler`;
  return [
    files,
    ...(isEndOfLife(entry.deno) ? [warned("runtime", oldRuntime, rebuild)] : []),
    grantsCheck(program, entry, host, dir),
    ...entry.stamp.log && depth === "full" ? checkLog(entry.stamp.log) : [],
    ...depth === "full" ? checkRecords(program, hostIn(dir, host)) : [],
  ];
}

/** What a built program finds from inside its own sandbox. Its config has been reported already. */
export async function runSelfChecks(path: string, fix: string): Promise<Check[]> {
  const { stdout, stderr, code } = await $`${path} --doctor --json`.stdin("null").timeout("3m").quiet()
    .noThrow();
  try {
    return (JSON.parse(stdout).checks as Check[]).filter(({ name }) => name !== "config");
  } catch {
    return [failed("self-check", `it exited ${code}: ${stderr.trim().slice(0, 300)}`, fix)];
  }
}
