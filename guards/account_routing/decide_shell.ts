/** Apart from `decide.ts`, so that no MCP call loads the shell reader. */
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { LimitError } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { allow, type Verdict } from "../../core/verdict.ts";
import { mailCommandsIn } from "../../core/acts/mail/mod.ts";
import { loadRoutingConfig } from "./config.ts";
import { type ConfigFile, decideActs, passIfPaused, unlessPaused } from "./decide.ts";
import { hasRulesAt } from "./judge.ts";

async function decideCommand(call: ToolCall, file: ConfigFile, host: Host): Promise<Verdict> {
  const isOff = file.state === "loaded" ? !file.value.mailCommands : file.state === "absent";
  if (isOff) return allow([], "The config does not ask for mail commands to be checked.");
  const acts = await mailCommandsIn(call, host.home).catch((error) => {
    // A command too long to read is refused only where it could be wrong.
    if (error instanceof LimitError && file.state === "loaded" && !hasRulesAt(call.cwd ?? ".", file.value)) {
      return [];
    }
    throw error;
  });
  return decideActs(acts.map((act) => () => act), call, file);
}

/** The decision on a shell call, under this machine's config. */
export async function decideShellOnHost(call: ToolCall, host: Host): Promise<Verdict> {
  try {
    return unlessPaused(await decideCommand(call, loadRoutingConfig(host), host), host);
  } catch (error) {
    const paused = error instanceof LimitError && passIfPaused([], host);
    if (paused) return paused;
    throw error;
  }
}
