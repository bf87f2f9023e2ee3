/** Turns one file's records into steps: each call once, as a hook saw it, and each result with its call. */
import { callIn } from "../clients/decode.ts";
import type { Client } from "../clients/lib/client.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import type {
  CallEntry,
  Entry,
  Membership,
  ResultEntry,
  TranscriptFormat,
} from "../clients/lib/transcript.ts";
import { countWork } from "../lib/deadline.ts";
import { sha256 } from "../lib/digest.ts";
import { type JsonObject, textOf } from "../lib/json.ts";
import { resolve } from "../lib/paths.ts";
import type { Bookmark, LineTest } from "./file.ts";

/** How many calls are remembered, to know a second record of one. */
const RECENT_CALLS = 100;
/** A record's type is near the start of its line. */
const LINE_START = 200;

export interface SessionFile extends Membership {
  readonly path: string;
  readonly size: number;
  /** When it was last written, in milliseconds. */
  readonly modified: number;
  /** Set if it came in a payload, and is no file. Its `path` is then only a name. */
  readonly sent?: { readonly dialect: Dialect; readonly records: Records; readonly isCut: boolean };
}

/** The main agent's files come first. */
export type Session = readonly SessionFile[];

interface Where {
  readonly client: Client;
  readonly file: SessionFile;
  /** In milliseconds. For a call, no later than it began to run. */
  readonly time?: number;
  readonly cwd?: string;
}

export interface CallStep extends Where {
  readonly kind: "call";
  readonly id?: string;
  readonly call: ToolCall;
}

export interface ResultStep extends Where {
  readonly kind: "result";
  readonly text: string;
  /** Absent for what no one call gave, such as an attached file, a script's output or a background task's report. */
  readonly of?: CallStep;
  /** Whether the call was refused or failed, or its command did. */
  readonly hasFailed: boolean;
  /** Set if it was the command that failed, and so did run. */
  readonly hasRun?: true;
  /** Whether the file that a tool wrote is new, if the client says. */
  readonly isNewFile?: boolean;
}

/** Text in the user's role. A sub-agent's brief, a summary or a hook's feedback is not the owner's. */
export interface PromptStep extends Where {
  readonly kind: "prompt";
  readonly text: string;
  readonly isOwners: boolean;
}

export type Step = PromptStep | CallStep | ResultStep;

interface RecentCall {
  readonly id: string;
  readonly time?: number;
  readonly isScript?: boolean;
  isAnswered: boolean;
}

/** Where to go on reading a file. Plain JSON, with no text of a message. */
export interface Position extends Bookmark {
  readonly cwd?: string;
  readonly recent?: readonly RecentCall[];
  /** A digest of the last step, if that was a prompt. */
  readonly prompt?: string;
}

export interface Dialect {
  readonly client: Client;
  readonly format: TranscriptFormat;
}

/** Where the records come from: a transcript, or a payload. */
export interface Records {
  bookmark(offset: number): Bookmark;
  resume(bookmark: Bookmark): number;
  records(offset: number, isRelevant: LineTest): Iterable<{
    readonly line: { readonly offset: number; readonly end: number; readonly bytes: { length: number } };
    readonly record?: JsonObject;
  }>;
  recordsBefore(offset: number, held: string): Iterable<JsonObject>;
}

type CallBefore = (id: string, isRefusal?: boolean) => CallStep | undefined;

export class StepReader {
  /** Whether the file is read from its start, though there was a position. */
  readonly hasRestarted: boolean;
  #offset: number;
  #cwd?: string;
  #prompt?: string;
  readonly #recent: Map<string, RecentCall>;
  /** The calls that have no result yet. */
  readonly #pending = new Map<string, CallStep>();

