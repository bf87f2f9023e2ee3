/** Where network commands have left outside text for a later call to read. */
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import { requestsFolder } from "../../core/config/places.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../core/lib/json.ts";
import { readRecord } from "../../core/lib/records.ts";

export interface Mark {
  /** A call that has none of these is not read for it. */
  readonly words: readonly string[];
  /** When it was first and last made, in milliseconds. */
  readonly since: number;
  readonly at: number;
  /** A file or a folder. */
  readonly path?: string;
  /** How the path of a file ends, where the rest is not known. */
  readonly name?: string;
  /** A command in the background, which the tools in `words` read by its id. */
  readonly job?: { readonly id: string; readonly session?: string };
}

const KEPT_MS = 30 * 86_400_000;

/** Below the requests, which the dispatcher may write already and the agent may not. */
export const marksPath = (host: Host): string => `${requestsFolder(host)}/downloads/marks.json`;

export function readMarks(host: Host): Mark[] {
  const { version, marks } = fieldsOf(readRecord(marksPath(host)));
  return version === 1 ? (marks as Mark[]).filter(({ at }) => Date.now() - at < KEPT_MS) : [];
}

/** The marks that a call may read. */
export function marksNamedBy(call: ToolCall, host: Host): Mark[] {
  const marks = isKind(call, "edit") ? [] : readMarks(host);
  if (marks.length === 0) return marks;
  const text = [call.tool, call.cwd, ...stringsIn(call.input)].join("\n").replace(/["'\\]/g, "");
  return marks.filter(({ words }) => words.some((word) => text.includes(word)));
}
