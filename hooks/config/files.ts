import type { Place } from "../../core/lib/host.ts";

export const HOOKS_FILE: Place = {
  standard: "~/.synthesis/agent-guardrails/hooks.json",
  variable: "GUARDRAILS_HOOKS_CONFIG",
};

export const CATALOG_FILE: Place = {
  standard: "~/.synthesis/anti-shortcut-catalog.yaml",
  variable: "ANTI_SHORTCUT_CATALOG_PATH",
  holds: "config",
};