  constructor(
    readonly file: SessionFile,
    private readonly transcript: Records,
    private readonly dialects: readonly Dialect[],
    from: Position | undefined,
  ) {
    this.#offset = from ? transcript.resume(from) : 0;
    this.hasRestarted = from !== undefined && this.#offset !== from.offset;
    const { cwd = file.cwd, recent = [], prompt } = this.#offset > 0 ? from! : {} as Position;
    [this.#cwd, this.#prompt] = [cwd, prompt];
    this.#recent = new Map(recent.map((call) => [call.id, { ...call }]));
  }

  get position(): Position {
    const bookmark = this.transcript.bookmark(this.#offset);
    return { ...bookmark, cwd: this.#cwd, recent: [...this.#recent.values()], prompt: this.#prompt };
  }

  #where({ client }: Dialect, { timestamp, cwd }: JsonObject): Where {
    const time = Date.parse(textOf(timestamp) ?? "") || undefined;
    return { client, file: this.file, time, cwd: textOf(cwd) ?? this.#cwd };
  }

  #callStep({ id, tool, input, payload, time }: CallEntry, where: Where): CallStep {
    const own = textOf(payload?.cwd);
    const cwd = own ? resolve(where.cwd ?? "/", own) : where.cwd;
    const fields = {
      tool_input: input,
      ...payload,
      tool_name: textOf(payload?.tool_name ?? tool) ?? "?",
      cwd,
    };
    return {
      ...where,
      kind: "call",
      id: textOf(id),
      call: callIn(fields, where.client),
      cwd,
      time: time ?? where.time,
    };
  }

  /** Some models give the calls of every turn the same ids, so an id alone does not make a repeat. */
  #call(entry: CallEntry, where: Where): Step[] {
    const id = textOf(entry.id) ?? entry.tool;
    const earlier = textOf(entry.id) && this.#recent.get(id);
    if (earlier && (entry.mayRepeat || (where.time ? earlier.time === where.time : !earlier.isAnswered))) {
      return [];
    }
    // A script's calls are recorded with a time by which they may have run already.
    const script = entry.mayRepeat
      ? [...this.#recent.values()].findLast(({ isScript }) => isScript)
      : undefined;
    this.#recent.delete(id);
    this.#recent.set(id, { id, time: where.time, isScript: entry.isScript, isAnswered: false });
    for (const old of this.#recent.keys().take(Math.max(0, this.#recent.size - RECENT_CALLS)).toArray()) {
      this.#recent.delete(old);
      this.#pending.delete(old);
    }
    if (entry.isScript) return [];
    const step = this.#callStep(
      script?.isAnswered === false ? { ...entry, time: script.time } : entry,
      where,
    );
    this.#pending.set(id, step);
    return [step];
  }

  /** The call of a result, where that was skipped, came before the bookmark, or is only in a script's text. */
  #callBefore(id: string, offset: number, dialect: Dialect, isRefusal?: boolean): CallStep | undefined {
    for (const record of this.transcript.recordsBefore(offset, JSON.stringify(id))) {
      const entry = dialect.format.entries(record).find((one) => one.kind === "call" && one.id === id);
      if (entry?.kind !== "call") continue;
      const call = entry.isScript ? isRefusal && entry.spelled : entry;
      return call ? this.#callStep(call, this.#where(dialect, record)) : undefined;
    }
  }

  #result(entry: ResultEntry, where: Where, callBefore: CallBefore): Step[] {
    const { text, isError, exitCode, isNewFile, isRefusal } = entry;
    const id = textOf(entry.id) ?? entry.tool ?? "";
    const recent = this.#recent.get(id);
    if (recent?.isAnswered && !entry.isFinal) return [];
    if (recent) recent.isAnswered = true;
    const mayHaveCall = textOf(entry.id) && (!recent?.isScript || isRefusal);
    const of = this.#pending.get(id) ?? (mayHaveCall ? callBefore(id, isRefusal) : undefined);
    this.#pending.delete(id);
    const result: Step = {
      ...where,
      kind: "result",
      text,
      of,
      hasFailed: Boolean(isError || exitCode),
      ...exitCode && !isRefusal ? { hasRun: true } : {},
      isNewFile,
    };
    return recent?.isScript && of ? [of, result] : [result];
  }

  #stepsOf(entry: Entry, where: Where, callBefore: CallBefore): Step[] {
    const before = this.#prompt;
    if (entry.kind !== "aside") this.#prompt = entry.kind === "prompt" ? sha256(entry.text) : undefined;
    if (entry.kind === "call") return this.#call(entry, where);
    if (entry.kind === "result") return this.#result(entry, where, callBefore);
    if (entry.kind === "reply" || (entry.kind === "prompt" && before === this.#prompt)) return [];
    const isOwners = entry.kind === "prompt" && !this.file.isSubagent;
    return [{ ...where, kind: "prompt", text: entry.text, isOwners }];
  }

  /** A line that `isRelevant` rejects is still read if it may name the folder, or answer a call that was given. */
  *steps(isRelevant: LineTest, onRead: (bytes: number) => void): Generator<Step> {
    const folders = this.dialects.flatMap(({ format }) => format.folder ?? []);
    let folder: TranscriptFormat["folder"];
    const isRead = (text: string): boolean => {
      const start = text.slice(0, LINE_START);
      folder = folders.find(({ line }) => line.test(start));
      return folder !== undefined || isRelevant(text) || this.#pending.keys().some((id) => text.includes(id));
    };
    for (const { line, record } of this.transcript.records(this.#offset, isRead)) {
      countWork(line.bytes.length);
      onRead(line.end - line.offset);
      const steps: Step[] = [];
      if (record) this.#cwd = textOf(folder?.of(record)) ?? this.#cwd;
      for (const dialect of record && !this.file.isInherited?.(record) ? this.dialects : []) {
        for (const entry of dialect.format.entries(record!)) {
          const callBefore: CallBefore = (id, isRefusal) =>
            this.#callBefore(id, line.offset, dialect, isRefusal);
          steps.push(...this.#stepsOf(entry, this.#where(dialect, record!), callBefore));
        }
      }
      this.#offset = line.end;
      yield* steps;
    }
  }
}
