import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { type Group, GROUP_NAMES } from "../../core/acts/lib/groups.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { realPath } from "../../core/lib/files.ts";
import { comparable, isInside, resolve } from "../../core/lib/paths.ts";
import { quoted } from "../../core/lib/text.ts";
import type { Word } from "../../core/shell/word.ts";
import { allow, strictest, type Verdict } from "../../core/verdict.ts";
import type { Facts, Finding } from "./lib/finding.ts";
import { folderIfNamed } from "./lib/matching.ts";
import type { Policy } from "./lib/policy.ts";
import { type Case, verdictOn } from "./question.ts";
import { findingsOf } from "./rules/mod.ts";
import { loosenings } from "./rules/project_file.ts";

/** Whether a rule for `root` holds: the act is in it, or may be, or the session is. */
function holdsIn(root: string | undefined, folder: Word, { cwd, host }: Facts): boolean {
  if (root === undefined || !folder.known) return true;
  const spellings = (path: string): string[] =>
    [resolve(path), realPath(path)].map((one) => comparable(one, host));
  return [folder.text, cwd].flatMap(spellings).some((path) =>
    spellings(root).some((one) => isInside(path, one))
  );
}

async function groupCases(
  group: Group,
  acts: readonly Act[],
  policies: readonly Policy[],
  facts: Facts,
): Promise<Case[]> {
  const covering = policies.filter(({ groups }) => groups[group])
    .sort((a, b) => Number(b.groups[group] === "block") - Number(a.groups[group] === "block"));
  const all = covering.length > 0 ? await findingsOf(group, acts, facts) : [];
  const strictestFor = ({ act }: Finding): Policy | undefined =>
    covering.find(({ root }) => holdsIn(root, act.folder, facts));
  return [...Map.groupBy(all, strictestFor)].flatMap(([policy, findings]) =>
    policy ? { rule: group, stance: policy.groups[group]!, policy, findings } : []
  );
}

function listedCases(acts: readonly Act[], policy: Policy, facts: Facts): Case[] {
  return policy.rules.map((rule) => {
    const isNamed = (act: Act): boolean => {
      const folder = folderIfNamed(rule, act, facts.host.home);
      return !!folder && holdsIn(rule.folder, folder, facts) && holdsIn(policy.root, folder, facts);
    };
    const lines = rule.why ? [`${policy.root ? "The project" : "The owner"} says: ${rule.why}`] : [];
    const does = rule.command ? `run ${quoted(rule.command, 40)}` : `use the tool ${quoted(rule.tool!, 40)}`;
    const findings = acts.filter(isNamed).map((act) => ({ act, does, lines }));
    return { rule: rule.id, stance: rule.action, policy, findings };
  });
}

/** A script that is too much to read may do anything. */
function unreadCase(acts: readonly Act[], policy: Policy): Case {
  const findings = ofKind(acts, "unreadable").filter(({ limit }) => limit).map((act) => (
    {
      act,
      does: "run a script that cannot be read",
      lines: [`Not read, since ${act.limit}.`],
      safer: "run its steps directly",
    }
  ));
  return { rule: "unreadable", stance: "ask", policy, findings };
}

/** The verdict on a call's acts. The owner's policy comes first, and then each project's. */
export async function judgeActs(
  call: ToolCall,
  acts: readonly Act[],
  policies: readonly Policy[],
  facts: Facts,
): Promise<Verdict> {
  const cases = [
    ...(await Promise.all(GROUP_NAMES.map((group) => groupCases(group, acts, policies, facts)))).flat(),
    ...policies.flatMap((policy) => listedCases(acts, policy, facts)),
    ...policies.filter(({ root }) => root).map((policy): Case => (
      { rule: "project-rules", stance: "ask", policy, findings: loosenings(acts, policy, facts.host) }
    )),
    unreadCase(acts, policies[0]),
  ].filter(({ findings }) => findings.length > 0);
  if (cases.length > 0) return strictest(cases.map((one) => verdictOn(one, call, facts)));
  const mistakes = policies.flatMap(({ mistake }) => mistake ? `Gatehouse: ${mistake.problem}` : []);
  return {
    ...allow([], "It loses nothing, and no rule names it."),
    notice: mistakes.join("\n") || undefined,
  };
}
