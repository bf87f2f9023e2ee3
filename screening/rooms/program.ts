import { SCREENING_FILE } from "../../core/config/places.ts";
import type { Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { configOf, hasMeshProvider, hasRooms, providerGrants, providerVariables } from "../lib/grants.ts";
import { screening } from "../command/program.ts";
import { brokerGrants, meshVariables } from "../mesh/grants.ts";
import { roomsFolder } from "../mesh/settings.ts";

export const screeningAgent: Program = {
  name: "screening-agent",
  summary: "Serves the owner's HTTPS provider as a screener on the mesh, to listed callers only.",
  entry: "screening/agent/main.ts",
  onFailure: "block",
  isService: true,
  config: screening.config,
  hasSelfChecks: true,
  isConfigured: (host) => !!configOf(host)?.callers.length,
  grants: (host) => mergeGrants(brokerGrants(host), providerGrants(host)),
  remembers: (host) => ({ ...providerVariables(host), ...meshVariables(host) }),
};

export const roomNotes: Program = {
  name: "room-notes",
  summary: "Writes, reads and serves signed notes on the files of a room.",
  entry: "screening/rooms/main.ts",
  onFailure: "block",
  isService: true,
  places: [SCREENING_FILE],
  hasSelfChecks: true,
  isConfigured: (host) => hasRooms(host) || hasMeshProvider(host) || screeningAgent.isConfigured(host),
  grants: (host) =>
    mergeGrants(brokerGrants(host), { read: [roomsFolder(host)], write: [roomsFolder(host)] }),
  remembers: meshVariables,
};
