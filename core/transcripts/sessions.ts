/** Finds the files of a session: the main agent's and its sub-agents'. */
import type { Client } from "../clients/lib/client.ts";
import { clientFiles } from "../clients/lib/places.ts";
import type { TranscriptFormat } from "../clients/lib/transcript.ts";
import { CLIENTS } from "../clients/mod.ts";
import { transcriptFormats } from "../clients/transcript.ts";
import { unlessAbsent } from "../lib/errors.ts";
import { entriesIn } from "../lib/files.ts";
import type { UserEnv } from "../lib/host.ts";
import { type JsonObject, textOf } from "../lib/json.ts";
import { resolve } from "../lib/paths.ts";
import { transcriptPath } from "./path.ts";
import { sentSession } from "./sent.ts";
import type { Session, SessionFile } from "./steps.ts";
import { waitForCall, waitForTurn } from "./wait.ts";

export type { Session, SessionFile };

/** A link is followed only where it is named, so that no walk loops. */
function filesAt(path: string): string[] {
  const below = (dir: string): string[] =>
    entriesIn(dir).flatMap(({ name, isDirectory }) =>
      isDirectory ? below(`${dir}/${name}`) : name.endsWith(".jsonl") ? `${dir}/${name}` : []
    );
  return unlessAbsent(() => Deno.statSync(path))?.isDirectory ? below(path) : [path];
}

function sessionFile(path: string, formats: readonly TranscriptFormat[]): SessionFile[] {
  const info = unlessAbsent(() => Deno.statSync(path));
  const found = info?.isFile && formats.values().map(({ membership }) => membership(path)).find(Boolean);
  return found ? [{ ...found, path, size: info.size, modified: info.mtime?.getTime() ?? 0 }] : [];
}

const inOrder = (files: readonly SessionFile[]): Session =>
  files.toSorted((a, b) => Number(a.isSubagent) - Number(b.isSubagent) || (a.path < b.path ? -1 : 1));

function grouped(files: readonly SessionFile[]): Session[] {
  const sessions = [...Map.groupBy(files, ({ session }) => session).values()].map(inOrder);
  return sessions.sort(([a], [b]) => a.modified - b.modified);
}

/** The first client's format takes a file of any name, so it is tried last. */
const anyFormat = async (): Promise<TranscriptFormat[]> =>
  [...(await transcriptFormats()).values()].reverse();

/**
 * The session of a hook's payload, once the client has written what came before that event. Empty if there is
 * no history. Throws if a file or folder is there and cannot be read. A guard must let `HistoryWanted` through.
 */
export async function sessionOf(payload: JsonObject, client: Client, host: UserEnv): Promise<Session> {
  if (client.sendsHistory) return sentSession(payload, client);
  const own = (await transcriptFormats()).get(client.name);
  const path = transcriptPath(payload, client, own, host);
  if (!path) return [];
  const format = [own ?? [], await anyFormat()].flat().find(({ membership }) => membership(path))!;
  const session = format.membership(path)!.session;
  const files = (): SessionFile[] =>
    [...new Set([path, ...format.relatives?.(path) ?? []].flatMap(filesAt))]
      .flatMap((one) => sessionFile(one, [format])).filter((file) => file.session === session);
  const id = textOf(payload.tool_use_id);
  if (own?.writesCallsLate && id) await waitForCall(() => files().map(({ path }) => path), id);
  if (own?.isBehind && files().length > 0) await waitForTurn(path, payload, own.isBehind);
  return inOrder(files());
}

/** The sessions in these files and folders, of whatever client, oldest first. */
export async function sessionsAt(paths: readonly string[]): Promise<Session[]> {
  const formats = await anyFormat();
  const files = new Set(paths.flatMap((path) => filesAt(resolve(path))));
  return grouped([...files].flatMap((path) => sessionFile(path, formats)));
}

/** Every session that any client has kept in this home, oldest first. */
export async function pastSessions(host: UserEnv): Promise<Session[]> {
  const formats = await transcriptFormats();
  return grouped(
    CLIENTS.filter(({ name }) => formats.has(name)).flatMap((client) =>
      clientFiles([client], "transcripts", host).flatMap(filesAt)
        .flatMap((path) => sessionFile(path, [formats.get(client.name)!]))
    ),
  );
}
