/** What setup is about to do, for the owner to agree to. */
import { counted } from "../../core/lib/text.ts";
import { expectedForm } from "../build/build.ts";
import { summariesOf } from "../git_hooks/steps.ts";
import { say, sayWrapped, withTilde } from "../lib/terminal.ts";
import { diffOf } from "../settings/document.ts";
import { isUpToDate, type SetupPlan } from "./plan.ts";

const BINARY_MB = 80;

function sizeOf({ build, jobs }: SetupPlan): string {
  if (expectedForm(build) === "script") return "small scripts";
  const binaries = `binaries of about ${BINARY_MB} MB each, ${BINARY_MB * jobs.length} MB in all`;
  return build.form === "auto"
    ? `${binaries} (or as small scripts, with --form script or if Deno's runtime cannot be had)`
    : binaries;
}

function showBuilds(plan: SetupPlan, inFull: boolean): void {
  const { build: { dir, host }, jobs } = plan;
  if (jobs.length === 0) return;
  sayWrapped(`Build ${counted(jobs.length, "program")} in ${withTilde(dir, host.home)}, as ${sizeOf(plan)}:`);
  if (inFull) {
    for (const { program, flags } of jobs) say(`Build ${dir}/${program.name}\n  ${flags.join("\n  ")}`);
  } else {
    const names = jobs.map(({ program }) => program.name).join(", ");
    sayWrapped(`  ${names}. --dry-run lists their permissions.`);
  }
  say("Keep the gatehouse command and one copy of Deno there too (about 100 MB)");
}

/** `inFull` adds each program's permissions, and each edit as a diff. */
export function showPlan(plan: SetupPlan, inFull: boolean): void {
  const step = (line: string): void => say(inFull ? line : withTilde(line, plan.build.host.home));
  showBuilds(plan, inFull);
  for (const change of plan.changes) {
    const { removesFile, document: { path, bytes } } = change;
    step(inFull ? diffOf(change) : `${removesFile ? "Remove" : bytes ? "Edit" : "Create"} ${path}`);
  }
  summariesOf(plan.gitHooks).forEach(step);
  for (const { name } of plan.unwanted) step(`Remove ${plan.build.dir}/${name}`);
  if (isUpToDate(plan)) say("The config, the programs and the wiring are up to date.");
}
