import { sha256 } from "../../core/lib/digest.ts";
import { messageOf, unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import type { Turn } from "./detector.ts";
import { saveJson } from "./save.ts";

const IDLE_MS = 7 * 24 * 3_600_000;

/** A session's id comes from outside, so it is never a file's name. */
export const sessionName = (id: unknown): string => sha256(String(id ?? "")).slice(0, 32);

/** Saves a session's file. Its first save also removes the files of sessions that have been idle for a week. */
export function saveForSession(path: string, value: unknown): void {
  const isNew = !exists(path);
  saveJson(path, value);
  for (const { name } of isNew ? [...Deno.readDirSync(dirname(path))] : []) {
    const [session] = /^[\da-f]{32}(?=\.)/.exec(name) ?? [];
    const touched = session &&
      (unlessAbsent(() => Deno.statSync(`${dirname(path)}/${session}.json`))?.mtime?.getTime() ?? 0);
    if (session && Date.now() - Number(touched) > IDLE_MS) {
      unlessAbsent(() => Deno.removeSync(`${dirname(path)}/${name}`));
    }
  }
}

/** One hook's state for one session; with no `dir` it has none. Trouble with it is reported, and never changes a verdict. */
export class Memory {
  constructor(
    private readonly dir: string | undefined,
    private readonly session: unknown,
    private readonly report: (problem: string) => void,
  ) {}

  path(extension: string = "json"): string {
    return `${this.dir}/${sessionName(this.session)}.${extension}`;
  }

  /** What was saved, if it has the fields of `blank` with the same types; else `blank`. */
  read<T extends object>(blank: T): T {
    if (this.dir === undefined) return blank;
    try {
      const text = unlessAbsent(() => Deno.readTextFileSync(this.path()));
      if (text === undefined) return blank;
      const saved: JsonObject = JSON.parse(text);
      const kindOf = (value: unknown): string =>
        Array.isArray(value) ? "array" : isObject(value) ? "object" : value === null ? "null" : typeof value;
      const fits = ([key, value]: [string, unknown]): boolean =>
        value === null || kindOf(saved[key]) === kindOf(value);
      if (Object.entries(blank).every(fits)) return saved as T;
      throw new Error("it has another shape");
    } catch (error) {
      this.report(`the state file ${this.path()} was unusable, so it was started again: ${messageOf(error)}`);
      return blank;
    }
  }

  save(value: object): void {
    if (this.dir === undefined) return;
    try {
      saveForSession(this.path(), { ...value, version: 1 });
    } catch (error) {
      this.report(`the state file ${this.path()} cannot be written: ${messageOf(error)}`);
    }
  }
}

/** This session's state. */
export function memoryOf({ stateFolder, payload, report }: Turn): Memory {
  return new Memory(stateFolder, payload.session_id, report);
}
