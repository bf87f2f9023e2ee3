import type { Act } from "../../core/acts/lib/act.ts";
import { readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import type { ConfigState } from "../../core/config/read.ts";
import { isKind } from "../../core/clients/tools.ts";
import { LimitError } from "../../core/lib/errors.ts";
import { gatehouseCommand, type Host } from "../../core/lib/host.ts";
import { shellLine } from "../../core/lib/quote.ts";
import { NO_STAMP } from "../../core/lib/stamp.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import type { Caller } from "../../core/program/handler.ts";
import { allow, strictest, type Verdict } from "../../core/verdict.ts";
import type { SetupCommand } from "./advice.ts";
import { loadRoutingConfig, type RoutingConfig } from "./config.ts";
import { hasRulesAt, judge, uncheckable } from "./judge.ts";
import { WORKSPACES_FILE } from "./lib/file.ts";
import { gatedSends } from "./sends.ts";
import { lookAround, type Surroundings } from "./surroundings.ts";

export type RoutingFile = ConfigState<RoutingConfig>;

function setupCommand(host?: Host): SetupCommand {
  const gatehouse = gatehouseCommand(host ?? NO_STAMP);
  return (...options) => `${gatehouse} ${printable(shellLine(["setup", ...options]), 600)}`;
}

/** The decision on a call's acts, for a config file in any state. The host's notes stand in for a broken one. */
export function decideWithFile(
  call: ToolCall,
  acts: readonly Act[],
  file: RoutingFile,
  host?: Host,
  seen?: Surroundings,
): Verdict {
  const { tools: gatedTools = [], servers = [], absent = [] } = host?.notes ?? {};
  const connectors = servers.map((name) => ({ name, accounts: new Map() }));
  const sends = gatedSends(
    acts,
    file.state === "loaded"
      ? file.value
      : { workspaces: [], connectors, gatedTools, exemptTools: [], mailCommands: true },
  );
  if (sends.length === 0) {
    const why = isKind(call, "shell")
      ? "It runs no command that is known to send, share or invite"
      : `${quoted(call.tool)} is not a call that sends, shares or invites, or the config exempts it`;
    return allow([], `${why}, so no account is checked.`);
  }
  if (file.state === "loaded") {
    const absentAtSetup = host?.isInstalled ? absent : undefined;
    const context = { config: file.value, path: file.path, setup: setupCommand(host), seen, absentAtSetup };
    return strictest(sends.map((send) => judge(send, call.cwd ?? ".", context)));
  }
  const [{ title }] = sends;
  const steps = [`${title} can send, share or invite, so its account is checked.`];
  return file.state === "absent"
    ? allow(steps, `There is no config at ${quoted(file.path, Infinity)}.`)
    : uncheckable(steps, title, file.problem, file.fix);
}

/** A call too long to read is refused only where it could be wrong. */
function noActsIfHarmless(error: unknown, call: ToolCall, file: RoutingFile): Act[] {
  const isHarmless = file.state === "absent" ||
    (file.state === "loaded" &&
      (!hasRulesAt(call.cwd ?? ".", file.value) || (isKind(call, "shell") && !file.value.mailCommands)));
  if (error instanceof LimitError && isHarmless) return [];
  throw error;
}

/** The decision under this machine's config. The dispatcher gives the acts, and what it saw of the disk. */
export async function decideOnHost(
  call: ToolCall,
  { host, acts: given, seen: told }: Caller,
): Promise<Verdict> {
  const until = pausedUntil("account-routing-guard", pausesIn(WORKSPACES_FILE, host), host);
  if (until) return allow([], pauseStep(until));
  const acts = given ??
    await readCall(call, host).catch((error) => noActsIfHarmless(error, call, loadRoutingConfig(host)));
  // `explain` gives the acts in the dispatcher's place, and may look as far as that does.
  const seen = told as Surroundings ??
    lookAround(call, acts, given ? { ...host, readable: undefined } : host);
  const file = loadRoutingConfig({ ...host, links: { ...host.links, ...seen.links } });
  return decideWithFile(call, acts, file, host, seen);
}
