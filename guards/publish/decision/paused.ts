/** A paused gate lets every publish pass, and notes those that go live. */
import { pausedUntil, pausesIn, pauseStep } from "../../../core/config/pause.ts";
import { SITES_FILE } from "../../../core/config/places.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import { allow, type Verdict } from "../../../core/verdict.ts";
import type { Deployment, Publish } from "../deployers/lib/deployer.ts";
import type { Facts } from "../lib/facts.ts";

/** Undefined if the gate is not paused. */
export const endOfPause = ({ host, now }: Facts): string | undefined =>
  pausedUntil("publish-guard", pausesIn(SITES_FILE, host), host, now());

/** Starts the rapid-redeploy window. It names no commit, since the line may make one before it publishes. */
async function noteInLedger({ repo, recordKey }: Deployment, facts: Facts): Promise<void> {
  const [ledger, consumed_at] = [await facts.ledger(), new Date(facts.now()).toISOString()];
  const record = { version: 1, repo: recordKey, consumed_at, summary: "Published during a pause" } as const;
  await ledger.exclusively(() => ledger.spend(repo.root ?? recordKey, record));
}

export async function passDuringPause(
  until: string,
  publishes: readonly Pick<Publish, "target">[],
  facts: Facts,
): Promise<Verdict> {
  const records = new Map<string, LogEntry>();
  for (const publish of publishes) {
    // Keeping count is no reason to stop what the owner has let through.
    const target = await publish.target().catch(() => undefined);
    if (target === undefined || !("live" in target) || records.has(target.live.recordKey)) continue;
    const { site, repo, recordKey } = target.live;
    records.set(recordKey, { event: "publish", cause: "paused", subject: site?.path ?? repo.root });
    await noteInLedger(target.live, facts).catch(() => {});
  }
  return { ...allow([], pauseStep(until)), records: [...records.values()] };
}
