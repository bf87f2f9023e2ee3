/** What needs a config parsed, which a call waits for only if the file's text has changed since the build. */
import { parseJsonc } from "../../core/config/jsonc.ts";
import { readConfig } from "../../core/config/read.ts";
import type { Host, Place } from "../../core/lib/host.ts";
import { isObject } from "../../core/lib/json.ts";
import { fingerprintOf } from "./fingerprint.ts";

export { listedIn } from "../publish/config/folders.ts";

/** Tells one content of a config from another, whatever is paused. Undefined if the file is lost or broken. */
export function contentFingerprint(config: Place, host: Host): string | undefined {
  const file = readConfig(config, host, parseJsonc);
  if (file.state !== "loaded" || !isObject(file.value)) return undefined;
  return fingerprintOf(JSON.stringify({ ...file.value, paused: undefined }));
}
