/** Finds the workspaces that govern an act, by its folder and by its recipients, and holds it to their accounts. */
import { cannotRead } from "../../core/config/read.ts";
import type { Sending } from "../../core/acts/lib/act.ts";
import { accountIn, domainOf } from "../../core/acts/lib/addresses.ts";
import { isInside } from "../../core/lib/paths.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { allow, ask, block, strictest, type Verdict } from "../../core/verdict.ts";
import { adviceFor, type SetupCommand } from "./advice.ts";
import { canonicalFolder, type RoutingConfig, type Workspace } from "./config.ts";
import { connectorFor, listsServer } from "./lib/servers.ts";
import { lostWorkspaces, placementOf } from "./places.ts";
import { proveAccount } from "./proof.ts";
import {
  crossingQuestion,
  type KeyedRules,
  lostQuestion,
  misspeltQuestion,
  nameOf,
  unprovenQuestion,
} from "./questions.ts";
import type { GatedSend } from "./sends.ts";
import type { Surroundings } from "./surroundings.ts";

/** What a send is judged against. */
export interface Context {
  readonly config: RoutingConfig;
  /** The config's file. */
  readonly path: string;
  readonly setup: SetupCommand;
  readonly seen?: Surroundings;
  /** The workspaces whose folders setup found missing, if it installed the guard. */
  readonly absentAtSetup?: readonly string[];
}

/** A workspace that governs an act, and the domain by which it does, if not by its folder. */
interface Claim {
  readonly workspace: Workspace;
  readonly domain?: string;
}

export function uncheckable(steps: readonly string[], what: string, why: string, fix: string): Verdict {
  const next = `no call of this kind can be checked until that is mended. Ask the owner to ${fix}`;
  return block(steps, { what, why, next, cause: "config" });
}

/** One spelling for a domain, whether its letters are accented, full-width or in Punycode. */
function dottedAscii(domain: string): string {
  const url = `http://${domain}`;
  return `.${(URL.canParse(url) ? new URL(url).hostname : domain).replace(/\.$/, "")}`;
}

/** The workspaces that list the closest domain to an address's own. */
function claimsOn(address: string, workspaces: readonly Workspace[]): Claim[] {
  const own = dottedAscii(domainOf(address));
  const claims = workspaces.flatMap((workspace) =>
    workspace.domains.map((domain) => ({ workspace, domain, ending: dottedAscii(domain) }))
  ).filter(({ ending }) => own.endsWith(ending));
  const longest = Math.max(...claims.map(({ ending }) => ending.length));
  return claims.filter(({ ending }) => ending.length === longest);
}

/** One list for each recipient's domain, of which the act must meet any one claim. If no workspace lists the domain, the folder's does. */
function claimsFor(
  { recipients }: Sending,
  here: Workspace | undefined,
  workspaces: readonly Workspace[],
): Claim[][] {
  const local = here ? [{ workspace: here }] : [];
  const byDomain = [...new Set(recipients.map(domainOf))].map((domain) => {
    const claims = claimsOn(domain, workspaces);
    return claims.length === 0 || claims.some(({ workspace }) => workspace === here) ? local : claims;
  });
  return [...new Set(byDomain.length > 0 ? byDomain : [local])].filter(({ length }) => length > 0);
}

/** A workspace's rules, unless they are broken or exempt the act's server. */
function rulesFor({ connector }: Sending, workspace?: Workspace): KeyedRules | undefined {
  if (!workspace || "problem" in workspace) return undefined;
  const { rules, key } = workspace;
  return listsServer(rules.exempt_servers, connector) ? undefined : { ...rules, key };
}

const isSameAccount = (a: KeyedRules, b: KeyedRules): boolean =>
  accountIn(a.account) === accountIn(b.account);

function ruleOf({ domain }: Claim, rules: KeyedRules): string {
  const calls = domain
    ? `Calls addressed to ${printable(domain)} belong to ${nameOf(rules)}, and`
    : `Calls in ${nameOf(rules)}`;
  return `${calls} must act as ${printable(rules.account)}`;
}

function judgeClaim(claim: Claim, act: GatedSend, { path, setup }: Context, steps: string[]): Verdict {
  const { workspace } = claim;
  const broken = (problem: string): Verdict =>
    uncheckable(steps, act.title, cannotRead(path, problem), "correct that file");
  if ("problem" in workspace) return broken(workspace.problem);
  const rules = rulesFor(act, workspace);
  if (rules === undefined) {
    return allow(steps, `${quoted(act.connector!)} is exempt in the workspace at ${quoted(workspace.root)}.`);
  }
  const connector = connectorFor(rules.connectors, act.connector);
  if (connector?.problem) return broken(connector.problem);
  const [proof, rule] = [proveAccount(act, rules, connector), ruleOf(claim, rules)];
  if ("proven" in proof) return allow([...steps, `${rule}.`], proof.proven);
  if ("unproven" in proof) {
    return ask([...steps, `${rule}.`], unprovenQuestion(act, rules, rule, proof.unproven, setup));
  }
  const why = `${rule}, but ${proof.fault}.`;
  if (act.resembles) return ask(steps, misspeltQuestion(act, rules, act.resembles, why));
  return block(steps, {
    what: act.title,
    why,
    next: adviceFor(act, proof, rules, setup),
    cause: "wrong_account",
    subject: rules.label || workspace.key,
  });
}

