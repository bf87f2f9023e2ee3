/** A skill or instructions with no known source may be the owner's own, so a change is put to them. */
import { firstOf, quoted } from "../../../core/lib/text.ts";
import { ask, type Verdict } from "../../../core/verdict.ts";

const WHY = "Skills and instructions there steer every session, so only the owner changes them.";

export function unsourcedVerdict(paths: ReadonlySet<string>): Verdict {
  const [path] = paths;
  const what = `a change to ${firstOf([...paths].map((one) => quoted(one)), 1)}`;
  return ask([], {
    rule: "instructions",
    scope: path,
    summary: what,
    text: `Gatehouse: the agent wants to make ${what}.\n${WHY}\nSay yes only if you asked for this.`,
    what,
    why: WHY,
    next:
      "tell the owner what you want changed and why. If an installer put it there, change its source instead.",
    cause: "instructions",
  });
}
