/** The first look at a call, which spares most of them the config and the code that reads it. */
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import { WORKSPACES_FILE } from "../../core/config/places.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { stringsIn } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { allow, type Verdict } from "../../core/verdict.ts";
import { mentionsMailCommand } from "../../core/acts/mail/names.ts";
import { actsOf } from "./tools/acts.ts";
import { readingsOf } from "./tools/which_server.ts";

/** A config that cannot be read adds only the names that the build noted. */
function mayAddNames(host: Host): boolean {
  if (host.notes?.tools?.length) return true;
  try {
    const path = locate(WORKSPACES_FILE, host);
    const { isFile, size } = Deno.statSync(path);
    return isFile && size <= 1024 * 1024 && Deno.readTextFileSync(path).includes("gated_tools");
  } catch {
    return false;
  }
}

/** False only for a call that passes whatever else the config says. */
export function mayBeGated(call: ToolCall, host: Host): boolean {
  if (isKind(call, "shell")) return stringsIn(call.input).some(mentionsMailCommand);
  const widest = { gated: [], exempt: [], isListed: true };
  return readingsOf(call).some((tool) => actsOf(tool, call.input, widest).length > 0) || mayAddNames(host);
}

export function passUngated(call: ToolCall): Verdict {
  const why = isKind(call, "shell")
    ? "It runs no command that is known to send, share or invite"
    : `${quoted(call.tool)} is not a call that sends, shares or invites, or the config exempts it`;
  return allow([], `${why}, so no account is checked.`);
}
