import type { Program } from "../../core/program/declaration.ts";
import { screening } from "../command/program.ts";
import { screeningHook } from "../hook/program.ts";
import { hasMeshProvider, providerVariables, socketGrants } from "../lib/grants.ts";
import { startScript, wrappedServers } from "../tools/wrapped.ts";

export const screeningMcp: Program = {
  ...screening,
  name: "screening-mcp",
  summary:
    "Stands between a client and an MCP server, and screens what passes. It may run each wrapped server's start script, so it can do whatever they can.",
  entry: "screening/mcp/main.ts",
  variant: { entry: "screening/mcp/with_mesh.ts", isNeeded: hasMeshProvider },
  grants: socketGrants,
  remembers: providerVariables,
  hasSelfChecks: false,
  workload: "service",
  isConfigured: (host) => screening.isConfigured(host) && wrappedServers(host).length > 0,
  linkedPaths: screeningHook.linkedPaths,
  scripts: (host) =>
    Object.fromEntries(
      wrappedServers(host).map((server) => [`server:${server.id}`, startScript(server, host)]),
    ),
};
