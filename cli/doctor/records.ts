import { type Check, failed } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { writeFault } from "../../core/lib/writable.ts";
import type { Program } from "../../core/program/declaration.ts";

/** A program that fails closed stops calls while it cannot keep its records. */
export function checkRecords(program: Program, host: Host): Check[] {
  if (program.onFailure !== "block") return [];
  const fault = (program.grants(host).write ?? []).values().map(writeFault).find(Boolean);
  const fix = "make that path and all below it yours to read and write, on a disk with room";
  return fault ? [failed("records", `it cannot keep its records, so it stops calls: ${fault}`, fix)] : [];
}
