import type { ActOf } from "../../../core/acts/lib/act.ts";
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { pauseStep } from "../../../core/config/pause.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { targetOfCall } from "../deployers/forge/target.ts";
import type { Target, Unclear } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import { judgeDeployment } from "./deployment.ts";
import { endOfPause, passDuringPause } from "./paused.ts";
import { withoutConfig } from "./refusals.ts";

/** The verdict on an MCP call that merges, commits or deploys. */
export async function judgeToolCall(
  call: ToolCall,
  act: ActOf<"forge">,
  origin: Origin,
  facts: Facts,
): Promise<Verdict> {
  const file = facts.config();
  const until = endOfPause(facts);
  const what = `${quoted(call.tool)}, which may publish`;
  if (file.state !== "loaded") return until ? allow([], pauseStep(until)) : withoutConfig(file, what);
  const config = file.value;
  const target = (): Promise<Target | Unclear> => targetOfCall(act, facts);
  if (until) return await passDuringPause(until, [{ target }]);
  const result = await target();
  if ("harmless" in result) return allow([result.harmless], "It publishes no live site.");
  if ("deployment" in result) {
    return await judgeDeployment({ origin, deployment: result.deployment, config, steps: [] }, facts);
  }
  if ("unclear" in result) return block([], { what, ...result.unclear, cause: "unknown_target" });
  const why = "doubt" in result ? result.doubt : result.ownerOnly;
  return block([], {
    what,
    why,
    next: `ask ${printable(config.principal)} to do it by hand.`,
    cause: "owner_only",
  });
}
