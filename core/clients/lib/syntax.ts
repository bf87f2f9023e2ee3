import { type ParseError, parseTree, visit } from "../../deps/jsonc_parser.ts";
import type { Client, JsonExtra } from "./client.ts";

/** What a settings file has beyond plain JSON that makes a client drop all of it, as in "comments and trailing commas". */
export function unreadSyntax({ settings }: Client, text: string, hasBom: boolean): string {
  const extras = new Set<JsonExtra>(hasBom ? ["a byte order mark"] : []);
  visit(text, { onComment: () => void extras.add("comments") });
  const errors: ParseError[] = [];
  parseTree(text, errors, { allowEmptyContent: true });
  if (errors.length > 0) extras.add("trailing commas");
  return [...extras].filter((extra) => !settings.tolerates.includes(extra)).join(" and ");
}
