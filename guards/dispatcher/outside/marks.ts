/** The record of where network commands have left outside text for a later call to read. */
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { isKind } from "../../../core/clients/tools.ts";
import { requestsFolder } from "../../../core/config/places.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../../core/lib/json.ts";
import { readRecord } from "../../../core/lib/records.ts";

export interface Mark {
  /** A call that has none of these is not read for it. One that starts with `*` counts in a search or a pattern. */
  readonly words: readonly string[];
  /** Only what was written between these times, in milliseconds, is outside text. */
  readonly since: number;
  readonly until: number;
  /** A file or a folder. A `*` stands for the part that is not known, and the command's spelling is then kept. */
  readonly path?: string;
  readonly spelled?: string;
  /** Whether its command has not been seen to end. It may never have started. */
  readonly isOpen?: boolean;
  /** A command in the background, and how the path of its output ends. */
  readonly job?: { readonly id: string; readonly session?: string; readonly file?: string };
}

const KEPT_MS = 30 * 86_400_000;

/** Below the requests, which the dispatcher may write already and the agent may not. */
export const marksPath = (host: Host): string => `${requestsFolder(host)}/downloads/marked.json`;

const isMark = (mark: unknown): boolean => {
  const { words, since, until, path, job } = fieldsOf(mark);
  return Array.isArray(words) && [since, until].every(Number.isFinite) && (typeof path === "string" || !!job);
};

export function readMarks(host: Host): Mark[] {
  const record = readRecord(marksPath(host));
  if (record === undefined) return [];
  const { version, marks } = fieldsOf(record);
  if (version !== 1 || !Array.isArray(marks) || !marks.every(isMark)) {
    throw new Refusal(`the list of downloads is damaged, and the owner must delete ${marksPath(host)}`);
  }
  return (marks as Mark[]).filter(({ since }) => Date.now() - since < KEPT_MS);
}

export const namesIn = (text: string): string[] =>
  text.replace(/["'\\]/g, "").toLowerCase().match(/[\w.-]+/g) ?? [];

export const extensionOf = (name: string): string => name.slice(Math.max(name.lastIndexOf("."), 0));

/** The marks that a call may read or write. */
export function marksNamedBy(call: ToolCall, host: Host): Mark[] {
  const marks = readMarks(host);
  if (marks.length === 0) return marks;
  const text = [call.tool, call.cwd, ...stringsIn(call.input)].join("\n");
  const isWide = (isKind(call, "shell") || isKind(call, "read")) && /[*?[]|\w\$|grep|\brg\b/i.test(text);
  const words = new Set(
    namesIn(text).flatMap((name) => [name, name.replace(/\.\d+$/, ""), extensionOf(name)])
      .flatMap((word) => isWide ? [word, `*${word}`] : word),
  );
  return marks.filter((mark) => mark.words.some((word) => words.has(word)));
}
