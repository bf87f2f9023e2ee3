import { clientNamed } from "../../core/clients/mod.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { printAll } from "../../core/lib/stdio.ts";
import { programName } from "../../hooks/config/read.ts";
import { defineCommand } from "../lib/command.ts";
import { programNamed } from "../lib/programs.ts";
import { startOf } from "../lib/time.ts";
import { lineOf, screenLines } from "../log/display.ts";
import { doorRecords } from "../log/door.ts";
import { history, programsOf } from "../log/history.ts";
import { installedMachine } from "../setup/installed.ts";
import { detectorsNamed } from "../setup/hook_edits.ts";

export const log = defineCommand({
  name: "log",
  summary: "Show what was blocked, asked, answered, published, sent, held and found, oldest first.",
  help: `Usage: gatehouse log [options]

  --program NAME  only this program (repeatable)
  --hook KEY      only this hook (repeatable)
  --client NAME   only this client (repeatable)
  --since TIME    a span such as 30m, 2h or 7d, or a date and time
  --json          an array of whole records

Examples:
  gatehouse log --since 2h
  gatehouse log --hook lazy_shortcut_detector --since 7d`,
  options: {
    program: { type: "string", multiple: true },
    hook: { type: "string", multiple: true },
    client: { type: "string", multiple: true },
    since: { type: "string" },
    json: { type: "boolean" },
  },
  run({ values: { program = [], hook = [], client = [], since, json } }) {
    const start = since === undefined ? undefined : startOf(since);
    const clients = client.map((name) => clientNamed(name).name);
    const programs = [
      ...program.map((name) => programNamed(name).name),
      ...hook.flatMap(detectorsNamed).map(({ key }) => programName(key)),
    ];
    const admits = (names: (string | null)[], name: string | null): boolean =>
      names.length === 0 || names.includes(name);
    const host = installedMachine();
    const records = history(host, doorRecords(host)).filter((one) =>
      admits(clients, one.client) && programsOf(one).some((name) => admits(programs, name)) &&
      (start === undefined || Date.parse(one.timestamp) >= start)
    );
    if (json) printAll([terminalJson(records)]);
    else if (records.length === 0) printAll(["No findings."]);
    else if (Deno.stdout.isTerminal()) printAll(screenLines(records, Deno.consoleSize().columns, host.home));
    else printAll(records.map(lineOf));
    return 0;
  },
});
