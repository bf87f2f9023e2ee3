/** A hook's `--doctor` report. */
import type { Client } from "../../core/clients/lib/client.ts";
import { failed, passed, warned } from "../../core/lib/check.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable } from "../../core/lib/text.ts";
import { doctorAnswer } from "../../core/program/command_line.ts";
import { faultsIn } from "../config/faults.ts";
import { isEnabled, loadHooksConfig, optionsOf } from "../config/read.ts";
import type { Options } from "../config/schema.ts";
import { clientsOf, type Detector, type Health } from "./detector.ts";
import { logPath, stateFolderOf } from "./places.ts";
import { recentProblems } from "./problems.ts";

/** A place that an override has moved outside the grant, or that something else is in the way of. */
function writeFaults(path: string, isFolder: boolean, host: Pick<Host, "rebuild">): string[] {
  if (Deno.permissions.querySync({ name: "write", path }).state !== "granted") {
    return [`it was not built to write ${path}; rebuild with: ${host.rebuild}`];
  }
  try {
    const { isDirectory, mode } = Deno.statSync(path);
    return isDirectory === isFolder && mode! & 0o200 ? [] : [`${path} cannot be written`];
  } catch (error) {
    return error instanceof Deno.errors.NotFound ? [] : [`${path} cannot be written: ${messageOf(error)}`];
  }
}

async function healthOf(
  detector: Detector,
  options: Options,
  client: Client,
  host: Host,
): Promise<Required<Health>> {
  const { figures, faults = [], warnings = [] } = await detector.health(host, options);
  const [log, folder] = [detector.log && logPath(detector.log, client, host), stateFolderOf(detector, host)];
  const skipped = (folder ? recentProblems(folder) : []).map(({ at, problem }) => `${problem} (${at})`);
  return {
    figures: { ...(log && { log_file: log }), ...figures },
    faults: [
      ...faults,
      ...(log ? clientsOf(detector) : []).flatMap((one) =>
        writeFaults(logPath(detector.log!, one, host), false, host)
      ),
      ...folder ? writeFaults(folder, true, host) : [],
    ],
    warnings: [...warnings, ...skipped],
  };
}

export async function doctor(
  detector: Detector,
  client: Client,
  asJson: boolean,
  host: Host,
): Promise<Answer> {
  const { key } = detector;
  const file = loadHooksConfig(host);
  const { options } = optionsOf(file, key, host);
  const { figures, faults, warnings } = await healthOf(detector, options, client, host);
  const lines = Object.entries(figures).map(([name, value]) => `${name}=${value}`);
  if (asJson) {
    const checks = [
      ...faults.length > 0
        ? faults.map((fault) => failed("self-check", fault, "correct that"))
        : [passed("self-check", printable(lines.join(" "), 160))],
      ...warnings.map((warning) => warned("self-check", warning, "correct that, if it still holds")),
    ];
    return { ...doctorAnswer(key, checks, true), code: faults.length > 0 ? 1 : 0 };
  }
  const inConfig = file.state === "loaded" ? faultsIn(file.value, host.home) : [];
  const causes = file.state === "absent" ? [] : [
    ...file.state === "broken" ? [`${file.problem}; ${file.fix}`] : [],
    ...inConfig.filter((fault) => (fault.key ?? key) === key).map(({ message }) => message),
    ...faults,
  ];
  const others = inConfig.filter((fault) => (fault.key ?? key) !== key).map(({ message }) => message);
  const state = file.state === "absent"
    ? "UNCONFIGURED"
    : causes.length > 0
    ? `UNHEALTHY: ${causes.join("; ")}`
    : `state: ${isEnabled(file, key) ? "enabled" : "disabled"}`;
  const notes = [...others, ...warnings, ...file.state === "absent" ? faults : []];
  const report = [`hook: ${key}`, `config: ${file.path}`, state, ...lines]
    .concat(notes.map((note) => `warning=${note}`));
  return { code: causes.length > 0 ? 1 : 0, stdout: report.map((line) => printable(line)).join("\n") };
}
