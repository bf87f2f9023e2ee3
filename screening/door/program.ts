import { SCREENING_FILE } from "../../core/config/places.ts";
import type { Program } from "../../core/program/declaration.ts";
import { doorGrants, isScreeningWanted } from "../lib/grants.ts";

export const screeningDoor: Program = {
  name: "screening-door",
  summary: "Shows the owner what screening has held, to release or block.",
  entry: "screening/door/main.ts",
  onFailure: "block",
  places: [SCREENING_FILE],
  isConfigured: isScreeningWanted,
  grants: doorGrants,
};
