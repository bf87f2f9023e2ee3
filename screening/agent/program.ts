import type { Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { configFile } from "../config/declaration.ts";
import { hasCallers, providerGrants, providerVariables } from "../lib/grants.ts";
import { brokerGrants, meshVariables } from "../mesh/grants.ts";

export const screeningAgent: Program = {
  name: "screening-agent",
  summary: "Serves the owner's HTTPS provider as a screener on the mesh, to listed callers only.",
  entry: "screening/agent/main.ts",
  onFailure: "block",
  workload: "service",
  config: configFile,
  hasSelfChecks: true,
  isConfigured: hasCallers,
  grants: (host) => mergeGrants(brokerGrants(host), providerGrants(host)),
  remembers: (host) => ({ ...providerVariables(host), ...meshVariables(host) }),
};
