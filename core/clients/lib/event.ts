import type { JsonObject } from "../../lib/json.ts";

/** The moments at which a client runs hooks, under neutral names. */
export type EventKind = "session_start" | "prompt" | "pre_tool" | "post_tool" | "stop" | "session_end";

/** The kinds of tool that clients have of their own. `fetch` brings in a page or an MCP resource, and `dispatch` starts a sub-agent. */
export type ToolKind = "shell" | "edit" | "read" | "fetch" | "dispatch";

/** A tool's name, apart from the MCP server that offers it. */
export interface ToolName {
  /** The MCP server, if there is one; empty if the client does not say which. */
  readonly server?: string;
  /** The tool's own name. */
  readonly name: string;
}

/** One call of a tool, the same for every client. */
export interface ToolCall {
  /** The tool's name as the client sent it. */
  readonly tool: string;
  /** How that name splits into server and tool: several ways if the client left it open. */
  readonly readings: readonly ToolName[];
  /** Whether the client cut off the end of that name. */
  readonly isCut?: boolean;
  /** The tool's arguments, unchecked. */
  readonly input: unknown;
  /** The session's directory, if the client sent one. */
  readonly cwd?: string;
  /** Whether the agent can go on to type into what the call starts, without any hook being told. */
  readonly takesUnseenInput?: boolean;
  /** Whether it is a custom tool, though some client's own shell has its name. */
  readonly isNamesake?: boolean;
  /** The arguments that can name another directory to run in. Absent if any of the usual ones may. */
  readonly directoryArguments?: readonly string[];
}

export interface HookEvent {
  /** "other" is an event that is none of these, such as a client's own for a call that failed. */
  readonly kind: EventKind | "other";
  /** Present on tool events. */
  readonly call?: ToolCall;
  readonly payload: JsonObject;
}
