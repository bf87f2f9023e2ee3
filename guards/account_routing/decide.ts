import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import { WORKSPACES_FILE } from "../../core/config/places.ts";
import type { ConfigState } from "../../core/config/read.ts";
import type { Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { allow, type Decision, type Verdict } from "../../core/verdict.ts";
import { loadRoutingConfig, namedServers, type RoutingConfig } from "./config.ts";
import { type Describe, judge, strictest, uncheckable } from "./judge.ts";
import { listsServer } from "./lib/servers.ts";
import { passUngated } from "./sift.ts";
import { describeAct } from "./tools/accounts.ts";
import { actsOf } from "./tools/acts.ts";
import { whichServer } from "./tools/which_server.ts";

export type ConfigFile = ConfigState<RoutingConfig>;

export function decideActs(acts: readonly Describe[], call: ToolCall, file: ConfigFile): Verdict {
  if (acts.length === 0) return passUngated(call);
  if (file.state === "loaded") {
    return strictest(acts.map((act) => judge(act, call.cwd ?? ".", file.value, file.path)));
  }
  const { title } = acts[0]();
  const steps = [`${title} can send, share or invite, so its account is checked.`];
  return file.state === "absent"
    ? allow(steps, `There is no config at ${quoted(file.path, Infinity)}.`)
    : uncheckable(steps, title, file.problem, file.fix);
}

/** The decision on a tool, for a config file in any state. `remembered` stands in for the names that a broken one adds. */
export function decideWithFile(
  call: ToolCall,
  file: ConfigFile,
  remembered: readonly string[] = [],
): Verdict {
  const { workspaces = [], connectors = [], gatedTools = remembered, exemptTools = [] }: Partial<
    RoutingConfig
  > = file.state === "loaded" ? file.value : {};
  const listed = namedServers({ connectors, workspaces }, false);
  const tool = whichServer(call, namedServers({ connectors, workspaces }));
  const { server } = tool;
  const acts = actsOf(tool, call.input, {
    gated: gatedTools,
    exempt: exemptTools,
    isListed: listsServer(listed, server),
  });
  return decideActs(
    acts.map((act) => (rules = { account: "", connectors }) =>
      describeAct(act, { tool: call.tool, server }, rules)
    ),
    call,
    file,
  );
}

export function passIfPaused(steps: readonly string[], host: Host): Verdict | undefined {
  const until = pausedUntil("account-routing-guard", pausesIn(WORKSPACES_FILE, host), host);
  return until ? allow(steps, pauseStep(until)) : undefined;
}

export function unlessPaused(verdict: Verdict, host: Host): Verdict {
  return verdict.action === "allow" ? verdict : passIfPaused(verdict.steps, host) ?? verdict;
}

/** The decision on a tool, under this machine's config. */
export function decideOnHost(call: ToolCall, host: Host): Verdict {
  return unlessPaused(decideWithFile(call, loadRoutingConfig(host), host.notes?.tools), host);
}

/**
 * Decides whether a tool call acts as the account of the workspace that it is made from. Shell commands
 * are not read here, and pass.
 *
 * @example
 * ```ts
 * import { decideRouting, parseRoutingConfig, readToolCall } from "@gatehouse/gatehouse";
 *
 * const config = parseRoutingConfig('{"workspaces": {"~/acme": {"account": "dana@acme.example"}}}', "/home/dana");
 * const call = readToolCall({ tool_name: "mcp__mail__send_email", tool_input: {}, cwd: "/home/dana/acme" });
 * console.assert(decideRouting(call, config).action === "block");
 * ```
 */
export function decideRouting(call: ToolCall, config: RoutingConfig): Decision {
  return decideWithFile(call, { state: "loaded", path: "workspaces.json", value: config });
}
