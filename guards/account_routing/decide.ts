import type { Act } from "../../core/acts/lib/act.ts";
import { actsInText } from "../../core/acts/in_text.ts";
import { readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import { WORKSPACES_FILE } from "../../core/config/places.ts";
import type { ConfigState } from "../../core/config/read.ts";
import { isKind } from "../../core/clients/tools.ts";
import { LimitError } from "../../core/lib/errors.ts";
import { bareHost, type Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { failure } from "../../core/program/handler.ts";
import { allow, type Decision, strictest, type Verdict } from "../../core/verdict.ts";
import { loadRoutingConfig, type RoutingConfig } from "./config.ts";
import { hasRulesAt, judge, uncheckable } from "./judge.ts";
import { gatedSends, type Gating } from "./sends.ts";

export type ConfigFile = ConfigState<RoutingConfig>;

const NO_GATING: Gating = {
  workspaces: [],
  connectors: [],
  gatedTools: [],
  exemptTools: [],
  mailCommands: true,
};

/** The decision on a call's acts, for a config file in any state. `remembered` stands in for the names that a broken one adds. */
export function decideWithFile(
  call: ToolCall,
  acts: readonly Act[],
  file: ConfigFile,
  remembered: readonly string[] = [],
): Verdict {
  const sends = gatedSends(
    acts,
    file.state === "loaded" ? file.value : { ...NO_GATING, gatedTools: remembered },
  );
  if (sends.length === 0) {
    const why = isKind(call, "shell")
      ? "It runs no command that is known to send, share or invite"
      : `${quoted(call.tool)} is not a call that sends, shares or invites, or the config exempts it`;
    return allow([], `${why}, so no account is checked.`);
  }
  if (file.state === "loaded") {
    return strictest(sends.map((send) => judge(send, call.cwd ?? ".", file.value, file.path)));
  }
  const [{ title }] = sends;
  const steps = [`${title} can send, share or invite, so its account is checked.`];
  return file.state === "absent"
    ? allow(steps, `There is no config at ${quoted(file.path, Infinity)}.`)
    : uncheckable(steps, title, file.problem, file.fix);
}

/** A call too long to read is refused only where it could be wrong. */
function noActsIfHarmless(error: unknown, call: ToolCall, file: ConfigFile): Act[] {
  const isHarmless = file.state === "absent" ||
    (file.state === "loaded" &&
      (!hasRulesAt(call.cwd ?? ".", file.value) || (isKind(call, "shell") && !file.value.mailCommands)));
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
