import { publishGuard } from "../../guards/publish/program.ts";
import { runUninstalled } from "../build/run_uninstalled.ts";
import { type Command, defineCommand } from "../lib/command.ts";
import { installedMachine } from "../setup/installed.ts";

const definition = defineCommand({
  name: "approve",
  summary: "Record that the principal has approved one publish of a repository's HEAD.",
  help: `Usage: gatehouse approve [REPO] --summary TEXT [options]

REPO is any folder in the checkout (default: this one). The approval lasts 15 minutes.

  --rapid-redeploy  allow it within 45 minutes of the last publish; needs --quote
  --quote TEXT      the principal's own words
  --artifact DIR    bind the approval to the files in DIR as they are now

Example:
  gatehouse approve ~/site --summary "Post about the spring release"`,
  options: {},
  run({ positionals: args }) {
    const repo = args.length === 0 || args[0].startsWith("-") ? ["."] : [];
    return runUninstalled(publishGuard, ["--approve", ...repo, ...args], installedMachine());
  },
});

export const approve: Command = {
  ...definition,
  // The options are the guard's to read.
  run: (args) => definition.run(["--help", "-h"].includes(args[0]) ? args : ["--", ...args]),
};
