import { type Host, locate } from "../../core/lib/host.ts";
import { dismissChanges } from "../../screening/tools/known_servers.ts";
import { runJobs } from "../build/build.ts";
import { applyHookSteps } from "../git_hooks/apply.ts";
import { configFilesOf } from "../lib/programs.ts";
import { withProgress } from "../lib/terminal.ts";
import { pruneWrapping, writeWrapping } from "../mcp/wrapping.ts";
import type { Change } from "../settings/document.ts";
import { recordClients } from "../settings/record.ts";
import { installCommand, removePrograms, saveAll, wiringChanges } from "./install.ts";
import type { SetupPlan } from "./plan.ts";

/**
 * A program and its config arrive before the entries that run it, and leave after them. So wherever this
 * is interrupted, no entry lacks its program, and running it again finishes the job.
 */
export async function applyPlan(plan: SetupPlan, host: Host): Promise<void> {
  const { build, edits, unwanted } = plan;
  const needed = configFilesOf(build.programs);
  const leaving = configFilesOf(unwanted).filter((file) => !needed.includes(file));
  const goesLast = ({ document }: Change): boolean =>
    leaving.some((file) => locate(file, host) === document.path);

  await runJobs(plan.jobs, build);
  await withProgress("Installing the gatehouse command", () => installCommand(host));
  saveAll(edits.filter((edit) => !goesLast(edit)));
  // Planned again, since a client may have saved its own file during the build.
  const { changes, ...wrapping } = plan.wrap();
  writeWrapping(wrapping, host);
  saveAll(changes);
  saveAll(plan.unwrapOthers());
  pruneWrapping(wrapping, host);
  for (const { id, name } of wrapping.servers) {
    if (plan.servers.includes(name)) await dismissChanges(id, host);
  }
  for (const { clients, host } of plan.targets) saveAll(wiringChanges(clients, build.programs, host));
  recordClients(build.dir, plan.clients, host);
  await applyHookSteps(plan.gitHooks);
  saveAll(edits.filter(goesLast));
  removePrograms(unwanted, host);
}
