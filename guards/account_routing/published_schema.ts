import * as z from "../../core/deps/zod.ts";
import { described } from "../../core/config/described.ts";
import { paused, PAUSED_MEANING } from "../../core/config/pause_schema.ts";
import { ANCHORED } from "../../core/lib/paths.ts";
import { connectorSchema, topLevelSchema, workspaceSchema } from "./schema.ts";

const workspace = described(z.extend(workspaceSchema, { account: z.string().check(z.regex(/\S/)) }), {
  account: "The account that calls from this folder must act as.",
  label: "The workspace's name in messages. Default: its root.",
  tool_hint: "The tool to use instead; added to block messages.",
  aliases: "The other addresses that a call may send as. Default: none.",
  servers:
    "MCP servers whose tools heed an account argument. If given, no other can prove an account by naming it.",
  bound_servers: "MCP servers that are signed in as the account; their calls need not name it.",
  exempt_servers: "MCP servers whose calls are never checked.",
  domains: "A call addressed to one of these domains must act as the account, from any folder.",
});

const accounts = z.optional(z.record(z.string(), z.string()));
const connector = described(z.extend(connectorSchema, { accounts }), {
  account: "The address that it acts as when a call selects none.",
  account_argument: "The argument that really selects an account, as a dotted path.",
  accounts: "The address that each of its nicknames or ids stands for.",
});
const connectors = z.optional(z.record(z.string(), connector));

const workspaces = z.optional(z.record(z.string().check(z.regex(ANCHORED)), workspace));

export const workspacesSchema = described(z.extend(topLevelSchema, { workspaces, connectors, paused }), {
  version: "The format's version. Default: 1.",
  workspaces: "Each workspace under its root folder: an absolute path, or one that starts with ~/.",
  connectors: "Who each MCP server or mail command acts as, under its name.",
  gated_tools: "More tools whose account is checked, each as TOOL or SERVER__TOOL.",
  exempt_tools: "Tools that are never checked, each as TOOL or SERVER__TOOL.",
  mail_commands: "Whether shell commands that send mail are checked. Default: true.",
  paused: PAUSED_MEANING,
});
