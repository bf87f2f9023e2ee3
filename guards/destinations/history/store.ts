/** What is kept of each session: the owner's yeses, and an index of its history. Both hold hashes, and no text. */
import { requestsFolder } from "../../../core/config/places.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import { unlessAbsent } from "../../../core/lib/errors.ts";
import { entriesIn, linkInfo } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { readRecord, writeRecord } from "../../../core/lib/records.ts";

const KEPT_MS = 14 * 24 * 3_600_000;
/** Raise it when the index comes to hold something else, and each is built again. */
const VERSION = 4;
const SHARDS = [..."0123456789abcdef"];

/** Below the requests, which the guard may write already and the agent may not. */
const sessionsFolder = (host: Pick<Host, "home">): string => `${requestsFolder(host)}/destinations`;

/** The name of a session's folder. Undefined if the payload does not tell one session from another. */
export function sessionName({ session_id, transcript_path }: JsonObject): string | undefined {
  const id = textOf(session_id) ?? textOf(transcript_path);
  return id && sha256(id).slice(0, 32);
}

export const sessionFolder = (name: string, host: Pick<Host, "home">): string =>
  `${sessionsFolder(host)}/${name}`;

/** Makes a session's folder. A new one is the occasion to remove those that have long been unused. */
export function makeFolder(name: string, host: Pick<Host, "home">): string {
  const folder = sessionFolder(name, host);
  if (linkInfo(folder)) return folder;
  for (const entry of entriesIn(sessionsFolder(host))) {
    const path = sessionFolder(entry.name, host);
    const isOld = Date.now() - (linkInfo(path)?.mtime?.getTime() ?? Date.now()) > KEPT_MS;
    if (isOld) unlessAbsent(() => Deno.removeSync(path, { recursive: true }));
  }
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Each yes is an empty file of this name, so that two at once need no lock. */
export const yesName = (id: string): string => `yes-${sha256(id)}`;

/**
 * A map on disk from keys to short notes, in which the first note for a key stays. It is split by hash, so that
 * a look-up reads a sixteenth of it. Without a folder it is only in memory. The caller holds the lock.
 */
export class Index<State> {
  /** What was saved with it. Undefined for a new index, or one that had to be dropped. */
  state?: State;
  #salt: string = crypto.randomUUID();
  #sizes: Record<string, number> = {};
  readonly #added = new Map<string, string>();
  readonly #shards = new Map<string, string>();

  constructor(private readonly folder?: string) {
    const { check, ...saved } = fieldsOf(folder && readRecord(`${folder}/index.json`));
    if (saved.version !== VERSION || check !== sha256(JSON.stringify(saved))) return;
    const sizes = saved.sizes as Record<string, number>;
    if (Object.keys(sizes).some((shard) => linkInfo(`${folder}/${shard}`)?.size !== sizes[shard])) return;
    [this.state, this.#salt, this.#sizes] = [saved.state as State, saved.salt as string, sizes];
  }

  clear(): void {
    [this.state, this.#salt, this.#sizes] = [undefined, crypto.randomUUID(), {}];
    this.#added.clear();
    this.#shards.clear();
  }

  #hash(key: string): string {
    return sha256(this.#salt.slice(-12) + key).slice(0, 16);
  }

  add(key: string, note: string = ""): void {
    if (!this.#added.has(key)) this.#added.set(key, note);
  }

  get(key: string): string | undefined {
    const hash = this.#hash(key);
    if (!this.#sizes[hash[0]]) return this.#added.get(key);
    const text = this.#shards.get(hash[0]) ?? Deno.readTextFileSync(`${this.folder}/${hash[0]}`);
    this.#shards.set(hash[0], text);
    const at = text.indexOf(`${hash} `);
    return at < 0 ? this.#added.get(key) : text.slice(at + hash.length + 1, text.indexOf("\n", at));
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** The sizes are saved last, so a save that was cut short shows, and the index is built again. */
  save(state: State): void {
    const isSame = JSON.stringify(state) === JSON.stringify(this.state);
    this.state = state;
    if (!this.folder || isSame) return;
    const lines = Object.groupBy(
      [...this.#added].map(([key, note]) => `${this.#hash(key)} ${note}\n`),
      (line) => line[0],
    );
    const sizes = { ...this.#sizes };
    for (const shard of SHARDS.filter((shard) => lines[shard])) {
      const bytes = new TextEncoder().encode(lines[shard]!.join(""));
      Deno.writeFileSync(`${this.folder}/${shard}`, bytes, { append: shard in sizes, mode: 0o600 });
      sizes[shard] = (sizes[shard] ?? 0) + bytes.length;
    }
    const saved = { version: VERSION, salt: this.#salt, sizes, state };
    writeRecord(`${this.folder}/index.json`, { ...saved, check: sha256(JSON.stringify(saved)) });
    this.#sizes = sizes;
    this.#added.clear();
    this.#shards.clear();
  }
}
