import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENT_NAMES, clientNamed, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { failed, passed, warned } from "../../core/lib/check.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable } from "../../core/lib/text.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, doctorAnswer } from "../../core/program/command_line.ts";
import { faultsIn } from "../config/faults.ts";
import { HOOKS_FILE } from "../config/files.ts";
import { isEnabled, loadHooksConfig, optionsOf, programName } from "../config/read.ts";
import type { Options } from "../config/schema.ts";
import { clientsOf, type Detector, type Health, logPath, stateFolderOf } from "./detector.ts";
import { recentProblems } from "./problems.ts";

/** A place that an override has moved outside the grant, or that something else is in the way of. */
function writeFault(path: string, isFolder: boolean, host: Host): string[] {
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
        writeFault(logPath(detector.log!, one, host), false, host)
      ),
      ...folder ? writeFault(folder, true, host) : [],
    ],
    warnings: [...warnings, ...skipped],
  };
}

async function doctor(detector: Detector, client: Client, asJson: boolean, host: Host): Promise<Answer> {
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

export async function commandLine(detector: Detector, args: string[], host: Host): Promise<Answer> {
  const name = programName(detector.key);
  const help = `${detector.summary}

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --doctor [--json] [--client NAME]

It does nothing until it is enabled in ${HOOKS_FILE.standard}, or $${HOOKS_FILE.variable}.
--doctor exits 1 if it is unhealthy.

Example:
  gatehouse setup --hook ${detector.key}`;
  const flag = { type: "boolean" } as const;
  const options = { doctor: flag, json: flag, client: { type: "string" } } as const;
  const answer = await answerPerson({ name, help, options }, args, ({ values, positionals }) => {
    refuseExtra(positionals);
    if (!values.doctor) throw new UsageError("Expected --doctor, or a payload on standard input.");
    return doctor(detector, clientNamed(values.client ?? DEFAULT_CLIENT.name), values.json ?? false, host);
  });
  // Exit 2 from a mistyped Stop entry would send the agent round for ever.
  return { ...answer, code: Math.min(answer.code, 1) };
}
