import { isObject, type JsonObject, stringsIn } from "../../lib/json.ts";

/** What one tool call changed in one file. */
export interface Edit {
  readonly path: string;
  readonly removed: string;
  readonly added: string;
}

/** A step of a conversation, the same for every client. */
export type Entry =
  /** What the user really typed; never the client's or a hook's text in the user's role. */
  | { readonly kind: "prompt"; readonly text: string }
  | { readonly kind: "reply"; readonly text: string }
  | {
    readonly kind: "call";
    readonly id?: unknown;
    readonly tool: string;
    readonly input: unknown;
    readonly edits?: readonly Edit[];
  }
  /** A result names its tool, or the id of its call. */
  | {
    readonly kind: "result";
    readonly id?: unknown;
    readonly tool?: string;
    readonly text: string;
    readonly isError?: boolean;
  };

/** How one client's transcripts are read. */
export interface TranscriptFormat {
  /** What a line holds; nothing if it is in another format. */
  entries(record: JsonObject): Entry[];
  /** A session's transcript below the client's folder of them, for a payload that names none. */
  find?(folder: string, session: string): string | undefined;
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

const CLIENTS_OWN =
  /^\s*(<(local-command|system-reminder|task-notification|session_context|environment_context|user_instructions|hook_|turn_aborted)|# AGENTS\.md instructions|Stop hook feedback:|\[Request interrupted|Gatehouse: )/;

export function promptIn(blocks: readonly JsonObject[]): Entry[] {
  const texts = blocks
    .flatMap(({ text }) =>
      typeof text === "string" ? text.replace(/^\s*<system-reminder>.*<\/system-reminder>\s*/s, "") : []
    )
    .filter((text) => !CLIENTS_OWN.test(text))
    .map((text) =>
      /^\s*<command-(name|message)>/.test(text)
        ? /<command-args>(.*?)<\/command-args>/s.exec(text)?.[1] ?? ""
        : text
    );
  return texts.some(Boolean) ? [{ kind: "prompt", text: texts.join("\n") }] : [];
}

export function replyIn(blocks: readonly JsonObject[]): Entry[] {
  const texts = blocks.flatMap(({ text, thought }) => typeof text === "string" && !thought ? text : []);
  const text = texts.join("\n");
  return text.trim() === "" ? [] : [{ kind: "reply", text }];
}
