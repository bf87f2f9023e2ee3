/** A project's own settings can turn off the hooks in the owner's. They may be anywhere, so they are never read. */
import type { Client } from "../clients/lib/client.ts";
import { CLIENTS } from "../clients/mod.ts";
import type { Host } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";
import { type Change, shownPath } from "./changes.ts";

function isAmong(path: string, names: readonly string[] = []): boolean {
  const spellings = [path, `${dirname(path)}/*${path.slice(path.lastIndexOf("."))}`];
  return names.some((name) => spellings.some((one) => one.endsWith(`/${name}`)));
}

/** Whether the file is the client's alone, so that a write which cannot be read is suspect. */
export const isClientsOwn = (path: string, { settings }: Client): boolean =>
  isAmong(path, settings.overrides?.files);

/** The client whose project settings a path may be. */
export function projectClient(path: string): Client | undefined {
  return CLIENTS.find((client) =>
    isClientsOwn(path, client) || isAmong(path, client.settings.overrides?.sharedFiles)
  );
}

/** Whether text that goes into such a file names a way to turn hooks off. JSON may spell any letter as an escape. */
export function namesOverride(text: string, { settings }: Client): boolean {
  const plain = text.replace(/\\+u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return settings.overrides!.words.test(plain);
}

export function overrideChange(path: string, client: Client, host: Host): Change {
  return {
    act: `change ${shownPath(path, host)}`,
    effect: `That may turn off ${client.title}'s hooks there, or let a hook say yes in the owner's place.`,
    instead: "For any other setting, use the edit tool and show the whole key with its value.",
  };
}
