/** The decision log of the `gatehouse` command itself: pauses, and the owner's answers. */
import type { Host } from "../../core/lib/host.ts";
import { decisionLogPath } from "../../core/log/places.ts";
import { type LogContext, type LogEntry, writeLog } from "../../core/log/record.ts";

export const COMMAND_LOG = "gatehouse";

export function logCommand(
  entries: readonly LogEntry[],
  host: Pick<Host, "home">,
  context?: LogContext,
): void {
  writeLog(decisionLogPath(COMMAND_LOG, host), entries, context);
}
