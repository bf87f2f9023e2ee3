// Generated from the program declarations by `deno task generate`.
// deno-fmt-ignore-file
import type { Place } from "../lib/host.ts";

export const CONFIG_FILES: readonly Place[] = [
  {
    "standard": "~/.synthesis/account-routing/workspaces.json",
    "variable": "ACCOUNT_ROUTING_CONFIG"
  },
  {
    "standard": "~/.synthesis/publish-guard/config.json",
    "variable": "PUBLISH_GUARD_CONFIG"
  },
  {
    "standard": "~/.synthesis/agent-guardrails/actions.json",
    "variable": "GUARDRAILS_ACTIONS_CONFIG"
  },
  {
    "standard": "~/.synthesis/agent-guardrails/destinations.json",
    "variable": "GUARDRAILS_DESTINATIONS_CONFIG"
  },
  {
    "standard": "~/.agentmesh/adapter/screening.json",
    "variable": "MESH_ADAPTER_STATE",
    "variableNamesFolder": true
  },
  {
    "standard": "~/.synthesis/agent-guardrails/hooks.json",
    "variable": "GUARDRAILS_HOOKS_CONFIG"
  },
  {
    "standard": "~/.synthesis/anti-shortcut-catalog.yaml",
    "variable": "ANTI_SHORTCUT_CATALOG_PATH"
  }
];

export const RECORD_FOLDERS: readonly Place[] = [
  {
    "standard": "~/.synthesis/publish-guard",
    "variable": "PUBLISH_GUARD_STATE_DIR"
  }
];
