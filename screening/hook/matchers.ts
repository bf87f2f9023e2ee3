/** The tool names that start the hook. Some clients' regexes have no lookahead, so none is used. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { ToolKind } from "../../core/clients/lib/event.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import type { ToolRule } from "../model/config.ts";
import type { WrappedServer } from "../tools/wrapped.ts";

/** A regex for any text that starts with none of these, which hold only letters, digits, `_`, `.` and `-`. */
export function startingWithNone(prefixes: readonly string[]): string {
  if (prefixes.length === 0) return "";
  const byFirst = [...Map.groupBy(prefixes, ([first]) => first)].map(([first, all]) =>
    [first.replace(/[.-]/, "\\$&"), all] as const
  );
  const deeper = byFirst.filter(([, all]) => all.every(({ length }) => length > 1))
    .map(([first, all]) => first + startingWithNone(all.map((prefix) => prefix.slice(1))));
  return `(${["$", `[^${byFirst.map(([first]) => first).join("")}]`, ...deeper].join("|")})`;
}

function mcpMatchers(client: Client, wrapped: readonly WrappedServer[]): string[] {
  const { start, separator } = client.mcp;
  // With no marker, only the hook can tell a wrapped server's tool from another's.
  if (start === "") return [separator];
  const excluded = wrapped.map(({ name }) => toolPrefix(client, name).slice(start.length));
  const lookalikes = wrapped.flatMap((one) => one.lookalikes).map((name) => `^${toolPrefix(client, name)}`);
  return [`^${start}${startingWithNone(excluded)}`, ...lookalikes];
}

function ruleMatchers({ match: { source } }: ToolRule): string[] {
  // MCP tools start the hook anyway.
  if (/^\^?mcp_[^|]*$/.test(source)) return [];
  // Syntax that some client may not read is replaced by "every tool".
  return [/\(\?[^:]|\\[^\\.wdb-]|\{|\[\^?\]/.test(source) ? ".*" : source];
}

export function matcherOf(
  client: Client,
  kinds: readonly ToolKind[],
  rules: readonly ToolRule[],
  wrapped: readonly WrappedServer[],
): string {
  const own = kinds.flatMap((kind) => client.builtinTools[kind]);
  const all = [
    ...mcpMatchers(client, wrapped),
    ...own.length > 0 ? [`^(${own.join("|")})$`] : [],
    ...rules.flatMap(ruleMatchers),
  ];
  return [...new Set(all)].join("|");
}
