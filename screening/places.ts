import { type Host, locate, type Place } from "../core/host.ts";
import { dirname } from "../core/paths.ts";

export const SCREENING_FILE: Place = {
  standard: "~/.agentmesh/adapter/screening.json",
  variable: "MESH_ADAPTER_STATE",
  variableNamesFolder: true,
};

/** One of our own folders beside the config. The adapter keeps its files there too, and none of them is ours to touch. */
export function stateFolder(name: "door" | "audit" | "tokens" | "mesh", host: Host): string {
  return `${dirname(locate(SCREENING_FILE, host))}/gatehouse/${name}`;
}
