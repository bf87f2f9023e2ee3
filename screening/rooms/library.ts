import { libraryHost } from "../../core/lib/host.ts";
import type { RoomNotes } from "./room_notes.ts";

/**
 * Opens the notes of the mesh at `MESH_URL`. `env` replaces this process's variables.
 *
 * @example
 * ```ts
 * import { openRoomNotes } from "@gatehouse/gatehouse";
 *
 * const notes = await openRoomNotes();
 * console.log(`Ask the room's creator to admit ${await notes.id()}`);
 * notes.close();
 * ```
 */
export async function openRoomNotes(
  { env }: { readonly env?: Readonly<Record<string, string | undefined>> } = {},
): Promise<RoomNotes> {
  return new (await import("./client.ts")).RoomsClient(libraryHost(env));
}
