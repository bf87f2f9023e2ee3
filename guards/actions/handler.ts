import type { Act } from "../../core/acts/lib/act.ts";
import { NOTHING_LISTED, readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { directoryOf } from "../../core/clients/tools.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import type { Git } from "../../core/git/git.ts";
import type { Host } from "../../core/lib/host.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { allow, type Verdict } from "../../core/verdict.ts";
import { ACTIONS_FILE } from "./config/file.ts";
import { NAME, ownersPolicy, projectPolicy } from "./config/load.ts";
import type { Sent } from "./created/mod.ts";
import { judgeActs } from "./decide.ts";
import type { Facts } from "./lib/finding.ts";
import { isEmpty } from "./lib/policy.ts";
import { projectRoots } from "./lib/project_files.ts";

export const DEADLINE_SECONDS = 35;

export type StartGit = (host: Host) => Git;

/** What leads to the session's history. */
type Background = { readonly sent?: Sent } & Pick<Facts, "past">;

/** Git is started only if it is asked something. A question that ran out of time may still be open at the end. */
async function withFacts<T>(
  call: ToolCall,
  host: Host,
  start: StartGit,
  { sent, past }: Background,
  work: (facts: Facts) => Promise<T>,
): Promise<T> {
  let git: Git | undefined;
  const fromHistory = async (
    question: "createdBy" | "copiedBy",
    paths: readonly string[],
  ): Promise<string[]> =>
    sent && paths.length > 0 ? await (await import("./created/mod.ts"))[question](sent, paths, host) : [];
  try {
    return await work({
      host,
      cwd: directoryOf(call, host.home),
      past,
      git: () => git ??= start(host),
      madeInSession: (paths) => fromHistory("createdBy", paths),
      copiedInSession: (paths) => fromHistory("copiedBy", paths),
    });
  } finally {
    git?.abandon();
    await git?.close();
  }
}

const actsOf = (call: ToolCall, { host, git }: Facts): Promise<Act[]> =>
  readCall(call, host, {
    listed: NOTHING_LISTED,
    inspect: (location) => git().inspect(location),
    matters: (acts) => acts.some(({ kind }) => kind === "push"),
  });

/**
 * The decision under this machine's files. `given` are the call's acts, if it has been read already. Without `sent`,
 * no file counts as the session's own.
 */
export async function decideOnHost(
  call: ToolCall,
  host: Host,
  start: StartGit,
  given?: readonly Act[],
  background: Background = {},
): Promise<Verdict> {
  const until = pausedUntil(NAME, pausesIn(ACTIONS_FILE, host), host);
  if (until) return allow([], pauseStep(until));
  const owners = ownersPolicy(host);
  if (!owners || isEmpty(owners)) return allow([], "No group or rule is configured.");
  return await withFacts(call, host, start, background, async (facts) => {
    const acts = given ?? await actsOf(call, facts);
    const projects = projectRoots(acts, host).map((root) => projectPolicy(root, host));
    return await judgeActs(call, acts, [owners, ...projects], facts);
  });
}

export const actionHandler = (start: StartGit): Handler =>
  guardHandler(
    NAME,
    DEADLINE_SECONDS,
    (call, { host, acts, client, past }, payload) =>
      decideOnHost(call, host, start, acts, past ? { past } : { sent: { payload, client } }),
  );
