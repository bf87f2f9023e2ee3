/** What is put to the owner when the config cannot settle a send. */
import type { Selection, Sending } from "../../core/acts/lib/act.ts";
import { accountIn } from "../../core/acts/lib/addresses.ts";
import { firstOf, printable, quoted } from "../../core/lib/text.ts";
import type { Objection, Question } from "../../core/verdict.ts";
import { bindOptions, type SetupCommand } from "./advice.ts";
import type { WorkspaceRules } from "./lib/rules.ts";

type Finding = Objection & Question;

/** A workspace's rules, with its key in the config. */
export type KeyedRules = WorkspaceRules & { readonly key: string };

const MAX_RECIPIENTS = 3;

export const nameOf = ({ label, key }: KeyedRules): string => `workspace ${quoted(label || key, Infinity)}`;

function describe({ title, recipients }: Sending): string {
  const all = [...new Set(recipients)].map((address) => printable(address, 80));
  return all.length > 0 ? `${title} to ${firstOf(all, MAX_RECIPIENTS)}` : title;
}

/** The owner reads `doubt` and `remedy`, and so does the agent if there is no yes. */
function finding(
  act: Sending,
  rules: KeyedRules,
  parts: Pick<Finding, "cause" | "next"> & { why?: string; heading: string; doubt: string; remedy?: string },
): Finding {
  const { cause, heading, doubt, why = doubt, remedy, next } = parts;
  return {
    rule: "account",
    scope: `${rules.key} ${cause} ${act.title}`,
    text: [`Gatehouse: ${heading}`, describe(act), doubt, remedy ?? []].flat().join("\n"),
    summary: describe(act),
    what: act.title,
    why,
    next: remedy ? `${next} Tell them:\n${remedy}` : next,
    cause,
    subject: rules.label || rules.key,
  };
}

export function unprovenQuestion(
  act: Sending,
  rules: KeyedRules,
  rule: string,
  { source }: Selection,
  setup: SetupCommand,
): Finding {
  const account = accountIn(rules.account);
  const server = act.connector === undefined ? "this tool's server" : `server ${quoted(act.connector)}`;
  const name = act.connector ?? "SERVER";
  const several = bindOptions(name, source);
  return finding(act, rules, {
    cause: "wrong_account",
    heading: `is ${server} signed in as ${printable(account)}?`,
    doubt: `The tool may ignore its ${source}, and act as whoever is signed in.`,
    remedy: [
      `If it is ${printable(account)}, bind it, and you are not asked again:\n  ${
        setup("--bind-server", `${name}=${account}`)
      }`,
      ...several.length > 0 ? [`If ${source} selects the account:\n  ${setup(...several)}`] : [],
    ].join("\n"),
    why: `${rule}, but ${server} is not known to heed ${source}, so that proves nothing.`,
    next: `ask the owner who ${server} is signed in as.`,
  });
}

/** `actsAs` is the one of the two whose account the act uses. */
export function crossingQuestion(
  act: Sending,
  from: KeyedRules,
  to: KeyedRules,
  domain: string,
  actsAs: KeyedRules,
): Finding {
  return finding(act, from, {
    cause: "other_workspace",
    heading: `write to ${printable(domain)} as ${printable(actsAs.account)}?`,
    doubt: `The agent is working in ${nameOf(from)}, but ${printable(domain)} belongs to ${nameOf(to)}.`,
    next:
      "check the recipients. If they are right, ask the owner, since this needs their yes from either account.",
  });
}

export function lostQuestion(
  act: Sending,
  rules: KeyedRules,
  cwd: string,
  isGone: boolean,
  setup: SetupCommand,
): Finding {
  const [key, account] = [quoted(rules.key, Infinity), accountIn(rules.account)];
  const doubt = isGone ? `Its folder ${key} does not exist` : `Its folder ${key} is much like this one`;
  return finding(act, rules, {
    cause: "lost_workspace",
    heading: `allow this, though it may not act as ${printable(account)}?`,
    doubt: `A workspace needs that account. ${doubt}, so ${quoted(cwd, Infinity)} may be meant.`,
    remedy: isGone
      ? `Correct the path in workspaces.json, or drop the workspace with:\n  ${
        setup("--remove-workspace", rules.key)
      }`
      : "Correct the path in workspaces.json, or make this folder a workspace too.",
    next: `ask the owner whether calls from here must act as ${printable(account)}.`,
  });
}

/** `why` says how the act fails the workspace's rule. */
export function misspeltQuestion(act: Sending, rules: KeyedRules, entry: string, why: string): Finding {
  return finding(act, rules, {
    cause: "wrong_account",
    heading: `is this the ${quoted(entry)} in "gated_tools"?`,
    doubt: `${why} A yes lets it run all the same.`,
    remedy: `Correct that entry in workspaces.json, or list this tool under "exempt_tools".`,
    next: `ask the owner whether ${quoted(entry)} in "gated_tools" is a slip for this tool.`,
  });
}
