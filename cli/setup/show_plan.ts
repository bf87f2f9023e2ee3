/** What setup is about to do, for the owner to agree to. */
import { counted } from "../../core/lib/text.ts";
import { expectedForm } from "../build/build.ts";
import { summariesOf } from "../git_hooks/steps.ts";
import { say, sayWrapped } from "../lib/terminal.ts";
import { diffOf } from "../settings/document.ts";
import { isUpToDate, type SetupPlan } from "./plan.ts";

const SIZES = {
  auto: "about 80 MB as a binary, else a small script",
  binary: "about 80 MB",
  script: "a small script",
};

function showBuilds({ build, jobs }: SetupPlan, inFull: boolean): void {
  if (jobs.length === 0) return;
  const size = SIZES[expectedForm(build) === "script" ? "script" : build.form];
  if (inFull) {
    for (const { program, flags } of jobs) {
      say(`Build ${build.dir}/${program.name} (${size})\n  ${flags.join("\n  ")}`);
    }
  } else {
    say(`Build ${counted(jobs.length, "program")} in ${build.dir}, each ${size}:`);
    const names = jobs.map(({ program }) => program.name).join(", ");
    sayWrapped(`  ${names}. --dry-run lists their permissions.`);
  }
  say("Keep the gatehouse command and one copy of Deno there too (about 100 MB)");
}

/** `inFull` adds each program's permissions, and each edit as a diff. */
export function showPlan(plan: SetupPlan, inFull: boolean): void {
  showBuilds(plan, inFull);
  for (const change of plan.changes) {
    const { removesFile, document: { path, bytes } } = change;
    say(inFull ? diffOf(change) : `${removesFile ? "Remove" : bytes ? "Edit" : "Create"} ${path}`);
  }
  summariesOf(plan.gitHooks).forEach((line) => say(line));
  for (const { name } of plan.unwanted) say(`Remove ${plan.build.dir}/${name}`);
  if (isUpToDate(plan)) say("The config, the programs and the wiring are up to date.");
}
