import { type ParseError, parseTree, visit } from "jsonc-parser";
import type { Client, JsonExtra } from "../../core/clients/lib/client.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { type Check, failed, toDo } from "../../core/lib/check.ts";
import type { Document } from "../settings/document.ts";
import type { Wired } from "../settings/find.ts";

function extrasIn({ text, hasBom }: Document): JsonExtra[] {
  const extras = new Set<JsonExtra>(hasBom ? ["a byte order mark"] : []);
  visit(text, { onComment: () => void extras.add("comments") });
  const errors: ParseError[] = [];
  parseTree(text, errors, { allowEmptyContent: true });
  if (errors.length > 0) extras.add("trailing commas");
  return [...extras];
}

/** Reasons for which a client would skip hooks that are in its settings. */
export function checkSettings(
  client: Client,
  document: Document,
  settings: JsonObject,
  wired: readonly Wired[],
): Check[] {
  const { path } = document;
  const { title, settings: { tolerates, offSwitches } } = client;
  const checks = (offSwitches?.(settings, wired.map(({ handler }) => handler)) ?? []).map((key) =>
    failed("settings", `"${key}" keeps ${title} from running the hooks`, `remove it from ${path}`)
  );
  const unread = extrasIn(document).filter((extra) => !tolerates.includes(extra)).join(" and ");
  const detail = `${title} loads no hooks from a file with ${unread}`;
  return unread ? [toDo("settings", detail, `remove ${unread} from ${path}`), ...checks] : checks;
}
