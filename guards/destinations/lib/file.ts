import type { Place } from "../../../core/lib/host.ts";

export const DESTINATIONS_FILE: Place = {
  standard: "~/.synthesis/agent-guardrails/destinations.json",
  variable: "GUARDRAILS_DESTINATIONS_CONFIG",
};
