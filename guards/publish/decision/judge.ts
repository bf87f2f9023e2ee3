import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { commandOf, directoryOf, isKind } from "../../../core/clients/tools.ts";
import type { Host } from "../../../core/lib/host.ts";
import { guardHandler, type Handler } from "../../../core/program/handler.ts";
import { publishArea } from "../../../core/protection/areas.ts";
import { intrusionByPath } from "../../../core/protection/mod.ts";
import { everydayKind } from "../../../core/shell/everyday.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { isHarmless } from "../deployers/lib/harmless.ts";
import type { Facts } from "../lib/facts.ts";
import { siteHolding } from "../lib/sites.ts";

async function judgeEdit(call: ToolCall, facts: Facts): Promise<Verdict> {
  const { host } = facts;
  const path = intrusionByPath(call, [publishArea(host)], host)?.path;
  if (path === undefined) return allow([], "It edits neither the gate's config nor its ledger.");
  const file = await facts.config();
  // Until the config works every publish is blocked, and an agent may help to mend it.
  return file.state === "loaded"
    ? block([], publishArea(host, file.value.principal).objection(path))
    : allow([], "The gate has no working config yet.");
}

/** The publication gate's decision. Each stage loads more code than the last, and most calls end at the first. */
export async function judgePublish(call: ToolCall, facts: Facts): Promise<Verdict> {
  // Once installed, it leaves edits to self-guard.
  if (isKind(call, "edit") && !facts.host.isInstalled) return await judgeEdit(call, facts);
  if (!isKind(call, "shell")) return allow([], "It is not a shell command.");
  const [command, cwd] = [commandOf(call), directoryOf(call, facts.host.home)];
  const kind = everydayKind(command, isHarmless);
  const nothing = allow([], "It publishes nothing.");
  if (kind === "harmless" || (kind === "script" && !await siteHolding(cwd, facts))) return nothing;

  const rough = await (await import("../command/findings.ts")).findingsIn(command, cwd, facts, false);
  if (rough.every(({ isEmpty }) => isEmpty)) return nothing;
  return await (await import("./decide.ts")).decideOnFindings(command, cwd, rough, facts);
}

/** `withFacts` runs the decision on the machine's facts, from inside the sandbox or outside it. */
export function publishHandler(
  withFacts: (host: Host, work: (facts: Facts) => Promise<Verdict>) => Promise<Verdict>,
): Handler {
  return guardHandler(
    "publish-guard",
    45,
    (call, { host }) => withFacts(host, (facts) => judgePublish(call, facts)),
  );
}