function mildest(verdicts: readonly Verdict[]): Verdict {
  return verdicts.find(({ action }) => action === "allow") ??
    verdicts.find(({ action }) => action === "ask") ?? verdicts[0];
}

/** Two claims that no one call can meet. Advice about either would lead to a block by the other. */
function conflictIn(lists: readonly Claim[][], act: Sending, steps: readonly string[]): Verdict | undefined {
  const firm = lists.filter(({ length }) => length === 1).flatMap(([claim]) => {
    const rules = rulesFor(act, claim.workspace);
    return rules ? { claim, rules } : [];
  });
  const other = firm.find(({ rules }) => !isSameAccount(rules, firm[0].rules));
  return other && block(steps, {
    what: act.title,
    why: `Its recipients need two accounts. ${
      [firm[0], other].map(({ claim, rules }) => ruleOf(claim, rules)).join(". ")
    }.`,
    next:
      "make a separate call for each account's recipients. If they must all be on one, ask the owner to send it.",
    cause: "wrong_account",
    subject: other.rules.label || other.claim.workspace.key,
  });
}

/** One customer's work may be going to another, so the owner is asked whichever of their accounts it uses. */
function judgeCrossing(
  lists: readonly Claim[][],
  here: Workspace | undefined,
  act: Sending,
  context: Context,
  steps: string[],
): Verdict | undefined {
  const from = rulesFor(act, here);
  if (from === undefined) return undefined;
  const foreign = lists.flatMap((claims) => {
    const others = claims.flatMap(({ workspace, domain }) =>
      "rules" in workspace ? { ...workspace.rules, key: workspace.key, domain } : []
    );
    return others.some((rules) => isSameAccount(rules, from)) ? [] : others.slice(0, 1);
  });
  if (foreign.length === 0) return undefined;
  const claims = [{ workspace: here! }, ...lists.flat()]
    .filter(({ workspace }) => "problem" in workspace || rulesFor(act, workspace));
  const verdicts = claims.map((claim) => judgeClaim(claim, act, context, steps));
  const verdict = verdicts.find(({ cause }) => cause === "config") ?? mildest(verdicts);
  if (verdict.action === "block") return verdict;
  const actsAs = rulesFor(act, claims[verdicts.indexOf(verdict)].workspace)!;
  const questions = foreign.map((to) => crossingQuestion(act, from, to, to.domain!, actsAs));
  return strictest([...questions.map((question) => ask(steps, question)), verdict]);
}

export function judge(act: GatedSend, sessionFolder: string, context: Context): Verdict {
  const { config, path, setup, seen, absentAtSetup } = context;
  const { workspaces } = config;
  const steps = [`${act.title} can send, share or invite, so its account is checked.`];
  const { cwd, here } = placementOf(act, sessionFolder, config, seen);
  // A root such as `~/clients/*` matches nothing. The guard cannot look, so it objects only in folders that were meant.
  const odd = workspaces.find(({ root, oddity }) =>
    oddity?.meant.test(cwd) && !isInside(cwd, root) && !oddity.meant.test(here?.root ?? "")
  );
  if (odd) return uncheckable(steps, act.title, cannotRead(path, odd.oddity!.problem), "correct that file");

  const place = `${quoted(cwd)} is in ${here ? `the workspace at ${quoted(here.root)}` : "no workspace"}.`;
  const unchecked = allow(steps, place);
  steps.push(place);
  const doubts = lostWorkspaces({ cwd, here }, config, seen, absentAtSetup).flatMap((workspace) => {
    const [verdict, rules] = [judgeClaim({ workspace }, act, context, steps), rulesFor(act, workspace)];
    if (verdict.action === "allow") return [];
    const isGone = seen?.isThere[workspace.key] === false;
    return rules ? ask(steps, lostQuestion(act, rules, cwd, isGone, setup)) : verdict;
  });
  const lists = claimsFor(act, here, workspaces);
  const verdict = judgeCrossing(lists, here, act, context, steps) ?? conflictIn(lists, act, steps) ??
    strictest([
      unchecked,
      ...lists.map((claims) => mildest(claims.map((claim) => judgeClaim(claim, act, context, steps)))),
    ]);
  return strictest([...doubts, verdict]);
}

/** Whether anything that is done from a folder could be blocked. */
export function hasRulesAt(folder: string, config: RoutingConfig): boolean {
  const cwd = canonicalFolder(folder, config);
  return config.workspaces.some(({ root, domains, oddity }) =>
    isInside(cwd, root) || domains.length > 0 || oddity?.meant.test(cwd)
  );
}
