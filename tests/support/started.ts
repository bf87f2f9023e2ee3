import { readDocument, valueIn } from "../../cli/settings/document.ts";
import { findWired } from "../../cli/settings/find.ts";
import { libraryHost } from "../../core/lib/host.ts";

const wildcards = (glob, any) =>
  glob.replace(/\[0-9\]|[^\w-]/g, (piece) => piece === "*" ? any : piece.length > 1 ? piece : `\\${piece}`);

/**
 * Claude Code's `if`, for the two kinds of rule that setup writes and for plain commands.
 * tests/cli/settings/conditions_e2e_test.ts holds this against the real client.
 */
export function fitsRule(rule, { tool_name, tool_input: { command, file_path } }) {
  const [, tool, pattern] = /^(\w+)\((.*)\)$/.exec(rule);
  if (tool !== tool_name) return false;
  if (command !== undefined) {
    return command.split(/[;&|\n]+/).some((one) =>
      new RegExp(`^${wildcards(pattern, ".*")}$`).test(one.trim())
    );
  }
  const name = new RegExp(`^${wildcards(/^\/\/\*\*\/([^/]+)$/.exec(pattern)[1], "[^/]*")}$`, "is");
  return file_path.split("/").some((one) => name.test(one));
}

/** The handlers of ours that a client would start for a payload, by the settings in this home. */
export function startedFor(home, client, payload) {
  const { text, path } = readDocument(client.settings.path(libraryHost(home.env)));
  return findWired(valueIn(text, path), client).filter(({ event, group, handler }) =>
    event === payload.hook_event_name && new RegExp(group.matcher ?? "").test(payload.tool_name ?? "") &&
    (!handler.if || fitsRule(handler.if, payload))
  );
}
