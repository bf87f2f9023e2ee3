/** Keeps an agent from what screening holds, and from changing Gatehouse without its owner's yes. */
import type { Act } from "../acts/lib/act.ts";
import { ANSWER_IN_TEXT } from "../acts/lib/answer_words.ts";
import type { Host } from "../lib/host.ts";
import type { ProtectedPlace } from "../lib/protected_place.ts";
import { block, type Verdict } from "../verdict.ts";
import { type ProtectedChange, questionAbout } from "./changes.ts";
import { refusalAtDoor } from "./door.ts";
import { reaches } from "./reach.ts";
import { changeBy } from "./rules.ts";

const answersForOwner = (act: Act): boolean =>
  act.kind === "manage"
    ? act.action === "answer"
    : act.kind === "unreadable" && ANSWER_IN_TEXT.test(act.text);

/** This is never put to the owner, whose yes would then approve something that they were not shown. */
const ANSWER_REFUSED = block([], {
  what: "an agent from answering for the owner",
  why: "Only the owner runs `gatehouse review` and `gatehouse allow`.",
  next: "give the owner that command, to run in their own terminal, and carry on with other work. " +
    "If the words are only text, write them with a file tool.",
  cause: "agent_approval",
});

/** The block or the question, if the acts reach any of these places. */
export function protectionVerdict(
  acts: readonly Act[],
  places: readonly ProtectedPlace[],
  host: Host,
): Verdict | undefined {
  const changes: ProtectedChange[] = [];
  // A user's own settings end like a project's, so the first place that a target reaches is the one that it is.
  const judged = new Set<unknown>();
  for (const reach of reaches(acts, places, host)) {
    if (reach.place.kind === "held") return refusalAtDoor(host);
    if (answersForOwner(reach.act)) return ANSWER_REFUSED;
    const subject = reach.target ?? reach.act;
    const isRepeat = judged.has(subject) && (!reach.target || reach.place.kind === "project settings");
    const change = isRepeat ? undefined : changeBy(reach, host);
    if (change) changes.push(change);
    if (change || reach.place.kind === "settings") judged.add(subject);
  }
  return changes.length > 0 ? questionAbout(changes) : undefined;
}
