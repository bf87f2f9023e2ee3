import { type Host, locate } from "../../core/lib/host.ts";
import { noteSites } from "../../guards/publish/note_sites.ts";
import { dismissChanges } from "../../screening/tools/known_servers.ts";
import { screening } from "../../screening/command/program.ts";
import { type Job, runJobs } from "../build/build.ts";
import { applyHookSteps } from "../git_hooks/steps.ts";
import { configFilesOf, dispatcher } from "../lib/programs.ts";
import { withProgress } from "../lib/terminal.ts";
import { pruneWrapping, writeWrapping } from "../mcp/wrapping.ts";
import { type Change, refuseStale } from "../settings/document.ts";
import { recordClients } from "../settings/record.ts";
import { installCommand, saveAll, wire } from "./install.ts";
import type { SetupPlan } from "./plan.ts";
import { removePrograms } from "./remove_programs.ts";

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

  // The dispatcher holds which programs run and which servers they leave out, so it is built as part of the wiring.
  const isWiring = ({ program }: Job): boolean => program === dispatcher;
  const wireAll = async (): Promise<void> => {
    await runJobs(plan.jobs.filter(isWiring), build);
    for (const { clients, host } of plan.targets) {
      for (const client of clients) wire(client, build.programs, host);
    }
  };
  // The hook leaves out the wrapped servers, so it learns of one after it is wrapped, and goes before it is unwrapped.
  const unwraps = !build.programs.includes(screening);

  // The programs are built for these edits, and the owner may have changed a config while setup was asking.
  for (const { document } of edits) refuseStale(document);
  await runJobs(plan.jobs.filter((job) => !isWiring(job)), build);
  await withProgress("Installing the gatehouse command", () => installCommand(host));
  saveAll(edits.filter((edit) => !goesLast(edit)));
  // Only the build has looked for a git that works, which need not be on the PATH.
  const executables = Object.assign({}, host.executables, ...plan.jobs.map(({ stamp }) => stamp.executables));
  await noteSites({ ...host, executables });
  if (unwraps) await wireAll();
  // Planned again, since a client may have saved its own file during the build.
  const { changes, ...wrapping } = plan.wrap();
  writeWrapping(wrapping, host);
  saveAll(changes);
  saveAll(plan.unwrapOthers());
  pruneWrapping(wrapping, host);
  for (const { id, name } of wrapping.servers) {
    if (plan.servers.includes(name)) await dismissChanges(id, host);
  }
  if (!unwraps) await wireAll();
  recordClients(build.dir, plan.clients, host);
  await applyHookSteps(plan.gitHooks);
  saveAll(edits.filter(goesLast));
  removePrograms(unwanted, host);
}
