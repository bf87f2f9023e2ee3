import type { Act, Irreversible } from "../../../core/acts/lib/act.ts";
import { type Group, GROUPS } from "../../../core/acts/lib/groups.ts";
import { withDeadline } from "../../../core/lib/deadline.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import type { Facts, Finding, Rule } from "../lib/finding.ts";
import { databases } from "./databases.ts";
import { releases } from "./releases.ts";
import { history } from "./history/mod.ts";
import { posts } from "./public.ts";
import { repositories } from "./repositories.ts";
import { asStated } from "../lib/stated.ts";
import { work } from "./work/mod.ts";

/** The groups that need facts. Any other is asked about as the call states it. */
const RULES: Partial<Record<Group, Rule>> = {
  databases,
  history,
  public: posts,
  repositories,
  releases,
  work,
};

const FACTS_SECONDS = 10;

/** Text that cannot be read is judged by its words. */
function hiddenIn(group: Group, acts: readonly Act[]): Finding[] {
  const { kind, about } = GROUPS[group];
  return acts.flatMap((act) =>
    act.kind === "unreadable" && act.mentions.includes(kind)
      ? {
        act,
        does: "run code that cannot be read",
        lines: [`It has the words for ${about}.`],
        safer:
          "write that step out as a shell command of its own. If the words are only text, write them with a file tool",
      }
      : []
  );
}

/** What a call would lose in one group. If the facts cannot be had in time, that is each of its acts. */
export async function findingsOf(group: Group, acts: readonly Act[], facts: Facts): Promise<Finding[]> {
  const own = acts.filter(({ kind }) => kind === GROUPS[group].kind) as (Act & Irreversible)[];
  const judged = own.length === 0 ? [] : await withDeadline(
    FACTS_SECONDS,
    async () => await (RULES[group] ?? asStated)(own, facts, acts),
  ).catch((error) =>
    asStated(own).map((finding) => (
      { ...finding, lines: [`What would be lost cannot be told: ${messageOf(error)}`, ...finding.lines] }
    ))
  );
  return [...judged, ...hiddenIn(group, acts)];
}
