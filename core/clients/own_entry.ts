/** A client that also runs another's hooks would start each program twice for one call. */
import type { Host } from "../lib/host.ts";
import { fieldsOf } from "../lib/json.ts";
import type { Client } from "./lib/client.ts";
import type { HookEvent } from "./lib/event.ts";
import { handlersIn } from "./lib/handlers.ts";

/**
 * Whether the client's own settings start the installed program for the event, so that the other entry can stand back.
 * They are read at each call, since the entry may have gone. Any doubt is a no.
 */
export function hasOwnEntry(program: string, client: Client, { payload }: HookEvent, host: Host): boolean {
  const { path, required = {}, offSwitches } = client.settings;
  try {
    // Not `readTextFile`, which would hide a byte order mark.
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path(host)));
    const settings = fieldsOf(JSON.parse(text));
    const isLoaded = Object.entries(required).every(([key, value]) => settings[key] === value) &&
      !offSwitches?.(settings, []).length;
    return isLoaded &&
      handlersIn(settings, client).some(({ event, group, handler }) =>
        event.toLowerCase() === String(payload.hook_event_name).toLowerCase() &&
        new RegExp(String(group.matcher ?? "")).test(String(payload.tool_name ?? "")) &&
        new RegExp(`/\\.gatehouse/bin/${program}['"]? --client ${client.name}\\b`).test(
          String(handler.command),
        )
      );
  } catch {
    return false;
  }
}
