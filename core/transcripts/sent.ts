/** The history of a client that keeps no transcript file. Its plugin sends that in the payload, once a guard asks. */
import type { Client } from "../clients/lib/client.ts";
import type { Entry, TranscriptFormat } from "../clients/lib/transcript.ts";
import { HistoryWanted } from "../lib/errors.ts";
import { fieldsOf, type JsonObject } from "../lib/json.ts";
import type { Records, Session } from "./steps.ts";

/** The plugin writes each record as an entry. */
const FORMAT: TranscriptFormat = {
  entries: (record) => [record as unknown as Entry],
  membership: () => undefined,
};

/** A call's record changes when the call ends, so a reading never goes on from an earlier one. */
const inMemory = (entries: readonly JsonObject[]): Records => ({
  bookmark: () => ({ offset: 1, sample: "" }),
  resume: () => 0,
  recordsBefore: (offset) => entries.slice(0, offset).reverse().values(),
  records: () =>
    entries.values().map((record, offset) => (
      { line: { offset, end: offset + 1, bytes: { length: String(record.text).length } }, record }
    )),
});

/** Throws `HistoryWanted` if the plugin has history and has not sent it yet. */
export function sentSession({ history }: JsonObject, client: Client): Session {
  if (history === "on request") throw new HistoryWanted();
  const agents = (Array.isArray(history) ? history : []).map(fieldsOf);
  return agents.map(({ id, cwd, entries, isCut }, index) => ({
    path: String(id),
    session: String(agents[0].id),
    isSubagent: index > 0,
    cwd: typeof cwd === "string" ? cwd : undefined,
    size: 0,
    modified: Date.now(),
    sent: {
      dialect: { client, format: FORMAT },
      records: inMemory([entries ?? []].flat().map(fieldsOf)),
      isCut: !!isCut,
    },
  }));
}
