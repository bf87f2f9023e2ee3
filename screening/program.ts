import { SCREENING_FILE } from "../core/config/places.ts";
import type { ConfigFile, Program } from "../core/program/declaration.ts";
import { configChecks, SETUP_HINT } from "./config/inspect.ts";
import { isWanted, loadScreeningConfig } from "./config/mod.ts";
import { screeningSchema } from "./config/published_schema.ts";
import { doorGrants, providerVariables, socketGrants } from "./grants.ts";

const config: ConfigFile = {
  ...SCREENING_FILE,
  schemaName: "screening",
  schema: screeningSchema,
  example: { provider: "https://screener.example/v1/screen", credential_env: "MESH_SCREENING_KEY" },
  setupHint: SETUP_HINT,
  inspect: configChecks,
};

export const screening: Program = {
  name: "screening",
  summary: "Shows a message to the owner's provider, and holds it at the door if that says so.",
  entry: "screening/command/main.ts",
  onFailure: "block",
  config,
  hasSelfChecks: true,
  isConfigured: (host) => isWanted(loadScreeningConfig(host)),
  grants: socketGrants,
  remembers: providerVariables,
};

export const screeningDoor: Program = {
  name: "screening-door",
  summary: "Shows the owner what screening has held, to release or block.",
  entry: "screening/door/main.ts",
  onFailure: "block",
  places: [SCREENING_FILE],
  isConfigured: screening.isConfigured,
  grants: doorGrants,
};
