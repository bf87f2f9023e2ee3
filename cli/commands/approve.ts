import { exists } from "../../core/lib/files.ts";
import { APPROVE_OPTIONS, FOR_COMMAND_FLAG } from "../../guards/publish/approval/options.ts";
import { publishGuard } from "../../guards/publish/program.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import { defineCommand } from "../lib/command.ts";
import { installDir } from "../lib/machine.ts";
import { installedMachine } from "../setup/installed.ts";

export const approve = defineCommand({
  name: "approve",
  summary: "Approve one publish of a repository's HEAD, or one action.",
  help: `Usage: gatehouse approve [REPO] [options]

REPO is any folder in the checkout (default: this one). At a terminal it shows the publish that was
last blocked there, or else a plain push, offers the diff, and asks. A yes covers only that, for 15 minutes.

  --summary TEXT    what was approved; with it, nothing is asked
  --commit HASH     refuse unless HEAD is at that commit
  --rapid-redeploy  allow it within 45 minutes of the last publish; needs --quote, except at a terminal
  --quote TEXT      the owner's own words
  --artifact DIR    bind the approval to the files in DIR as they are now
  --action NAME     approve a merge, workflow or MCP call in place of HEAD; its block gives the name
  --covers ID       approve only the publish whose block gave this ID

Examples:
  gatehouse approve ~/site
  gatehouse approve ~/site --summary "Post about the spring release"`,
  options: APPROVE_OPTIONS,
  maxArguments: 1,
  run({ values, positionals: [repo = "."] }) {
    const args = Object.entries({ approve: repo, ...values })
      .map(([name, value]) => typeof value === "string" ? `--${name}=${value}` : `--${name}`);
    const host = installedMachine();
    const isInstalled = exists(`${installDir(host)}/${publishGuard.name}`);
    return runUninstalled(publishGuard, [FOR_COMMAND_FLAG, ...args], host, isInstalled);
  },
});
