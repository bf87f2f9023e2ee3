import type { Note } from "../model/message.ts";

/** What a member says of a file. */
export type NoteContent = Pick<Note, "verdict" | "reason" | "source">;

/**
 * Rooms and their notes. A room is named by its token, or by the name or id of one that was joined. A refusal by the
 * service rejects with an error whose `code` is the protocol's, such as `NOT_FOUND`.
 */
export interface RoomNotes {
  /** This agent's id, for a room's creator to admit. */
  id(): Promise<string>;
  /** Makes a room that only admitted agents can use, and returns its token, which is a secret. */
  create(name: string): Promise<string>;
  /** Keeps a room's token, and returns the room's id. */
  join(token: string): Promise<string>;
  /** Lets an agent in. Only the creator can. */
  admit(room: string, agent: string): Promise<void>;
  /** Shuts an agent out. Its notes stay. */
  expel(room: string, agent: string): Promise<void>;
  /** Records that a file with this digest is on the room's drive, so that it can have notes. */
  record(room: string, digest: string): Promise<void>;
  /** Writes this agent's note on a file, in place of any earlier one. */
  write(room: string, digest: string, content: NoteContent): Promise<Note>;
  /** The notes on one file, or on the whole drive. */
  read(room: string, digest?: string): Promise<Note[]>;
  /** Closes the connection to the broker. */
  close(): void;
}
