/** An agent may tighten a project's rules, but needs a yes to loosen them. */
import { type Act, type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import { GROUP_NAMES } from "../../../core/acts/lib/groups.ts";
import { editedTexts } from "../../../core/clients/edited_text.ts";
import type { Host } from "../../../core/lib/host.ts";
import { isInside } from "../../../core/lib/paths.ts";
import { projectPolicy, textAt } from "../config/load.ts";
import type { Finding } from "../lib/finding.ts";
import { changesFile } from "../lib/matching.ts";
import { isEmpty, type ListedRule, type Policy, type Stance } from "../lib/policy.ts";

const holds = (now: Stance | undefined, before: Stance): boolean => now === "block" || now === before;

const keeps = (now: ListedRule, before: ListedRule): boolean =>
  (now.command === (before.command ?? null) || now.tool === (before.tool ?? null)) &&
  holds(now.action, before.action) && isInside(before.folder ?? "/", now.folder ?? "/");

/** The groups and rules that the new text would drop or weaken. */
function loosened(before: Policy, now: Policy): string[] {
  const groups = before.mistake ? [] : GROUP_NAMES.filter((name) => before.groups[name]);
  return [
    ...groups.filter((name) => !holds(now.groups[name], before.groups[name]!)),
    ...before.rules.filter((rule) => !now.rules.some((one) => keeps(one, rule))).map(({ id }) => id),
  ];
}

function linesFor({ replacements }: ActOf<"write">, policy: Policy, host: Host): string[] {
  const texts = replacements && editedTexts(textAt(policy.path, host), replacements);
  if (!texts) return isEmpty(policy) ? [] : ["The call does not show what the file would hold."];
  const drafts = texts.map((text) => projectPolicy(policy.root!, host, text));
  const mistake = !policy.mistake && drafts.find(({ mistake }) => mistake)?.mistake;
  const lost = new Set(drafts.flatMap((draft) => loosened(policy, draft)));
  return [
    ...lost.size > 0 ? [`Dropped or weakened: ${[...lost].join(", ")}`] : [],
    ...mistake ? [mistake.problem] : [],
  ];
}

export function loosenings(acts: readonly Act[], policy: Policy, host: Host): Finding[] {
  return ofKind(acts, "write").filter((act) => changesFile(act, policy.root!)).flatMap((act) => {
    const lines = linesFor(act, policy, host);
    const safer = "to add a rule, use a file tool, and keep each rule that is there";
    return lines.length > 0
      ? { act, does: "loosen the project's rules", lines: [...lines, policy.path], safer }
      : [];
  });
}
