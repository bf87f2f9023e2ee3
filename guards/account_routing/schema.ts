import * as z from "../../core/deps/zod.ts";

// Every gated call pays for each schema made here, so published_schema.ts adds the patterns and descriptions.
const name = z.string();
const text = z.optional(name);
const names = z.optional(z.array(name));
const table = z.optional(z.object({}));

export const workspaceSchema = z.object({
  account: name,
  label: text,
  tool_hint: text,
  aliases: names,
  servers: names,
  bound_servers: names,
  exempt_servers: names,
  domains: names,
});

export const connectorSchema = z.object({
  account: text,
  account_argument: text,
  accounts: table,
});

/** The file without its entries, which are checked one by one so that a fault stays in its own workspace. */
export const topLevelSchema = z.object({
  version: z.optional(z.literal(1)),
  workspaces: table,
  connectors: table,
  gated_tools: names,
  exempt_tools: names,
  mail_commands: z.optional(z.boolean()),
  paused: z.optional(z.unknown()),
});
