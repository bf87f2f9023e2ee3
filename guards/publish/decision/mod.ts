/** The publish guard's decision: a call's acts, the targets among them, and then the checks on one deployment. */
import { type Act, ofKind } from "../../../core/acts/lib/act.ts";
import { lineIn } from "../../../core/acts/line.ts";
import { readCall } from "../../../core/acts/read.ts";
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { directoryOf, isKind } from "../../../core/clients/tools.ts";
import { guardNotifier } from "../../../core/consent/follow_up.ts";
import type { Session } from "../../../core/consent/session.ts";
import { locate } from "../../../core/lib/host.ts";
import { protectionVerdict } from "../../../core/protection/mod.ts";
import { ownPlaces } from "../../../core/protection/places.ts";
import { allow, strictest, type Verdict } from "../../../core/verdict.ts";
import { followUp } from "../approval/follow_up.ts";
import { withoutCheck } from "../approval/unchanged.ts";
import { mayPublish } from "../lib/concerns.ts";
import type { Facts } from "../lib/facts.ts";
import { ledgerPaths, SITES_FILE } from "../config/places.ts";
import { judgeCommand } from "./command.ts";
import { judgeToolCall } from "./tool_call.ts";

/** A call's acts, for a guard that is not handed them. */
export function actsOf(call: ToolCall, facts: Pick<Facts, "host" | "inspect" | "listed">): Promise<Act[]> {
  const { host, inspect } = facts;
  return readCall(call, host, { listed: facts.listed(), inspect, matters: (acts) => acts.some(mayPublish) });
}

/** Spends nothing. `acts` are the call's, if it has been read already. */
export async function decideCall(
  call: ToolCall,
  facts: Facts,
  { acts, session }: { acts?: readonly Act[]; session?: Session } = {},
): Promise<Verdict> {
  acts ??= await actsOf(call, facts);
  const [{ host }, line] = [facts, lineIn(call)];
  const operations = ofKind(acts, "forge").filter(({ command }) => command === undefined);
  const byTools = await Promise.all(operations.map((one) => judgeToolCall(call, one, { session }, facts)));
  const byTool = byTools.length > 1 ? strictest(byTools) : byTools.at(0);
  if (byTool && line === undefined) return byTool;
  // Once installed it leaves edits to self-guard, which may read the settings that they change.
  const protection = line === undefined && host.isInstalled ? undefined : protectionVerdict(
    acts,
    ownPlaces(host, [locate(SITES_FILE, host), ...Object.values(ledgerPaths(host))]),
    host,
  );
  if (protection?.action === "block") return protection;
  if (line === undefined) {
    return protection ?? allow([], "It is neither a shell command nor a tool call that publishes.");
  }
  const runs = ofKind(acts, "run").map(({ command }) => command);
  const origin = { ...withoutCheck(line, host), runs, isOwnShell: isKind(call, "shell"), session };
  const verdict = await judgeCommand(acts, directoryOf(call, host.home), origin, facts);
  const others = [protection, byTool].filter((one) => one !== undefined);
  return others.length > 0 ? strictest([...others, verdict]) : verdict;
}

/** For a caller with no runner round it. The approval that lets a publish pass is spent, if the ledger allows. */
export async function decideAndSpend(call: ToolCall, facts: Facts): Promise<Verdict> {
  const verdict = await decideCall(call, facts);
  if (verdict.action !== "allow") return verdict;
  const notify = guardNotifier({ followUp: (news) => followUp(news, facts) }, facts.host);
  return strictest([await notify(verdict.approved ?? [], { stage: "spent" }), verdict]);
}
