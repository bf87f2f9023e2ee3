/** The rooms whose descriptors this agent keeps. */
import { Refusal } from "../../core/lib/errors.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { isObject } from "../../core/lib/json.ts";
import { readRecord, writeRecord } from "../../core/lib/records.ts";
import { quoted } from "../../core/lib/text.ts";
import { roomFiles, roomsFolder } from "../mesh/settings.ts";
import { type Descriptor, descriptorIn } from "./protocol.ts";

export function keepRoom(descriptor: Descriptor, host: UserEnv): void {
  writeRecord(`${roomsFolder(host)}/${descriptor.room_id}.json`, descriptor);
}

export function joinedRooms(host: UserEnv): Descriptor[] {
  return roomFiles(host).map((path) => {
    const room = readRecord(path);
    if (isObject(room)) return room as Descriptor;
    throw new Refusal(`${path} is damaged; delete it, and join that room again`);
  });
}

/** By its token, or by the id or name of a room that was joined. */
export async function roomNamed(name: string, host: UserEnv): Promise<Descriptor> {
  const given = await descriptorIn(name);
  if (given) return given;
  const [found, other] = joinedRooms(host).filter((room) => room.room_id === name || room.name === name);
  if (other) {
    const fix = "use the id that `gatehouse notes rooms` shows";
    throw new Refusal(`Two rooms are called ${quoted(name, 60)}; ${fix}`);
  }
  // A damaged token is still a secret.
  if (!found) throw new Refusal(`You have not joined a room ${quoted(name, 40)}`);
  return found;
}
