import type { Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { configFile } from "../config/declaration.ts";
import {
  hasMeshProvider,
  hasRooms,
  isScreeningWanted,
  providerVariables,
  socketGrants,
} from "../lib/grants.ts";
import { brokerGrants, meshVariables } from "../mesh/grants.ts";
import { roomsFolder } from "../mesh/settings.ts";

export const screening: Program = {
  name: "screening",
  summary: "Shows a message to the owner's provider, and holds it for review if the provider says so.",
  entry: "screening/command/main.ts",
  onFailure: "block",
  canPause: true,
  config: configFile,
  hasSelfChecks: true,
  isConfigured: isScreeningWanted,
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
