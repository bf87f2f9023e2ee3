/** How the gate tells the backstop in git that it has let a publish through. */
import { CLIENTS } from "../../../core/clients/mod.ts";
import { ledgerPaths } from "../../../core/config/places.ts";
import type { Deployment, Plan } from "../deployers/lib/deployer.ts";
import type { Facts, Session } from "../lib/facts.ts";
import type { Pass } from "../lib/ledger.ts";

/** Holds the token of a pass, in the one command that the owner was asked about. */
export const PASS_VARIABLE = "GATEHOUSE_PASS";

/** Where the backstop looks for a token. */
export const TOKEN_VARIABLES: readonly string[] = [
  PASS_VARIABLE,
  ...CLIENTS.flatMap(({ ignoresRewrite }) => ignoresRewrite?.sessionVariable ?? []),
];

/** Time for a script to build before it pushes. */
const PASS_MINUTES = 15;
/** A dialog may stay open overnight. */
const DIALOG_MINUTES = 24 * 60;

/** An agent may read the ledger, so a pass holds only a hash of its token. */
export const storedToken = async (token: string): Promise<string> =>
  (await import("../../../core/lib/digest.ts")).sha256(token);

/** Undefined if the publish has no reason to push. */
export function passFor(
  { repo, recordKey, action }: Deployment,
  plan: Plan,
  now: number,
  token?: string,
): Pass | undefined {
  const minutes = token === undefined ? PASS_MINUTES : DIALOG_MINUTES;
  const isPush = plan.datesFrom === "commit" && !plan.mayPush;
  if (action || !(isPush || plan.mayPush)) return undefined;
  return {
    version: 1,
    site: recordKey,
    repo: repo.root!,
    head_sha: repo.head!,
    expires_at: new Date(now + minutes * 60_000).toISOString(),
    branch: isPush ? plan.destination.find(({ noun }) => noun === "branch")?.name : undefined,
    builds: !isPush,
    commits: plan.mayCommit,
    token,
  };
}

/**
 * The line for a dialog, with a pass that nothing else can use. The gate never hears the answer, but after a no,
 * and while the dialog is open, no process has the token.
 */
export async function withPass(command: string, live: Deployment, plan: Plan, facts: Facts): Promise<string> {
  const token = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6)))).replace(/\W/g, "_");
  const pass = passFor(live, plan, facts.now(), await storedToken(token));
  if (pass === undefined) return command;
  const ledger = await facts.ledger();
  await ledger.exclusively(() => ledger.keepPass(pass));
  return `export ${PASS_VARIABLE}=${token} && ${command}`;
}

/**
 * Where a command cannot be given a token, the pass is for the session, and lasts until its next command. The
 * backstop honours it only with a sign that this question had a yes.
 */
export async function keepSessionPass(
  live: Deployment,
  plan: Plan,
  question: string,
  { id }: Session,
  facts: Facts,
): Promise<void> {
  const pass = passFor(live, plan, facts.now(), id);
  if (pass === undefined) return;
  const ledger = await facts.ledger();
  const asked = { at: new Date(facts.now()).toISOString(), question };
  await ledger.exclusively(() => ledger.keepPass({ ...pass, asked }));
}

/** The gate sees each call before it runs, so after a no the pass ends before a new command can use it. */
export async function endSessionPass(facts: Facts): Promise<void> {
  const { session, host } = facts;
  if (!session?.ignoresRewrite || facts.list(ledgerPaths(host).passes).length === 0) return;
  const ledger = await facts.ledger();
  const own = (): Pass[] => ledger.passes().filter(({ token }) => token === session.id);
  if (own().length === 0) return;
  const expires_at = new Date(0).toISOString();
  await ledger.exclusively(() => own().forEach((pass) => ledger.keepPass({ ...pass, expires_at })));
}
