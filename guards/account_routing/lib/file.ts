import type { Place } from "../../../core/lib/host.ts";

export const WORKSPACES_FILE: Place = {
  standard: "~/.synthesis/account-routing/workspaces.json",
  variable: "ACCOUNT_ROUTING_CONFIG",
};
