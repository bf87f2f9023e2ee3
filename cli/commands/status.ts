import { unlessAbsent } from "../../core/lib/errors.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { printAll } from "../../core/lib/stdio.ts";
import { defineCommand } from "../lib/command.ts";
import { ownCommand } from "../lib/self.ts";
import { columns } from "../lib/terminal.ts";
import { installedMachine } from "../setup/installed.ts";
import { statusOf } from "../status/report.ts";
import { statusLines } from "../status/screen.ts";

export const status = defineCommand({
  name: "status",
  summary: "Show what is guarded, paused or broken, what waits for you, and the last decisions.",
  help: `Usage: gatehouse status [--json]

It starts no guard or client and changes nothing; doctor tries the programs themselves.

  --json  all of it, with no list cut short

Example:
  gatehouse status`,
  options: { json: { type: "boolean" } },
  async run({ values }) {
    const host = installedMachine();
    const report = await statusOf(host, unlessAbsent(Deno.cwd));
    const screen = { columns: columns(), home: host.home, command: ownCommand() };
    printAll(values.json ? [terminalJson(report)] : statusLines(report, screen));
    return 0;
  },
});
