import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { spanOf } from "../../core/lib/span.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { prune, removalText } from "../door/prune.ts";
import type { Socket } from "../pipeline/socket.ts";
import type { Values } from "./options.ts";

export async function pruneAnswer({ door, host }: Socket, options: Values): Promise<Answer> {
  const { "older-than": age, "dry-run": isDryRun = false, json } = options;
  if (age === undefined) throw new UsageError("Say how much to keep, as in `prune --older-than 90d`.");
  const span = spanOf(age);
  if (span === undefined) {
    throw new UsageError(`--older-than takes a span such as 90d, 12w or 36h, not ${quoted(age, 40)}.`);
  }
  const removal = await prune(door, new Date(Math.max(0, Date.now() - span)), isDryRun, host);
  if (json) return { code: 0, stdout: terminalJson({ ...removal, dry_run: isDryRun }) };
  const { obstacle } = removal;
  const stdout = removal.entries + removal.items.length === 0
    ? `${obstacle ? "Nothing can be removed" : "There is nothing to remove"} from before ${removal.before}.`
    : `${isDryRun ? "Would remove" : "Removed"} ${removalText(removal)}.\n` +
      "Items that are held, blocked or not yet delivered stay, and released content stays released.";
  const note = obstacle
    ? `\nEntry ${obstacle.seq} is dated ${
      printable(obstacle.at)
    }, later than some that follow it, as after a change of the clock. They stay until it is old enough too.`
    : "";
  return { code: 0, stdout: stdout + note };
}
