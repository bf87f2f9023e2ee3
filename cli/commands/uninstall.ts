import { CLIENTS } from "../../core/clients/mod.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { RUNTIME } from "../build/launcher.ts";
import { defineCommand } from "../lib/command.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { say } from "../lib/terminal.ts";
import { planWrapping } from "../mcp/wrapping.ts";
import { isWired } from "../settings/clients.ts";
import { type Change, diffOf, distinctChanges } from "../settings/document.ts";
import { inEveryProfile } from "../settings/record.ts";
import { saveAll, wiringChanges } from "../setup/install.ts";
import { installedMachine } from "../setup/installed.ts";

const INSTALLED = [
  ...PROGRAMS.map(({ name }) => name),
  "gatehouse",
  "manifest.json",
  "clients.json",
  "screening-mcp-servers",
  RUNTIME,
];

function removeIfEmpty(dir: string): void {
  if (unlessAbsent(() => [...Deno.readDirSync(dir)])?.length === 0 && !Deno.lstatSync(dir).isSymlink) {
    Deno.removeSync(dir);
  }
}

export const uninstall = defineCommand({
  name: "uninstall",
  summary: "Remove Gatehouse's hook entries and programs. Config files and records stay.",
  help: `Usage: gatehouse uninstall [--dry-run]

Example:
  gatehouse uninstall --dry-run`,
  options: { "dry-run": { type: "boolean" }, yes: { type: "boolean", short: "y" } },
  run({ values }) {
    const host = installedMachine();
    const dir = installDir(host);
    const hosts = inEveryProfile(dir, host);
    const restore = (host: Host): Change[] => planWrapping([], [], false, host).changes;
    const unwire = (host: Host): Change[] =>
      wiringChanges(CLIENTS.filter((client) => isWired(client, host)), [], host);
    const planned = [restore, unwire].flatMap((plan) => hosts.flatMap(plan));
    const changes = distinctChanges(planned);
    const files = INSTALLED.map((name) => `${dir}/${name}`).filter(exists);
    if (changes.length + files.length === 0) say("Gatehouse is not installed.");
    if (values["dry-run"]) {
      for (const line of [...changes.map(diffOf), ...files.map((path) => `Remove ${path}`)]) say(line);
      return 0;
    }
    // Entries first: one that is left without its program blocks every call that it matches.
    // Each step is planned again, since one file may hold servers and hooks, or serve two profiles.
    for (const plan of [restore, unwire]) for (const host of hosts) saveAll(plan(host));
    for (const path of files) Deno.removeSync(path, { recursive: true });
    [dir, dirname(dir)].forEach(removeIfEmpty);
    if (files.length > 0) say(`Removed the programs from ${dir}. Config files and records are kept.`);
    for (const { settings: { path, afterRemoval } } of CLIENTS) {
      const keepsOthers = changes.some(({ document, text }) =>
        document.path === path(host) && text.includes('"command"')
      );
      if (afterRemoval && keepsOthers) say(afterRemoval);
    }
    if (changes.length > 0) say("Restart any running client.");
    return 0;
  },
});
