import * as z from "../../core/deps/zod.ts";
import { described } from "../../core/config/described.ts";
import { paused, PAUSED_MEANING } from "../../core/config/pause_schema.ts";
import { ANCHORED } from "../../core/lib/paths.ts";
import { topLevelSchema, workspaceSchema } from "./schema.ts";

const workspace = described(z.extend(workspaceSchema, { account: z.string().check(z.regex(/\S/)) }), {
  account: "The account that calls from this folder must act as.",
  label: "The workspace's name in messages. Default: its root.",
  tool_hint: "The tool to use instead; added to block messages.",
  aliases: "If given, every sender address in a call must be the account or one of these.",
  servers: "If given, only these MCP servers can prove an account by naming it.",
  bound_servers: "MCP servers that are signed in as the account; their calls need not name it.",
  exempt_servers: "MCP servers whose calls are never checked.",
});

const workspaces = z.optional(z.record(z.string().check(z.regex(ANCHORED)), workspace));

export const workspacesSchema = described(z.extend(topLevelSchema, { workspaces, paused }), {
  version: "The format's version. Default: 1.",
  workspaces: "Each workspace under its root folder: an absolute path, or one that starts with ~/.",
  paused: PAUSED_MEANING,
});
