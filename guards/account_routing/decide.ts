import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { actsInText, readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import { WORKSPACES_FILE } from "../../core/config/places.ts";
import type { ConfigState } from "../../core/config/read.ts";
import { isKind } from "../../core/clients/tools.ts";
import { LimitError } from "../../core/lib/errors.ts";
import { bareHost, type Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { failure } from "../../core/program/handler.ts";
import { allow, type Decision, type Verdict } from "../../core/verdict.ts";
import { loadRoutingConfig, namedServers, type RoutingConfig } from "./config.ts";
import { type Describe, hasRulesAt, judge, strictest, uncheckable } from "./judge.ts";
import { listsServer } from "./lib/servers.ts";
import { describeAct } from "./tools/accounts.ts";
import { actsOf } from "./tools/acts.ts";
import { whichServer } from "./tools/which_server.ts";

export type ConfigFile = ConfigState<RoutingConfig>;

function passUngated(call: ToolCall): Verdict {
  const why = isKind(call, "shell")
    ? "It runs no command that is known to send, share or invite"
    : `${quoted(call.tool)} is not a call that sends, shares or invites, or the config exempts it`;
  return allow([], `${why}, so no account is checked.`);
}

function decideActs(acts: readonly Describe[], call: ToolCall, file: ConfigFile): Verdict {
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

/** The decision on a call, for a config file in any state. `remembered` stands in for the names that a broken one adds. */
export function decideWithFile(
  call: ToolCall,
  found: readonly Act[],
  file: ConfigFile,
  remembered: readonly string[] = [],
): Verdict {
  const { workspaces = [], connectors = [], gatedTools = remembered, exemptTools = [], mailCommands = true }:
    Partial<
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
  const byTool = acts.map((act): Describe => (rules = { account: "", connectors }) =>
    describeAct(act, { tool: call.tool, server }, rules)
  );
  const byCommand = ofKind(mailCommands ? found : [], "send").map((act) => () => act);
  return decideActs([...byTool, ...byCommand], call, file);
}

/** A command too long to read is refused only where it could be wrong. */
function noActsIfHarmless(error: unknown, call: ToolCall, file: ConfigFile): Act[] {
  const isHarmless = file.state === "absent" ||
    (file.state === "loaded" && !(file.value.mailCommands && hasRulesAt(call.cwd ?? ".", file.value)));
  if (error instanceof LimitError && isHarmless) return [];
  throw error;
}

/** The decision under this machine's config. `given` are the call's acts, if it has been read already. */
export async function decideOnHost(call: ToolCall, host: Host, given?: readonly Act[]): Promise<Verdict> {
  const until = pausedUntil("account-routing-guard", pausesIn(WORKSPACES_FILE, host), host);
  if (until) return allow([], pauseStep(until));
  const file = loadRoutingConfig(host);
  const acts = given ?? await readCall(call, host).catch((error) => noActsIfHarmless(error, call, file));
  return decideWithFile(call, acts, file, host.notes?.tools);
}

/**
 * Decides whether a tool call or a shell command acts as the account of the workspace that it is made from. It
 * opens no file, so a script is not followed. A call that cannot be read is blocked.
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
  try {
    const acts = actsInText(call, bareHost(config.home));
    return decideWithFile(call, acts, { state: "loaded", path: "workspaces.json", value: config });
  } catch (error) {
    return failure("account-routing-guard", error);
  }
}
