/** The rules that a standing yes can name. */
import { OWN_RULES } from "../../core/consent/standing.ts";
import { waitingRequests } from "../../core/consent/terminal.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import { ownersPolicy, projectPolicy } from "../../guards/actions/config/load.ts";
import { rootsAbove } from "../../guards/actions/lib/project_files.ts";
import { loadPublishConfig } from "../../guards/publish/config/read.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { wrapped } from "../lib/terminal.ts";
import { rulesOf } from "./requests.ts";

/** The rule's name as questions have it. `folder` is where to look for a project's own rules. */
export function ruleNamed(typed: string, folder: string, host: Host): string {
  if (OWN_RULES.includes(typed.toLowerCase())) {
    throw new Refusal("No standing yes covers Gatehouse's own protection. Answer each such call in review.");
  }
  const policies = [
    ownersPolicy(host) ?? [],
    rootsAbove([folder], host).map((root) => projectPolicy(root, host)),
  ]
    .flat();
  const stances = policies.flatMap(({ groups, rules }) => [
    ...Object.entries(groups),
    ...rules.map(({ id, action }) => [id, action]),
  ]);
  const all = [...PROGRAMS.flatMap(({ rules = [] }) => rules), ...stances.map(([name]) => name)];
  const names = [...new Set([...all, ...waitingRequests(host).flatMap(rulesOf)])]
    .filter((name) => !OWN_RULES.includes(name));
  const rule = names.includes(typed)
    ? typed
    : names.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (rule === undefined) {
    const listed = wrapped(names.map((name) => /\s/.test(name) ? quoted(name) : name).join(", "), 76);
    throw new Refusal(
      `There is no group or rule ${quoted(typed)}.${didYouMean(typed, names)}\nThese exist:\n  ${
        listed.join("\n  ")
      }`,
    );
  }
  const own = stances.filter(([name]) => name === rule);
  if (own.length > 0 && own.every(([, stance]) => stance === "block")) {
    throw new Refusal(`${quoted(rule)} is set to block, which no yes waives. Set it to "ask" first.`);
  }
  const sites = loadPublishConfig(host);
  if (rule === "publish" && sites.state === "loaded" && sites.value.confirm === "chat") {
    throw new Refusal(
      'With "confirm": "chat" the agent records each yes, and Gatehouse asks nothing.\n' +
        "Run `gatehouse setup --confirm principal` first.",
    );
  }
  return rule;
}
