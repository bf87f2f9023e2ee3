import { unlessAbsent } from "../../core/lib/errors.ts";
import { print } from "../lib/terminal.ts";
import { defineCommand } from "../lib/command.ts";
import { runChecks } from "../doctor/run_checks.ts";
import { outcomeOf, OUTCOMES, printEveryCheck, printReport } from "../doctor/report.ts";
import { installedMachine } from "../setup/installed.ts";

export const doctor = defineCommand({
  name: "doctor",
  summary: "Check that everything configured is installed, up to date and working.",
  help: `Usage: gatehouse doctor [--verbose | --json]

Lists each problem with its fix, and then what is in order. --verbose lists every check.

Exits 0 if healthy, 2 if unhealthy, and 3 if all that is left is a step only you can
take, such as trusting the hooks in a client that asks for that.

Example:
  gatehouse doctor --json | jq '.checks[] | select(.status != "ok")'`,
  options: { json: { type: "boolean" }, verbose: { type: "boolean", short: "v" } },
  async run({ values }) {
    const host = installedMachine();
    const checks = await runChecks(host, "full", unlessAbsent(Deno.cwd));
    const status = outcomeOf(checks);
    if (values.json) {
      print(JSON.stringify({ version: 1, status, healthy: status === "healthy", checks }, null, 2));
    } else if (values.verbose) printEveryCheck(checks);
    else printReport(checks, host.home);
    return OUTCOMES[status].code;
  },
});
