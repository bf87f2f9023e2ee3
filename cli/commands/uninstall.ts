import { SCREENING_FILE } from "../../core/config/places.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { locate, type UserEnv } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { RUNTIME } from "../build/launcher.ts";
import { applyHookSteps, summariesOf } from "../git_hooks/steps.ts";
import { planGitHooks } from "../git_hooks/plan.ts";
import { defineCommand } from "../lib/command.ts";
import { TERMINAL } from "../lib/dialogue.ts";
import { lockInstall } from "../lib/lock.ts";
import { installDir } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { isGlobalCommand, ownCommand } from "../lib/self.ts";
import { canAsk, say } from "../lib/terminal.ts";
import { diffOf } from "../settings/document.ts";
import { refuseReadOnly } from "../settings/read_only.ts";
import { installedMachine } from "../setup/installed.ts";
import { deleteAll } from "../uninstall/delete.ts";
import { heldMail, type Irreplaceable, planPurge, type Purge } from "../uninstall/purge.ts";
import { unwire, unwiringChanges } from "../uninstall/unwire.ts";

const INSTALLED = [
  ...PROGRAMS.map(({ name }) => name),
  "manifest.json",
  "clients.json",
  "screening-mcp-servers",
];
const COMMAND = ["gatehouse", RUNTIME];
const NO_PURGE: Purge = { paths: [], irreplaceable: [], kept: [] };

function showPurge({ paths, irreplaceable, kept }: Purge): void {
  for (const path of paths) {
    say(`Delete ${path}${Deno.lstatSync(path).isSymlink ? " (the link only, not what it leads to)" : ""}`);
  }
  for (const { what, paths } of irreplaceable) say(`Ask before deleting ${paths.join(" and ")}: ${what}`);
  for (const { path, why } of kept) say(`Keep ${path}: ${why}`);
}

/** Returns the irreplaceable things that may go too. */
async function confirmPurge({ paths, irreplaceable }: Purge): Promise<string[]> {
  const ask = (question: string): Promise<boolean> => TERMINAL.confirm(question, false);
  if (paths.length > 0 && !await ask("Uninstall, and delete these?")) {
    throw new Refusal("Nothing was changed.");
  }
  const agreed: string[] = [];
  for (const { what } of irreplaceable) if (await ask(`Delete ${what}?`)) agreed.push(what);
  return agreed;
}

function sayWhatStays(spared: readonly Irreplaceable[], host: UserEnv): void {
  const variable = SCREENING_FILE.variable!;
  // The install remembered this variable, and is gone.
  const moved = host.env(variable) ? `${variable}=${shellWord(dirname(locate(SCREENING_FILE, host)))} ` : "";
  const command = moved + ownCommand();
  for (const { kind, what, paths } of spared) {
    say(`Kept ${what}, in ${paths.join(" and ")}.`);
    if (kind !== "mail") continue;
    say(`  To read it: \`${command} contacts list --all\`, then \`contacts show ID\`.`);
    say(`  To delete it: \`${command} uninstall --purge\`, at a terminal.`);
  }
}

export const uninstall = defineCommand({
  name: "uninstall",
  summary: "Remove Gatehouse's hook entries and programs. Config files and records stay, unless you purge.",
  help: `Usage: gatehouse uninstall [--purge] [--dry-run] [--yes]

  --purge    also delete Gatehouse's config files, ledger, logs and audit
  --dry-run  show every change, and make none
  --yes      purge without asking

Held mail and the mesh key are deleted only if you say so at a terminal. --yes keeps them.

Example:
  gatehouse uninstall --purge --dry-run`,
  options: {
    purge: { type: "boolean" },
    "dry-run": { type: "boolean" },
    yes: { type: "boolean", short: "y" },
  },
  async run({ values }) {
    using _lock = values["dry-run"] ? undefined : await lockInstall();
    const host = installedMachine();
    const dir = installDir(host);
    const installed = (names: readonly string[]): string[] =>
      names.map((name) => `${dir}/${name}`).filter(exists);
    const [changes, files] = [unwiringChanges(host), installed([...INSTALLED, ...COMMAND])];
    // An entry that stayed would block calls, once its program had gone.
    refuseReadOnly(changes);
    const purge = values.purge ? planPurge(host) : NO_PURGE;
    const gitHooks = await planGitHooks(host, new Map());
    if (changes.length + gitHooks.length + files.length === 0) say("Gatehouse is not installed.");
    if (values["dry-run"]) {
      const mail = values.purge ? [] : heldMail(host);
      const removals = [
        ...(mail.length > 0 ? installed(INSTALLED) : files).map((path) => `Remove ${path}`),
        ...mail.map(({ what }) => `Keep the command, to read ${what}`),
      ];
      for (const line of [...changes.map(diffOf), ...summariesOf(gitHooks), ...removals]) say(line);
    }
    showPurge(purge);
    if (values["dry-run"]) return 0;

    const agreed = canAsk() && !values.yes ? await confirmPurge(purge) : [];

    // Entries first: one that is left without its program blocks every call that it matches.
    unwire(host);
    await applyHookSteps(gitHooks);
    // Planned again, since a yes does not cover mail that was held in the meantime.
    const { paths, irreplaceable } = values.purge ? planPurge(host) : NO_PURGE;
    const { given = [], spared = [] } = Object.groupBy(
      irreplaceable,
      ({ what }) => agreed.includes(what) ? "given" : "spared",
    );
    deleteAll([...paths, ...given.flatMap(({ paths }) => paths)], host);
    const mail = heldMail(host);
    const keepsCommand = mail.length > 0;
    deleteAll(keepsCommand ? installed(INSTALLED) : files, host);

    if (files.length > 0) {
      const rest = values.purge ? "" : " Config files and records are kept.";
      say(`Removed the programs from ${dir}${keepsCommand ? ", but for the command" : ""}.${rest}`);
    }
    if (paths.length > 0) say("Deleted the config files and records.");
    for (const { what } of given) say(`Deleted ${what}.`);
    sayWhatStays([...mail, ...spared.filter(({ kind }) => kind !== "mail")], host);
    if (changes.length > 0) say("Restart any running client.");
    if (isGlobalCommand()) say("To remove this command too: deno uninstall -g gatehouse");
    return 0;
  },
});
