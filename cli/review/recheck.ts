/** Decides a waiting call again, so that the owner answers on today's facts. */
import { UNATTENDED_VARIABLE } from "../../core/clients/asking.ts";
import { clientNamed } from "../../core/clients/mod.ts";
import { TABLE_VARIABLES } from "../../core/acts/family_words.ts";
import { textOfCall } from "../../core/consent/calls.ts";
import { withoutSecrets } from "../../core/consent/queue.ts";
import { newRequest, type Request, type Retry } from "../../core/consent/request.ts";
import { withStandingYes } from "../../core/consent/standing.ts";
import { directGit } from "../../core/git/direct.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { strictest, type Verdict } from "../../core/verdict.ts";
import { actsOf } from "../../guards/dispatcher/read.ts";
import { DryRun, hostOf } from "../explain/dry_run.ts";
import { dispatcher, PROGRAMS } from "../lib/programs.ts";
import { installedPrograms } from "../setup/installed.ts";

export interface Recheck {
  /** `blocked`: no yes could let it through. `passes`: it needs none. */
  readonly state: "same" | "changed" | "passes" | "blocked" | "unchecked";
  /** With today's questions if there are any, and otherwise as it was asked. */
  readonly request: Request;
  /** Why it is blocked or unchecked. */
  readonly why?: string;
}

/** The verdict of the offline programs, and then the same with any standing yes. No provider is shown the call. */
async function verdictsOn(
  { client: name, call, payload, variables }: Retry,
  machine: Host,
): Promise<Verdict[]> {
  const env = (name: string): string | undefined =>
    name === UNATTENDED_VARIABLE ? "1" : TABLE_VARIABLES.includes(name) ? variables[name] : machine.env(name);
  const [host, client] = [{ ...machine, env }, clientNamed(name)];
  const [acts, installed] = [
    await actsOf(call, hostOf(dispatcher, host), directGit),
    installedPrograms(host),
  ];
  const found = await Promise.all(
    PROGRAMS.filter((one) => !one.isOnline && one !== dispatcher)
      .filter((one) => installed.includes(one) || one.isConfigured(host)).map((one) => new DryRun(one, host))
      .filter((one) => one.isConcerned(call, client, acts))
      .map((one) => one.decide({ kind: "pre_tool", payload, call }, { client }, acts)),
  );
  const verdict = strictest(found.filter((one) => one !== undefined));
  if (verdict.action !== "ask") return [verdict, verdict];
  const whole = withoutSecrets(verdict);
  return [whole, withStandingYes(whole, acts, host)];
}

async function decidedAgain(asked: Request, retry: Retry, host: Host): Promise<Recheck> {
  const [whole, left] = await verdictsOn(retry, host);
  if (left.action === "allow") return { state: "passes", request: asked };
  if (left.action === "block") {
    const why = left.steps.at(-1) ?? left.reason;
    return { state: left.cause === "failure" ? "unchecked" : "blocked", request: asked, why };
  }
  const [all, open] = await Promise.all(
    [whole, left].map(({ questions }) =>
      newRequest(questions!, "terminal", asked.session, textOfCall(retry.call, host.home))
    ),
  );
  const same = [all, open].find(({ digest }) => digest === asked.digest);
  return same
    ? { state: "same", request: { ...asked, questions: same.questions } }
    : { state: "changed", request: { ...asked, ...open, asked_at: asked.asked_at, code: undefined } };
}

export async function recheck(request: Request, host: Host): Promise<Recheck> {
  const unchecked = (why: string): Recheck => ({ state: "unchecked", request, why });
  return request.retry
    ? await decidedAgain(request, request.retry, host).catch((error) => unchecked(messageOf(error)))
    : unchecked("A call that is long or holds a secret is not stored whole.");
}
