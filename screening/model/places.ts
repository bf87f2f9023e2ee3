import { SCREENING_FILE } from "../../core/config/places.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";

/** One of our own folders beside the config. The adapter keeps its files there too, and none of them is ours to touch. */
export function stateFolder(name: "door" | "audit" | "tokens" | "mesh" | "rooms", host: Host): string {
  return `${dirname(locate(SCREENING_FILE, host))}/gatehouse/${name}`;
}
