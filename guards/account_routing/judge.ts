/** Finds the workspaces that govern an act, by its folder and by its recipients, and holds it to their accounts. */
import { cannotRead } from "../../core/config/read.ts";
import { isInside } from "../../core/lib/paths.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { allow, block, strictest, type Verdict } from "../../core/verdict.ts";
import { adviceFor } from "./advice.ts";
import { canonicalFolder, type RoutingConfig, type Workspace } from "./config.ts";
import type { Sending } from "../../core/acts/lib/act.ts";
import { accountIn, domainOf } from "../../core/acts/lib/addresses.ts";
import type { WorkspaceRules } from "./lib/rules.ts";
import { connectorFor, listsServer } from "./lib/servers.ts";
import { proveAccount } from "./proof.ts";

/** A workspace that governs an act, and the domain by which it does, if not by its folder. */
interface Claim {
  readonly workspace: Workspace;
  readonly domain?: string;
}

export function uncheckable(steps: readonly string[], what: string, why: string, fix: string): Verdict {
  const next = `no call of this kind can be checked until that is mended. Ask the owner to ${fix}`;
  return block(steps, { what, why, next, cause: "config" });
}

/** The workspaces that list the closest domain to an address's own. */
function claimsOn(address: string, workspaces: readonly Workspace[]): Claim[] {
  const own = `.${domainOf(address).replace(/\.$/, "")}`;
  const claims = workspaces.flatMap((workspace) =>
    workspace.domains.filter((domain) => own.endsWith(`.${domain}`)).map((domain) => ({ workspace, domain }))
  );
  const longest = Math.max(...claims.map(({ domain }) => domain.length));
  return claims.filter(({ domain }) => domain.length === longest);
}

/** Each inner list must be met, by any one of its claims. The folder governs whoever no domain does. */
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

function ruleOf({ workspace, domain }: Claim, { label, account }: WorkspaceRules): string {
  const name = `workspace ${quoted(label || workspace.key, Infinity)}`;
  const calls = domain
    ? `Calls addressed to ${printable(domain)} belong to ${name}, and`
    : `Calls in ${name}`;
  return `${calls} must act as ${printable(account)}`;
}

function judgeClaim(
  claim: Claim,
  act: Sending,
  path: string,
  steps: string[],
): Verdict {
  const { workspace } = claim;
  const broken = (problem: string): Verdict =>
    uncheckable(steps, act.title, cannotRead(path, problem), "correct that file");
  if ("problem" in workspace) return broken(workspace.problem);
  const { rules } = workspace;
  if (listsServer(rules.exempt_servers, act.connector)) {
    return allow(steps, `${quoted(act.connector!)} is exempt in the workspace at ${quoted(workspace.root)}.`);
  }
  const connector = connectorFor(rules.connectors, act.connector);
  if (connector?.problem) return broken(connector.problem);
  const proof = proveAccount(act, rules, connector);
  if ("proven" in proof) return allow([...steps, `${ruleOf(claim, rules)}.`], proof.proven);
  return block(steps, {
    what: act.title,
    why: `${ruleOf(claim, rules)}, but ${proof.fault}.`,
    next: adviceFor(act, proof, rules),
    cause: "wrong_account",
    subject: rules.label || workspace.key,
  });
}

/** Two claims that no one call can meet. Advice about either would lead to a block by the other. */
function conflictIn(
  lists: readonly Claim[][],
  { title, connector }: Sending,
  steps: readonly string[],
): Verdict | undefined {
  const firm = lists.filter(({ length }) => length === 1).flatMap(([claim]) =>
    "rules" in claim.workspace && !listsServer(claim.workspace.rules.exempt_servers, connector)
      ? { claim, rules: claim.workspace.rules }
      : []
  );
  const other = firm.find(({ rules }) => accountIn(rules.account) !== accountIn(firm[0].rules.account));
  return other && block(steps, {
    what: title,
    why: `Its recipients need two accounts. ${
      [firm[0], other].map(({ claim, rules }) => ruleOf(claim, rules)).join(". ")
    }.`,
    next:
      "make a separate call for each account's recipients. If they must all be on one, ask the owner to send it.",
    cause: "wrong_account",
    subject: other.rules.label || other.claim.workspace.key,
  });
}

export function judge(
  act: Sending,
  sessionFolder: string,
  config: RoutingConfig,
  path: string,
): Verdict {
  const { workspaces } = config;
  const steps = [`${act.title} can send, share or invite, so its account is checked.`];
  const workspaceAt = (folder: string): Workspace | undefined =>
    workspaces.find(({ root }) => isInside(folder, root));
  const session = canonicalFolder(sessionFolder, config);
  // A command that steps into a workspace is in it, and one that steps out of the session's is still in that.
  const own = canonicalFolder(act.program?.cwd ?? session, config);
  const cwd = workspaceAt(own) && isInside(own, workspaceAt(session)?.root ?? "/") ? own : session;
  const here = workspaceAt(cwd);
  // The guard cannot see whether a folder really has an odd name, so it doubts only where the root may have been meant.
  const odd = workspaces.find(({ root, oddity }) =>
    oddity?.meant.test(cwd) && !isInside(cwd, root) && !oddity.meant.test(here?.root ?? "")
  );
  if (odd) return uncheckable(steps, act.title, cannotRead(path, odd.oddity!.problem), "correct that file");

  const place = `${quoted(cwd)} is in ${here ? `the workspace at ${quoted(here.root)}` : "no workspace"}.`;
  const lists = claimsFor(act, here, workspaces);
  if (lists.length === 0) return allow(steps, place);
  steps.push(place);
  return conflictIn(lists, act, steps) ?? strictest(lists.map((claims) => {
    const verdicts = claims.map((claim) => judgeClaim(claim, act, path, steps));
    return verdicts.find(({ action }) => action === "allow") ?? verdicts[0];
  }));
}

/** Whether anything that is done from a folder could be blocked. */
export function hasRulesAt(folder: string, config: RoutingConfig): boolean {
  const cwd = canonicalFolder(folder, config);
  return config.workspaces.some(({ root, domains, oddity }) =>
    isInside(cwd, root) || domains.length > 0 || oddity?.meant.test(cwd)
  );
}
