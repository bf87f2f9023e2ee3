import type { ToolCall } from "../../core/clients/lib/event.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Verdict } from "../../core/verdict.ts";
import { loadRoutingConfig } from "./config.ts";
import { decideWithFile } from "./decide.ts";

/** The decision under this machine's config. */
export function judgeRouting(call: ToolCall, host: Host): Verdict {
  return decideWithFile(call, loadRoutingConfig(host));
}
