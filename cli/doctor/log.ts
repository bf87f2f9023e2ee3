import { type Check, warned } from "../../core/lib/check.ts";
import { messageOf, unlessAbsent } from "../../core/lib/errors.ts";
import { dirname } from "../../core/lib/paths.ts";
import { writeFault } from "../../core/lib/writable.ts";
import { rotatedPath } from "../../core/log/file.ts";

/** Why a record could not be appended, found without touching the log. */
function faultOf(log: string): string | undefined {
  const irregular = [log, rotatedPath(log)].find((path) =>
    unlessAbsent(() => Deno.statSync(path))?.isFile === false
  );
  if (irregular) return `${irregular} is not a regular file`;
  // Rotation makes a file beside it.
  return writeFault(log) ?? writeFault(`${log}.new`);
}

/** A warning, since the program's verdicts do not depend on its log. */
export function checkLog(log: string): Check[] {
  let fault: string | undefined;
  try {
    fault = faultOf(log);
  } catch (error) {
    fault = messageOf(error);
  }
  const fix = `make room on the disk, and let ${dirname(log)} be a folder of plain files that you can write`;
  return fault ? [warned("log", `${log} cannot be written, so decisions go unrecorded: ${fault}`, fix)] : [];
}
