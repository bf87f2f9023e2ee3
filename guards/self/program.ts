import type { Host } from "../../core/lib/host.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { doorControls, doorLinks } from "../../core/protection/door.ts";
import { publishGuard } from "../publish/program.ts";
import { selfHandler } from "./handler.ts";

/** MCP tools that write files or run commands, as the common servers name them. */
const MCP_TOOLS =
  `write_file edit_file edit_block create_file move_file delete_file rename_file delete_directory
  execute_command run_command start_process`.split(/\s+/);

/** The publication gate reads every shell command anyway, so where it is installed it checks this too. */
const leavesShell = (host: Host): boolean => !!host.isInstalled && publishGuard.isConfigured(host);

function controls(host: Host): Control[] {
  if (leavesShell(host)) return [];
  const control = (expect: Control["expect"], name: string, command: string): Control => ({
    name,
    expect,
    tool: "shell",
    input: { command },
    cwd: "/",
  });
  return [
    control("ask", "uninstall by the agent", "gatehouse uninstall"),
    control("allow", "status", "gatehouse status"),
    ...doorControls(host),
  ];
}

export const selfGuard: Program = {
  name: "self-guard",
  summary: "Asks the owner about any call that would change, pause or remove Gatehouse itself.",
  entry: "guards/self/main.ts",
  onFailure: "block",
  asks: true,
  protects: () => true,
  leavesCallsTo: publishGuard.name,
  subscriptions: (host) => [{
    event: "pre_tool",
    tools: { builtin: leavesShell(host) ? ["edit"] : ["shell", "edit"], mcp: MCP_TOOLS },
    timeoutSeconds: 20,
  }],
  // It comes with the others.
  isConfigured: () => false,
  grants: (host) => ({ read: Object.keys(host.ownFiles?.settings ?? {}) }),
  linkedPaths: doorLinks,
  controls,
  handler: () => selfHandler,
};
