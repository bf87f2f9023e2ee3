export const CLIENTS = ["claude", "codex", "gemini"] as const;
/** These start slowly, so each has a few long conversations in tests/core/clients/, and none for each feature. */
export const MORE_CLIENTS = ["copilot", "opencode", "qwen"] as const;
export type ClientName = (typeof CLIENTS | typeof MORE_CLIENTS)[number];

// deno-lint-ignore no-explicit-any
export type Json = any;

/** A call by the client's own name for the tool. For Codex, a string input is a custom tool's source text. */
export interface RawCall {
  tool: string;
  input: Record<string, unknown> | string;
  namespace?: string;
  /** More calls in the same answer. Only Copilot CLI, opencode and Qwen Code are sent them. */
  beside?: RawCall[];
}

/** A call to a server that `addMailServer` registered, by the names given there. */
export interface McpCall {
  server: string;
  tool: string;
  input?: Record<string, unknown>;
}

/** The model's answer to one request. */
export type Step = { say: string } | { shell: string } | { mcp: McpCall } | RawCall;

/** What the mock model noted during one conversation. */
export interface ModelLog {
  /** The parsed body of every request, in order. */
  requests: Json[];
  unusedSteps: Step[];
  /** Scripted MCP calls that could not be made, as the client did not offer the tool. */
  notOffered: McpCall[];
}
