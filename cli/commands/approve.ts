import { SHELL_VARIABLES } from "../../core/clients/mod.ts";
import { approvalsOf } from "../../core/consent/hear.ts";
import { summaryOf, wholeText, YES_MINUTES } from "../../core/consent/request.ts";
import { approveRequest } from "../../core/consent/terminal.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { decisionLogPath } from "../../core/log/places.ts";
import { writeLog } from "../../core/log/record.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { publishGuard } from "../../guards/publish/program.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import { defineCommand } from "../lib/command.ts";
import { TERMINAL } from "../lib/dialogue.ts";
import { installDir } from "../lib/machine.ts";
import { canAsk, say } from "../lib/terminal.ts";
import { COMMAND_LOG } from "../log/history.ts";
import { installedMachine } from "../setup/installed.ts";

async function answerRequest(args: readonly string[], host: Host): Promise<number> {
  const [flag, id, extra] = args.flatMap((arg) => arg.split("="));
  if (flag !== "--request" || !id || extra !== undefined) {
    throw new UsageError("--request takes the ID that the block gave, and goes with nothing else.");
  }
  if (!canAsk() || SHELL_VARIABLES.some(host.env)) {
    throw new Refusal("Only the owner answers a request. Run this in your own terminal, outside any agent.");
  }
  const request = await approveRequest(id, host, (request) => {
    say(wholeText(request));
    return TERMINAL.confirm("Approve it?", false);
  });
  writeLog(decisionLogPath(COMMAND_LOG, host), approvalsOf(request, "terminal"));
  say(`Approved ${summaryOf(request)}, within ${YES_MINUTES} minutes.`);
  return 0;
}

export const approve = defineCommand({
  name: "approve",
  summary: "Approve one publish of a repository's HEAD, one action, or a call that was blocked.",
  help: `Usage: gatehouse approve [REPO] [options]
       gatehouse approve --request ID

REPO is any folder in the checkout (default: this one). At a terminal it shows the publish that was
last blocked there, or else a plain push, offers the diff, and asks. A yes covers only that, for 15 minutes.

  --summary TEXT    what was approved; with it, nothing is asked
  --commit HASH     refuse unless HEAD is at that commit
  --rapid-redeploy  allow it within 45 minutes of the last publish; needs --quote, except at a terminal
  --quote TEXT      the owner's own words
  --artifact DIR    bind the approval to the files in DIR as they are now
  --action NAME     approve a merge, workflow or MCP call in place of HEAD; its block gives the name
  --covers ID       approve only the publish whose block gave this ID
  --request ID      show the blocked call that gave this ID, and ask; only at a terminal

Examples:
  gatehouse approve ~/site
  gatehouse approve ~/site --summary "Post about the spring release"`,
  options: {},
  passesOn: (first) => first !== "--help" && first !== "-h",
  run({ positionals: args }) {
    const repo = args.length === 0 || args[0].startsWith("-") ? ["."] : [];
    const host = installedMachine();
    if (args.some((arg) => /^--request(=|$)/.test(arg))) return answerRequest(args, host);
    const isInstalled = exists(`${installDir(host)}/${publishGuard.name}`);
    return runUninstalled(publishGuard, ["--approve", ...repo, ...args], host, isInstalled);
  },
});
