import {
  MAX_STANDING_MS,
  standingFolder,
  type StandingYes,
  standingYeses,
} from "../../core/consent/standing.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { realPath } from "../../core/lib/files.ts";
import type { HomeAccess, Host } from "../../core/lib/host.ts";
import { digestOf } from "../../core/lib/json_digest.ts";
import { recordFiles, writeRecord } from "../../core/lib/records.ts";
import { quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { defineCommand } from "../lib/command.ts";
import { pathArgument } from "../lib/machine.ts";
import { dispatcher } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { standingText } from "../lib/standing.ts";
import { withTilde } from "../lib/terminal.ts";
import { durationOf } from "../lib/time.ts";
import { logCommand } from "../log/command_log.ts";
import { requireOwner, show } from "../review/owner.ts";
import { ruleNamed } from "../review/rules.ts";
import { installedMachine, installedPrograms } from "../setup/installed.ts";

/** One file for each rule and folder, so that a newer yes replaces the older. */
const fileOf = async ({ rule, folder }: StandingYes, host: Pick<Host, "home">): Promise<string> =>
  `${standingFolder(host)}/${(await digestOf(rule, folder)).slice(0, 12)}.json`;

/** Removes every file but those of these yeses, and so all that have run out. */
async function keepOnly(yeses: readonly StandingYes[], host: Pick<Host, "home">): Promise<void> {
  const kept = await Promise.all(yeses.map((yes) => fileOf(yes, host)));
  for (const path of recordFiles(standingFolder(host))) {
    if (!kept.includes(path)) unlessAbsent(() => Deno.removeSync(path));
  }
}

const listed = (yeses: readonly StandingYes[], { home }: Pick<Host, "home">): string =>
  yeses.map((yes) => `\n  ${withTilde(standingText(yes), home)}`).join("");

async function revoke(rule: string | undefined, folder: string | undefined, host: HomeAccess): Promise<void> {
  const all = standingYeses(host);
  const { ended = [], kept = [] } = Object.groupBy(all, (yes) => {
    const isNamed = (rule ?? yes.rule).toLowerCase() === yes.rule.toLowerCase();
    return isNamed && (folder ?? yes.folder) === yes.folder ? "ended" : "kept";
  });
  if (ended.length === 0 && kept.length > 0) {
    throw new Refusal(`No standing yes fits that. These are in force:${listed(kept, host)}`);
  }
  await keepOnly(kept, host);
  logCommand(ended.map(({ rule }) => ({ event: "denial", cause: "revoked", subject: rule })), host);
  show(ended.length > 0 ? `Ended:${listed(ended, host)}` : "There is no standing yes.");
  if (kept.length > 0) show(`Still allowed:${listed(kept, host)}`);
}

async function give(typed: string, folder: string | undefined, span: number, host: Host): Promise<void> {
  if (folder !== undefined && !unlessAbsent(() => Deno.statSync(folder))?.isDirectory) {
    throw new Refusal(`--in takes a folder, and ${quoted(folder, Infinity)} is none.`);
  }
  const [rule, now] = [ruleNamed(typed, folder ?? Deno.cwd(), host), Date.now()];
  const [from, until] = [now, now + span].map((time) => new Date(time).toISOString());
  const yes: StandingYes = { version: 1, rule, folder, from, until };
  writeRecord(await fileOf(yes, host), yes);
  logCommand([{ event: "approval", cause: "allow_command", subject: rule, until }], host, { cwd: folder });
  show(
    `Allowed without a question:${listed([yes], host)}\nTo end it sooner: \`${
      withTilde(ownCommand(), host.home)
    } allow --revoke\``,
  );
  if (!installedPrograms(host).includes(dispatcher)) {
    show("Only the guards that setup installs heed it, and setup has installed none.");
  }
}

export const allow = defineCommand({
  name: "allow",
  summary: "Say yes beforehand to one group or rule, for up to a day.",
  help: `Usage: gatehouse allow GROUP|RULE [--in DIR] --for SPAN
       gatehouse allow --revoke [GROUP|RULE] [--in DIR]

  GROUP|RULE  a group or a rule's id in actions.json, or another guard's rule,
              such as publish, account or destination
  --in DIR    only for acts in that folder or below it (default: everywhere)
  --for SPAN  such as 30m, 8h or 1d
  --revoke    end every standing yes, or those that you name

Each use is logged. What would be blocked is still blocked, and a change to
Gatehouse itself still needs its own yes.

Example:
  gatehouse allow publish --in ~/site --for 8h`,
  options: { in: { type: "string" }, for: { type: "string" }, revoke: { type: "boolean" } },
  maxArguments: 1,
  async run({ values, positionals: [rule] }) {
    const host = installedMachine();
    requireOwner(host);
    if (values.in === "") throw new UsageError("--in takes a folder.");
    const folder = values.in === undefined ? undefined : realPath(pathArgument(values.in));
    if (values.revoke) {
      if (values.for !== undefined) throw new UsageError("--revoke goes without --for.");
      await revoke(rule, folder, host);
      return 0;
    }
    if (rule === undefined) throw new UsageError("Name a group or a rule.");
    const span = durationOf(values.for, MAX_STANDING_MS);
    await give(rule, folder, span, host);
    return 0;
  },
});
