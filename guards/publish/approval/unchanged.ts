/** Whether a publish is still as the owner was shown it. A dialog's command runs this after the yes. */
import { withStore } from "../../../core/consent/store.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Facts } from "../lib/facts.ts";
import { hashOfRefs } from "../lib/ledger.ts";
import { type Attempt, attemptsIn } from "./attempt.ts";
import { filesOf } from "./terms.ts";

export const checkCommand = (id: string, { self }: Pick<Host, "self">): string => `${self} --unchanged ${id}`;

/** A line without the check that the agent was told to put before it. */
export function withoutCheck(line: string, host: Pick<Host, "self">): { line: string; checks?: string } {
  const checks = / --unchanged ([\da-f]{16}) && /.exec(line)?.[1];
  const start = checks && `${checkCommand(checks, host)} && `;
  return start && line.startsWith(start) ? { line: line.slice(start.length), checks } : { line };
}

/** What has changed since the question, as a clause, if anything has. */
export async function changeSince(
  { repo, filesIn: dir = repo, revisions = [], refs, files }: Attempt,
  facts: Pick<Facts, "inspect" | "commitOf" | "ask">,
): Promise<string | undefined> {
  const { repository } = await facts.inspect({ dir });
  if (repository?.root === undefined) return `${quoted(dir)} is no longer a checkout`;
  for (const [name, commit] of revisions) {
    if (await facts.commitOf(repository, name) !== commit) return `${quoted(name)} has moved`;
  }
  if (refs && refs !== hashOfRefs(await facts.ask("tips", { gitDir: repository.gitDir }))) {
    return "a branch or a tag has changed";
  }
  if (files === undefined) return undefined;
  const { checkout, upload } = await filesOf(repository, files.upload?.path, facts);
  if (upload?.hash !== files.upload?.hash) return `the files in ${quoted(upload!.path)} have changed`;
  if (checkout !== files.checkout) return `the uncommitted or built files in ${quoted(dir)} have changed`;
}

export async function requireUnchanged(
  id: string,
  facts: Pick<Facts, "host" | "requests" | "inspect" | "commitOf" | "ask">,
): Promise<void> {
  const dialogs = facts.requests().filter((request) =>
    request.channel === "dialog" && attemptsIn(request).some((one) => one.id === id)
  );
  const attempts = dialogs.flatMap(attemptsIn).filter((one) => one.id === id);
  const changes = await Promise.all(attempts.map((one) => changeSince(one, facts)));
  const change = attempts.length > 0 ? changes.find(Boolean) : "no record of it is left";
  if (change === undefined) return;
  // The command ends here, so its yes must not count as a publish. A client's sandbox may forbid the write.
  await withStore(facts.host, ({ remove }) => dialogs.forEach(remove)).catch(() => {});
  throw new Refusal(
    `Nothing was published. A yes covers only what its question showed, and since then ${change}.\n` +
      "Run the original command again, to ask anew.",
  );
}
