/** A paused guard lets every publish pass, and notes those that go live. */
import { pausedUntil, pausesIn, pauseStep } from "../../../core/config/pause.ts";
import { allow, type Verdict } from "../../../core/verdict.ts";
import { type Attempt, topicOf } from "../approval/attempt.ts";
import { SITES_FILE } from "../config/places.ts";
import type { Publish } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";

/** Undefined if the guard is not paused. */
export const endOfPause = ({ host, now }: Pick<Facts, "host" | "now">): string | undefined =>
  pausedUntil("publish-guard", pausesIn(SITES_FILE, host), host, now());

/** Each publish that goes live starts its site's rapid-redeploy window. */
export async function passDuringPause(
  until: string,
  publishes: readonly Pick<Publish, "target">[],
): Promise<Verdict> {
  const attempts = new Map<string, Attempt>();
  for (const publish of publishes) {
    // Keeping count is no reason to stop what the owner has let through.
    const target = await publish.target().catch(() => undefined);
    if (target === undefined || !("deployment" in target) || attempts.has(target.deployment.recordKey)) {
      continue;
    }
    const { site, repo: { root }, recordKey } = target.deployment;
    const [repo, summary] = [root ?? recordKey, "Published during a pause"];
    attempts.set(recordKey, { site: recordKey, subject: site?.path ?? repo, repo, summary, isPaused: true });
  }
  return { ...allow([], pauseStep(until)), approved: [...attempts.values()].map(topicOf) };
}
