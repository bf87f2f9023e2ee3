import type { Host } from "../../core/lib/host.ts";
import { Door } from "../../screening/door/door.ts";

/** How many items wait for the owner, and how many the owner has released that have not been delivered. */
export function mailAtDoor(host: Host): { held: number; released: number } {
  const door = new Door(host);
  return { held: door.ids("held").length, released: door.ids("released").length };
}
