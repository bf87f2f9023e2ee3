import { CLIENTS } from "../../../core/clients/mod.ts";
import { withDeadline } from "../../../core/lib/deadline.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Answer } from "../../../core/lib/process.ts";
import { readStdin } from "../../../core/lib/stdio.ts";
import { writeLog } from "../../../core/log/record.ts";
import { UsageError } from "../../../core/program/arguments.ts";
import { answerPerson, runCommandLine } from "../../../core/program/command_line.ts";
import { failure } from "../../../core/program/handler.ts";
import { PASS_VARIABLE } from "../approval/pass.ts";
import { withGuardFacts } from "../decision/machine_facts.ts";
import { judgePush } from "./judge.ts";
import { type Push, readUpdates } from "./push.ts";

const name = "push-guard";
const DEADLINE_SECONDS = 45;

const help = `Refuses an agent's push to a live branch, unless publish-guard let it through.

Usage:
  ${name} --dir DIR --git-dir DIR [--command TEXT] [--ancestry TEXT] -- REMOTE URL < updates

It prints "allowed", or else says why not and exits 2.
Git runs it from the pre-push hook that setup installs in each site. It uses publish-guard's config.

Example:
  gatehouse setup --site ~/site`;

const options = {
  dir: { type: "string" },
  "git-dir": { type: "string" },
  command: { type: "string" },
  ancestry: { type: "string" },
} as const;

async function answer(call: Omit<Push, "updates">, host: Host): Promise<Answer> {
  const verdict = await withDeadline(DEADLINE_SECONDS, async () => {
    const updates = readUpdates(await readStdin());
    return await withGuardFacts(host, (facts) => judgePush({ ...call, updates }, facts));
  }).catch((error) => failure(name, error));
  const { action, reason, cause = "unstated", subject } = verdict;
  if (action === "allow") return { code: 0, stdout: "allowed" };
  const client = CLIENTS.find(({ shellVariables }) => shellVariables.some(host.env))?.name;
  writeLog(host.log, [{ event: "block", cause, subject }], { client, tool: "git push", cwd: call.dir });
  return { code: 2, stderr: reason, isAbrupt: cause === "limit" || cause === "failure" };
}

await runCommandLine(
  name,
  (args, host) =>
    answerPerson({ name, help, options }, args, ({ values, positionals: [remote, url] }) => {
      const { dir, "git-dir": gitDir, command = "", ancestry } = values;
      if (!dir || !gitDir || !url) throw new UsageError("Expected --dir, --git-dir, a remote and its URL.");
      const token = host.env(PASS_VARIABLE);
      return answer({ dir, gitDir, remote, url, command, token, ancestry }, host);
    }),
);
