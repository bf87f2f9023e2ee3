import { SCREENING_FILE } from "../../core/config/places.ts";
import type { ConfigFile, Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { configChecks, SETUP_HINT } from "../config/inspect.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { screeningSchema } from "../config/published_schema.ts";
import { doorGrants, hasMeshProvider, hasRooms, providerVariables, socketGrants } from "../lib/grants.ts";
import { brokerGrants, meshVariables } from "../mesh/grants.ts";
import { roomsFolder } from "../mesh/settings.ts";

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
  variant: {
    entry: "screening/command/with_mesh.ts",
    isNeeded: (host) => hasMeshProvider(host) || hasRooms(host),
  },
  grants: (host) =>
    mergeGrants(
      socketGrants(host),
      ...hasRooms(host) ? [brokerGrants(host), { read: [roomsFolder(host)] }] : [],
    ),
  remembers: (host) => ({ ...providerVariables(host), ...hasRooms(host) && meshVariables(host) }),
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
