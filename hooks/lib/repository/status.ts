import type { Status } from "../../../core/git/reader/protocol.ts";
import { gitThroughReader } from "../../../core/git/through_reader.ts";
import { withDeadline } from "../../../core/lib/deadline.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { dirname } from "../../../core/lib/paths.ts";
import { saveForSession, sessionName } from "../../runtime/memory.ts";
import { saveJson } from "../../runtime/save.ts";

export interface Budget {
  readonly total: number;
  readonly perCall: number;
}

/** A checkout's state, null outside one, or why git could not tell. */
export async function statusOf(
  dir: string,
  { total, perCall }: Budget,
  host: Host,
): Promise<Status | null | { isGone: true } | { failure: string }> {
  try {
    const git = gitThroughReader(host);
    return await withDeadline(total, () => git.ask("status", { dir, seconds: perCall })).finally(git.abandon);
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

export async function gitFaults(host: Host): Promise<string[]> {
  const status = await statusOf("/dev", { total: 30, perCall: 30 }, host);
  return status && "failure" in status ? [status.failure] : [];
}

/** The folder beside a record that holds each session's own copy of it. */
export const sessionsFolder = (path: string): string => path.replace(/(\.json)?$/, ".sessions");

/** The grant is for single names, so the shared record is written among the copies and then moved into place. */
export function saveRecord(path: string, session: unknown, record: object): void {
  const copy = `${sessionsFolder(path)}/${sessionName(session)}.json`;
  saveForSession(copy, record);
  saveJson(path, record, dirname(copy));
}
