import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import { WORKSPACES_FILE } from "../../core/config/places.ts";
import { cannotRead, type ConfigState } from "../../core/config/read.ts";
import type { Host } from "../../core/lib/host.ts";
import { isInside } from "../../core/lib/paths.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../core/verdict.ts";
import { canonicalFolder, loadRoutingConfig, type RoutingConfig } from "./config.ts";
import { gatedTool, passUngated } from "./gated_tools.ts";
import { listsServer, proveAccount } from "./proof.ts";

const UNTIL_MENDED = "no call of this kind can be checked until that is mended.";

/** The decision for a config file in any state. */
export function decideWithFile(call: ToolCall, file: ConfigState<RoutingConfig>): Verdict {
  const tool = gatedTool(call);
  if (tool === undefined) return passUngated(call);
  const what = quoted(call.tool);
  const steps = [`${what} acts outwardly through an account, so it is gated.`];
  const unreadable = (why: string, fix: string): Verdict =>
    block(steps, { what, why, next: `${UNTIL_MENDED} Ask the owner to ${fix}`, cause: "config" });

  if (file.state === "absent") return allow(steps, `There is no config at ${quoted(file.path, Infinity)}.`);
  if (file.state === "broken") return unreadable(file.problem, file.fix);

  const { workspaces, home, links } = file.value;
  const cwd = canonicalFolder(call.cwd ?? ".", home, links);
  const workspace = workspaces.find(({ root }) => isInside(cwd, root));
  // The guard cannot see whether a folder really has an odd name, so it doubts only where the root may have been meant.
  const odd = workspaces.find(({ root, oddity }) =>
    oddity?.meant.test(cwd) && !isInside(cwd, root) && !oddity.meant.test(workspace?.root ?? "")
  );
  if (odd) return unreadable(cannotRead(file.path, odd.oddity!.problem), "correct that file");
  if (workspace === undefined) return allow(steps, `${quoted(cwd)} is in no workspace.`);
  steps.push(`${quoted(cwd)} is in the workspace at ${quoted(workspace.root)}.`);
  if ("problem" in workspace) {
    return unreadable(cannotRead(file.path, workspace.problem), "correct that file");
  }

  const { rules } = workspace;
  if (listsServer(rules.exempt_servers, tool.server)) {
    return allow(steps, `Server ${quoted(tool.server!)} is exempt there.`);
  }
  const label = quoted(rules.label || workspace.key, Infinity);
  const rule = `Calls in workspace ${label} must act as ${printable(rules.account)}`;
  const proof = proveAccount(rules, tool.server, call.input);
  if ("proven" in proof) return allow([...steps, `${rule}.`], proof.proven);
  // Chat plugins have a tool of this name too.
  const exemption = tool.name === "reply" && tool.server
    ? `, who can list ${quoted(tool.server)} under "exempt_servers" if it is not mail`
    : "";
  const hint = rules.tool_hint ? `\nHint: ${printable(rules.tool_hint)}` : "";
  return block(steps, {
    what,
    why: `${rule}, but ${proof.fault}.`,
    next: `${proof.remedy}. If no tool can act as that account, stop and tell the owner${exemption}.${hint}`,
    cause: "wrong_account",
    subject: rules.label || workspace.key,
  });
}

/** The decision under this machine's config. */
export function decideOnHost(call: ToolCall, host: Host): Verdict {
  const verdict = decideWithFile(call, loadRoutingConfig(host));
  const until = verdict.action !== "allow" &&
    pausedUntil("account-routing-guard", pausesIn(WORKSPACES_FILE, host), host);
  return until ? allow(verdict.steps, pauseStep(until)) : verdict;
}

/**
 * Decides whether a tool call acts as the account of the workspace that it is made from.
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
export function decideRouting(call: ToolCall, config: RoutingConfig): Verdict {
  return decideWithFile(call, { state: "loaded", path: "workspaces.json", value: config });
}
