/** Keeps an agent from what screening holds, and from changing Gatehouse without its owner's yes. */
import type { Act } from "../acts/lib/act.ts";
import type { Host } from "../lib/host.ts";
import type { ProtectedPlace } from "../lib/protected_place.ts";
import type { Verdict } from "../verdict.ts";
import { askOwner, type Change } from "./changes.ts";
import { refusalAtDoor } from "./door.ts";
import { reaches } from "./reach.ts";
import { changeBy } from "./rules.ts";

/** The block or the question, if the acts reach any of these places. */
export function protectionVerdict(
  acts: readonly Act[],
  places: readonly ProtectedPlace[],
  host: Host,
): Verdict | undefined {
  const changes: Change[] = [];
  // A user's own settings end like a project's, so the first place that a target reaches is the one that it is.
  const judged = new Set<unknown>();
  for (const reach of reaches(acts, places, host)) {
    if (reach.place.kind === "held") return refusalAtDoor(host);
    const subject = reach.target ?? reach.act;
    const isRepeat = judged.has(subject) && (!reach.target || reach.place.kind === "project settings");
    const change = isRepeat ? undefined : changeBy(reach, host);
    if (change) changes.push(change);
    if (change || reach.place.kind === "settings") judged.add(subject);
  }
  return changes.length > 0 ? askOwner(changes) : undefined;
}
