/** A client that also runs another's hooks would start each program twice for one call. */
import type { Host } from "../lib/host.ts";
import { fieldsOf } from "../lib/json.ts";
import type { Client } from "./lib/client.ts";
import type { HookEvent } from "./lib/event.ts";
import { handlersIn, isAwaitedCommand } from "./lib/handlers.ts";

/**
 * Whether the client's own settings start the installed program for the event, so that the other entry can stand back.
 * The settings are read at each call, since the entry may have gone. In any doubt the answer is false.
 */
export function hasOwnEntry(program: string, client: Client, { payload }: HookEvent, host: Host): boolean {
  const { path, required = {}, offSwitches, matchesWholeName } = client.settings;
  const fits = (matcher: unknown): boolean =>
    !matcher ||
    new RegExp(matchesWholeName ? `^(?:${matcher})$` : `${matcher}`).test(`${payload.tool_name ?? ""}`);
  // A path comes first, or else what setup puts before a binary.
  const command = new RegExp(
    `^(cd / && unset |['"/~$]).*\\.gatehouse/bin/${program}['"]? --client ${client.name}\\b`,
  );
  try {
    // Not `readTextFile`, which would hide a byte order mark.
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path(host)));
    const settings = fieldsOf(JSON.parse(text));
    const isLoaded = Object.entries(required).every(([key, value]) => settings[key] === value) &&
      !offSwitches?.(settings, []).length;
    return isLoaded &&
      handlersIn(settings, client).some(({ event, group, handler }) =>
        event.toLowerCase() === String(payload.hook_event_name).toLowerCase() &&
        fits(group.matcher) && isAwaitedCommand(handler, client) && command.test(String(handler.command))
      );
  } catch {
    return false;
  }
}
