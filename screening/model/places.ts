import { screeningState } from "../../core/config/places.ts";
import type { UserEnv } from "../../core/lib/host.ts";

export function stateFolder(name: "door" | "audit" | "tokens" | "mesh" | "rooms", host: UserEnv): string {
  return `${screeningState(host)}/${name}`;
}
