import { fieldsOf, isObject, type JsonObject, stringsIn } from "../../lib/json.ts";

/** What one tool call changed in one file. */
export interface Edit {
  readonly path: string;
  readonly removed: string;
  readonly added: string;
}

export interface CallEntry {
  readonly kind: "call";
  readonly id?: unknown;
  readonly tool: string;
  readonly input: unknown;
  readonly edits?: readonly Edit[];
  /** The fields of a hook's payload, where a hook is told something else than the transcript. */
  readonly payload?: JsonObject;
  /** When it started, if that is not its record's time. */
  readonly time?: number;
  /** Whether it only makes other calls, which have records of their own. */
  readonly isScript?: boolean;
  /** A script's only call, if its text spells that out. A call that a hook refuses has no other record. */
  readonly spelled?: CallEntry;
  /** Whether an earlier record of another shape may be of the same call. */
  readonly mayRepeat?: boolean;
}

/** A result names its tool, or the id of its call. */
export interface ResultEntry {
  readonly kind: "result";
  readonly id?: unknown;
  readonly tool?: string;
  readonly text: string;
  readonly isError?: boolean;
  /** Whether it says that a hook refused a call. */
  readonly isRefusal?: boolean;
  /** Of a command, where a failure is not an error of the tool. */
  readonly exitCode?: unknown;
  /** Whether the file that a tool wrote is new, if the client says. */
  readonly isNewFile?: boolean;
  /** Whether an earlier result may have had only the start of this one. */
  readonly isFinal?: boolean;
}

/** A step of a conversation, the same for every client. */
export type Entry =
  /** What the user really typed; never the client's or a hook's text in the user's role. */
  | { readonly kind: "prompt"; readonly text: string }
  /** Any other text in the user's role: a sub-agent's brief, a summary or a hook's feedback. */
  | { readonly kind: "aside"; readonly text: string }
  | { readonly kind: "reply"; readonly text: string }
  | CallEntry
  | ResultEntry;

/** Which session a file belongs to. */
export interface Membership {
  /** The same for all of a session's files, and for no others. */
  readonly session: string;
  readonly isSubagent: boolean;
  /** The session's folder, if that is not in the records. */
  readonly cwd?: string;
  /** Whether a record is a copy of one in the parent's file. */
  isInherited?(record: JsonObject): boolean;
}

/** How one client's transcripts are found and read. */
export interface TranscriptFormat {
  /** What a line holds; nothing if it is in another format. */
  entries(record: JsonObject): Entry[];
  /** Undefined for a file that is not named and placed as one of its transcripts. */
  membership(path: string): Membership | undefined;
  /** The files, or folders of files, among which are the others of that file's session. */
  relatives?(path: string): string[];
  /** Set if few records name the session's folder: what the start of such a line matches, and the folder. */
  readonly folder?: { readonly line: RegExp; of(record: JsonObject): unknown };
  /** Whether it may start a call's hooks before it has written that call and the last result. */
  readonly writesCallsLate?: boolean;
  /** A session's transcript below the client's folder of them, for a payload that names none. */
  find?(folder: string, session: string, payload: JsonObject): string | undefined;
  /** For a client that writes late: whether the newest record, empty if there is none, precedes this event. */
  isBehind?(newest: JsonObject, payload: JsonObject): boolean;
  /** Set if it records the answer to a hook's question by the time that the call runs. */
  readonly dialogs?: {
    /** A session's transcript below the client's folder of them. */
    file(folder: string, session: string): string;
    /** The answer to the first dialog since that time which showed the question, if there is one yet. */
    answer(transcript: string, question: string, since: number): "yes" | "no" | undefined;
  };
}

/** Unchanged lines were there before, so they count with the removed ones. */
export function diffEdit(path: string, diff: string): Edit {
  const marked = (marks: string): string =>
    diff.split("\n").filter((line) => line !== "" && marks.includes(line[0])).map((line) => line.slice(1))
      .join("\n");
  return { path, removed: marked("- "), added: marked("+") };
}

export const blocksOf = (content: unknown): JsonObject[] =>
  typeof content === "string" ? [{ text: content }] : [content].flat().filter(isObject);
export const allText = (value: unknown): string => stringsIn(value).join("\n");

/** A result as its tool gave it, without the names of its blocks' types, so that JSON or YAML in it still parses. */
export const resultText = (content: unknown): string =>
  blocksOf(content).map(({ type: _, ...block }) => allText(block.text ?? block)).join("\n");

const CLIENTS_OWN =
  /^\s*(<(local-command|system-reminder|session_context|state_snapshot|environment_context|user_instructions|hook_|turn_aborted)|# AGENTS\.md instructions|Stop hook feedback:|\[Request interrupted|Gatehouse: )/;

/** What a program, a file or another agent gave the client, and it passes on in the user's role. */
const PASSED_ON =
  /^\s*<(bash-std(out|err)|user_shell_command|task-notification|subagent_notification|teammate-message|channel|skill|ide_\w+)[\s>]/;
/** The text of the files that a prompt names with `@` follows this. */
const ATTACHED = /^\s*--- Content from referenced files ---/;

const textsIn = (blocks: readonly JsonObject[]): string[] =>
  blocks.flatMap(({ text }) => typeof text === "string" ? text : []);

const joined = (kind: "prompt" | "aside" | "result", texts: readonly string[]): Entry[] =>
  texts.some(Boolean) ? [{ kind, text: texts.join("\n") }] : [];

export const asideIn = (blocks: readonly JsonObject[]): Entry[] => joined("aside", textsIn(blocks));

/** Tells apart what a message in the user's role holds. Any prompt comes first. */
export function promptIn(blocks: readonly JsonObject[]): Entry[] {
  const texts = textsIn(blocks).map((text) =>
    text.replace(/^\s*<system-reminder>.*<\/system-reminder>\s*/s, "")
  );
  const attached = texts.findIndex((text) => ATTACHED.test(text));
  const { prompt = [], aside = [], result = [] } = Object.groupBy(
    texts,
    (text, at) =>
      PASSED_ON.test(text) || (attached >= 0 && at >= attached)
        ? "result"
        : CLIENTS_OWN.test(text)
        ? "aside"
        : "prompt",
  );
  const typed = prompt.map((text) =>
    /^\s*<command-(name|message)>/.test(text)
      ? /<command-args>(.*?)<\/command-args>/s.exec(text)?.[1] ?? ""
      : text
  );
  return [...joined("prompt", typed), ...joined("aside", aside), ...joined("result", result)];
}

/** A function's response, in the shape of the one API that several clients record. */
export function responseIn({ id, response }: JsonObject): ResultEntry {
  const text = allText(response).replace(/^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s, "$1");
  const wrote = /^Successfully (created and wrote|overwrote) /.exec(text)?.[1];
  return {
    kind: "result",
    id,
    text,
    isError: "error" in fieldsOf(response),
    exitCode: Number(/^Exit Code: (\d+)$/m.exec(text.slice(-300))?.[1] ?? 0),
    isNewFile: wrote ? wrote !== "overwrote" : undefined,
  };
}

export function replyIn(blocks: readonly JsonObject[]): Entry[] {
  const texts = blocks.flatMap(({ text, thought }) => typeof text === "string" && !thought ? text : []);
  const text = texts.join("\n");
  return text.trim() === "" ? [] : [{ kind: "reply", text }];
}
