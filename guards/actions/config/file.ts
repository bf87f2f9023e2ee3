import type { Place } from "../../../core/lib/host.ts";

export const ACTIONS_FILE: Place = {
  standard: "~/.synthesis/agent-guardrails/actions.json",
  variable: "GUARDRAILS_ACTIONS_CONFIG",
};
