import { readDocument, valueIn } from "../../cli/settings/document.ts";
import { findWired } from "../../cli/settings/find.ts";
import { libraryHost } from "../../core/lib/host.ts";

/** The handlers of ours that a client would start for a payload, by the settings in this home. */
export function startedFor(home, client, payload) {
  const { text, path } = readDocument(client.settings.path(libraryHost(home.env)));
  return findWired(valueIn(text, path), client).filter(({ event, group }) =>
    event === payload.hook_event_name && new RegExp(group.matcher ?? "").test(payload.tool_name ?? "")
  );
}
