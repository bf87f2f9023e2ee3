import { unlessAbsent } from "../lib/errors.ts";
import { isObject, type JsonObject, tryParseJson } from "../lib/json.ts";
import { rotatedPath } from "./file.ts";

function recordsIn(path: string): JsonObject[] {
  if (!unlessAbsent(() => Deno.statSync(path))?.isFile) return [];
  // A full disk leaves half a record, and the next one then follows it on the same line.
  return Deno.readTextFileSync(path).split("\n").filter(Boolean)
    .map((line) => tryParseJson(line) ?? tryParseJson(line.slice(line.lastIndexOf('{"version":')))).filter(
      isObject,
    );
}

/** A log's records, with those that were rotated out first. Lines that are not records are left out. */
export function readLog(path: string): JsonObject[] {
  return [rotatedPath(path), path].flatMap(recordsIn);
}
