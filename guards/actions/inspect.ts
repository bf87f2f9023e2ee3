/** What doctor says of the files of rules. */
import { GROUP_NAMES } from "../../core/acts/lib/groups.ts";
import { readCall, shellCall } from "../../core/acts/read.ts";
import { readToolCall } from "../../core/clients/decode.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { counted, quoted } from "../../core/lib/text.ts";
import { loadActions, SETUP_HINT } from "./config/load.ts";
import { folderIfNamed } from "./lib/matching.ts";
import type { ListedRule, Policy, Stance } from "./lib/policy.ts";

async function ruleChecks(rule: ListedRule, { path, root }: Policy, host: Host): Promise<Check[]> {
  const cwd = rule.folder ?? root ?? host.home;
  const isMatched = async (example: string): Promise<boolean> => {
    const call = rule.tool
      ? readToolCall({ tool_name: example, tool_input: {}, cwd })
      : shellCall(example, cwd);
    return (await readCall(call, host)).some((act) => folderIfNamed(rule, act, host.home));
  };
  const [name, checks] = [`rule ${rule.id}`, [] as Check[]];
  const fail = (detail: string): number => checks.push(failed(name, detail, `correct it in ${path}`));
  if (rule.folder && !exists(rule.folder)) fail(`its folder ${rule.folder} does not exist`);
  for (const one of rule.matches ?? []) if (!await isMatched(one)) fail(`it does not match ${quoted(one)}`);
  for (const one of rule.passes ?? []) {
    if (await isMatched(one)) fail(`it matches ${quoted(one)}, which should pass`);
  }
  return checks;
}

/** What a file covers, in few words. */
export function summaryOf({ groups, rules }: Policy): string[] {
  const having = (stance: Stance): string[] => GROUP_NAMES.filter((group) => groups[group] === stance);
  const asked = having("ask").length === GROUP_NAMES.length
    ? [`all ${GROUP_NAMES.length} groups`]
    : having("ask");
  const blocked = having("block").map((group) => `${group} (blocked)`);
  return [...asked, ...blocked, ...rules.length > 0 ? [counted(rules.length, "rule")] : []];
}

export async function policyChecks(policy: Policy, host: Host): Promise<Check[]> {
  const { path, rules, mistake, warnings = [] } = policy;
  if (mistake) return [failed("config", mistake.problem, mistake.fix)];
  return [
    passed("config", `${path}: ${summaryOf(policy).join(", ") || "nothing"}`),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${path}`)),
    ...(await Promise.all(rules.map((rule) => ruleChecks(rule, policy, host)))).flat(),
  ];
}

export async function configChecks(host: Host): Promise<Check[]> {
  const file = loadActions(host);
  if (file.state === "loaded") return await policyChecks(file.value, host);
  return file.state === "broken"
    ? [failed("config", file.problem, file.fix)]
    : [warned("config", `there is no ${file.path}, so nothing is asked`, `gatehouse setup ${SETUP_HINT}`)];
}
