/** How the publish guard tells the backstop in git that it has let a publish through. */
import { CLIENTS } from "../../../core/clients/mod.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import type { Deployment, Plan } from "../lib/publish.ts";
import type { Ledger, Pass, PassTerms } from "../lib/ledger.ts";
import type { Attempt } from "./attempt.ts";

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
export const storedToken = sha256;

/** Undefined if the publish has no reason to push. */
export function passTerms({ repo, recordKey, action }: Deployment, plan: Plan): PassTerms | undefined {
  const isPush = plan.datesFrom === "commit" && !plan.mayPush;
  if (action || !(isPush || plan.mayPush)) return undefined;
  return {
    version: 1,
    site: recordKey,
    repo: repo.root!,
    head_sha: repo.head!,
    addresses: plan.addresses,
    branch: isPush
      ? plan.destination.find(({ noun }) => noun === "branch" || noun === "ref")?.name
      : undefined,
    updates: plan.updates,
    builds: !isPush,
    commits: plan.mayCommit,
  };
}

export function passNow(terms: PassTerms, now: number, token?: string): Pass {
  const minutes = token === undefined ? PASS_MINUTES : DIALOG_MINUTES;
  return { ...terms, expires_at: new Date(now + minutes * 60_000).toISOString(), token };
}

/**
 * The line for a dialog, with a pass that nothing else can use. After a no, and while the dialog is open, no
 * process has the token.
 */
export function withPass(command: string, terms: PassTerms, ledger: Ledger, now: number): string {
  const token = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6)))).replace(/\W/g, "_");
  ledger.keepPass(passNow(terms, now, storedToken(token)));
  return `export ${PASS_VARIABLE}=${token} && ${command}`;
}

/**
 * Where a command cannot be given a token, the pass is for the session. The
 * backstop honours it only with a sign that this question had a yes.
 */
export function keepSessionPass(
  terms: PassTerms,
  session: string,
  question: string,
  ledger: Ledger,
  now: number,
): void {
  ledger.keepPass({ ...passNow(terms, now, session), asked: { at: new Date(now).toISOString(), question } });
}

/**
 * The session has gone on to another command. That may be of the same batch, with the push still to run. So where
 * the answer is on record, and no later command can pass for a yes, the pass lasts as long as any other.
 */
export function endSessionPass(
  { passSession, isAnswerRecorded }: Attempt,
  ledger: Ledger,
  now: number,
): void {
  const end = isAnswerRecorded ? now + PASS_MINUTES * 60_000 : 0;
  for (const pass of ledger.passes().filter(({ asked, token }) => asked && token === passSession)) {
    ledger.keepPass({
      ...pass,
      expires_at: new Date(Math.min(end, Date.parse(pass.expires_at))).toISOString(),
    });
  }
}
