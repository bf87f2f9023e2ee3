/** The findings in every hook's log, for every client. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { readLog } from "../../core/log/read.ts";
import type { Detector } from "./detector.ts";
import { logPath } from "./places.ts";

export type LoggedFinding = JsonObject & {
  readonly hook: Detector["key"];
  readonly client: string;
  readonly timestamp: string;
};

/** Oldest first. */
export function findingsOf(
  detectors: readonly Detector[],
  clients: readonly Client[],
  host: UserEnv,
): LoggedFinding[] {
  const all = detectors.flatMap(({ key, log }) =>
    (log ? clients : []).flatMap((client) => {
      const path = logPath(log!, client, host);
      return readLog(path).map((record) => ({
        ...record,
        hook: key,
        client: client.name,
        timestamp: String(record.timestamp),
      }));
    })
  );
  return all.sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
}

/** What was found, in a few words. */
export function gistOf(finding: JsonObject): string {
  const rows = [finding.violations ?? finding.detections ?? finding].flat().filter(isObject);
  const gists = rows.map(({ token, matched_text, file, fabricated_tses, problem }) =>
    token ?? matched_text ?? problem ?? `${fabricated_tses} in ${file}`
  );
  return [...new Set(gists)].join(", ");
}
