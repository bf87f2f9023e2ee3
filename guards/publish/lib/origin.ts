import type { Run } from "../../../core/acts/lib/act.ts";
import type { Session } from "../../../core/consent/session.ts";

/** The call that a publish is in. */
export interface Origin {
  /** The call's shell commands, unless it is a tool call that publishes by itself. */
  readonly line?: string;
  /** Set if the guard's own check stands before them: the id of the terms that it checks. */
  readonly checks?: string;
  /** Those commands and the ones in their scripts, of which some may build the site. */
  readonly runs?: readonly Run[];
  /** Whether the client's own shell runs them, and not an MCP server. */
  readonly isOwnShell?: boolean;
  /** Undefined if no client made the call, and so nobody can be asked. */
  readonly session?: Session;
}
