import type { Host } from "../../lib/host.ts";
import type { JsonObject } from "../../lib/json.ts";
import type { Verdict } from "../../verdict.ts";
import type { EventKind, ToolKind, ToolName } from "./event.ts";

export type ClientName = "claude" | "codex" | "gemini" | "muse";

export type JsonExtra = "comments" | "trailing commas" | "a byte order mark";

/** What a hook process gives back to its client. */
export interface Answer {
  readonly code: number;
  readonly stdout?: string;
  readonly stderr?: string;
  /** Work that was given up on may still be waiting, so the process must not wait for it. */
  readonly isAbrupt?: boolean;
}

/** Everything that differs between one agent client and the next. */
export interface Client {
  /** Its `--client` value, and the name of its executable. */
  readonly name: ClientName;
  readonly title: string;
  /** False if the adapter follows documentation alone. */
  readonly tested: boolean;
  readonly events: Readonly<Record<EventKind, string>>;

  settingsPath(host: Host): string;
  /** The variable that moves its settings. */
  readonly homeVariable?: string;
  /** What it accepts in that file beyond plain JSON; anything else makes it drop the whole file. */
  readonly tolerates: readonly JsonExtra[];
  /** Keys without which it ignores its settings file. */
  readonly requiredSettings?: JsonObject;
  /** Its `timeout` value for one second. */
  readonly timeoutUnit: number;
  /** Handler keys that make it block when a hook crashes or times out, if it has such keys. */
  readonly failClosed?: JsonObject;
  /** The shell that it runs hook commands in. */
  readonly shell: "sh" | "bash";
  /** A regex for what precedes an MCP tool's own name. */
  readonly mcpPrefix: string;
  /** Its own tools, by what they do. */
  readonly builtinTools: Readonly<Record<ToolKind, readonly string[]>>;

  /** Whether a hook can keep a tool's result from the model. */
  readonly canWithhold: boolean;

  /** The fields by which it names a tool in a payload. */
  nameTool(tool: ToolName): JsonObject;
  answer(verdict: Verdict): Answer;
}

/** Exit 2 with text on stderr is the one refusal that every client honours. */
export function answerByExitCode({ action, reason }: Verdict): Answer {
  return action === "allow" ? { code: 0 } : { code: 2, stderr: reason };
}
