import { print } from "../../core/lib/stdio.ts";
import { defineCommand } from "../lib/command.ts";
import { runChecks } from "../doctor/run_checks.ts";
import { outcomeOf, OUTCOMES, printReport } from "../doctor/report.ts";
import { installedMachine } from "../setup/installed.ts";

export const doctor = defineCommand({
  name: "doctor",
  summary: "Check that everything configured is built, current, wired and working.",
  help: `Usage: gatehouse doctor [--json]

Exits 0 if healthy, 2 if unhealthy, and 3 if all that is left is a step only you can
take, such as trusting the hooks in a client that asks for that.

Example:
  gatehouse doctor --json | jq '.checks[] | select(.status != "ok")'`,
  options: { json: { type: "boolean" } },
  async run({ values }) {
    const checks = await runChecks(installedMachine());
    const status = outcomeOf(checks);
    if (values.json) {
      print(JSON.stringify({ version: 1, status, healthy: status === "healthy", checks }, null, 2));
    } else printReport(checks);
    return OUTCOMES[status].code;
  },
});
