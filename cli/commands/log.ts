import { clientNamed, CLIENTS } from "../../core/clients/mod.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { printAll } from "../../core/lib/stdio.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { instantOf } from "../../guards/publish/content/dates.ts";
import { findingsOf, gistOf } from "../../hooks/runtime/findings.ts";
import { defineCommand } from "../lib/command.ts";
import { installedMachine } from "../setup/installed.ts";
import { detectorsNamed } from "../setup/hook_edits.ts";

const MINUTES: Record<string, number> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };

function startOf(since: string): number {
  const [, count, unit] = /^(\d+(?:\.\d+)?)([mhdw])$/.exec(since) ?? [];
  const instant = unit ? Date.now() - Number(count) * MINUTES[unit] * 60_000 : instantOf(since);
  if (instant === undefined) {
    throw new UsageError(
      `--since takes a span such as 30m, 2h or 7d, or a date such as 2030-01-31, not ${quoted(since)}.`,
    );
  }
  return instant;
}

export const log = defineCommand({
  name: "log",
  summary: "Show what the hooks have found, in every client.",
  help: `Usage: gatehouse log [options]

  --hook KEY     only this hook (repeatable)
  --client NAME  only this client (repeatable)
  --since TIME   a span such as 30m, 2h or 7d, or a date and time
  --json         an array of whole records

Example:
  gatehouse log --hook lazy_shortcut_detector --since 7d`,
  options: {
    hook: { type: "string", multiple: true },
    client: { type: "string", multiple: true },
    since: { type: "string" },
    json: { type: "boolean" },
  },
  run({ values: { hook = ["all"], client, since, json } }) {
    const start = since === undefined ? undefined : startOf(since);
    const clients = [...new Set(client?.map(clientNamed) ?? CLIENTS)];
    const findings = findingsOf([...new Set(hook.flatMap(detectorsNamed))], clients, installedMachine())
      .filter(({ timestamp }) => start === undefined || Date.parse(timestamp) >= start);
    const lines = findings.map((one) =>
      printable(`${one.timestamp}  ${one.client}  ${one.hook}  ${gistOf(one)}`, 400)
    );
    printAll(json ? [terminalJson(findings)] : lines.length > 0 ? lines : ["No findings."]);
    return 0;
  },
});
