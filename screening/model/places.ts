import { screeningState } from "../../core/config/places.ts";
import type { Host } from "../../core/lib/host.ts";

export function stateFolder(name: "door" | "audit" | "tokens" | "mesh" | "rooms", host: Host): string {
  return `${screeningState(host)}/${name}`;
}
