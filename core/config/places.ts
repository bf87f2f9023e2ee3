/** Every config file of Gatehouse. They are listed together so that one hook can protect them all. */
import type { Place } from "../lib/host.ts";

export const WORKSPACES_FILE: Place = {
  standard: "~/.synthesis/account-routing/workspaces.json",
  variable: "ACCOUNT_ROUTING_CONFIG",
};
export const SITES_FILE: Place = {
  standard: "~/.synthesis/publish-guard/config.json",
  variable: "PUBLISH_GUARD_CONFIG",
};
export const SCREENING_FILE: Place = {
  standard: "~/.agentmesh/adapter/screening.json",
  variable: "MESH_ADAPTER_STATE",
  variableNamesFolder: true,
};
export const HOOKS_FILE: Place = {
  standard: "~/.synthesis/agent-guardrails/hooks.json",
  variable: "GUARDRAILS_HOOKS_CONFIG",
};
export const CATALOG_FILE: Place = {
  standard: "~/.synthesis/anti-shortcut-catalog.yaml",
  variable: "ANTI_SHORTCUT_CATALOG_PATH",
};

export const CONFIG_FILES: readonly Place[] = [
  WORKSPACES_FILE,
  SITES_FILE,
  SCREENING_FILE,
  HOOKS_FILE,
  CATALOG_FILE,
];
