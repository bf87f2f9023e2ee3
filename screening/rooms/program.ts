import { SCREENING_FILE } from "../../core/config/places.ts";
import type { Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { hasCallers, hasMeshProvider, hasRooms } from "../lib/grants.ts";
import { brokerGrants, meshVariables } from "../mesh/grants.ts";
import { roomsFolder } from "../mesh/settings.ts";

export const roomNotes: Program = {
  name: "room-notes",
  summary: "Writes, reads and serves signed notes on the files of a room.",
  entry: "screening/rooms/main.ts",
  onFailure: "block",
  workload: "service",
  places: [SCREENING_FILE],
  hasSelfChecks: true,
  isConfigured: (host) => hasRooms(host) || hasMeshProvider(host) || hasCallers(host),
  grants: (host) =>
    mergeGrants(brokerGrants(host), { read: [roomsFolder(host)], write: [roomsFolder(host)] }),
  remembers: meshVariables,
};
