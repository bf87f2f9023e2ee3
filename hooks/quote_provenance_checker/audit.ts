/** Follows where each Slack message id in a session first came from. */
import { unlessAbsent } from "../../core/errors.ts";
import { editsOf } from "../transcripts/edits.ts";
import { allText, type Edit, type Entry } from "../transcripts/entry.ts";

const ID = /(?<![\d.])(\d{10})\.(\d{6})(?!\d)|\/p(\d{10})(\d{6})(?!\d)/g;
const KEPT_CALLS = 100;

function idsIn(text: string): string[] {
  return [
    ...new Set(
      text.matchAll(ID).map(([, seconds, micros, ...link]) =>
        seconds ? `${seconds}.${micros}` : `${link[0]}.${link[1]}`
      ),
    ),
  ];
}

/** A connector, as opposed to anything that could be reading the agent's own files. */
const isOutside = (tool: string = ""): boolean => /^mcp_/.test(tool) && !/file|director/i.test(tool);

/** The ids that have a source. There may be very many, so they have a file of their own that a quiet turn never opens. */
export class Sources {
  readonly #added = new Set<number>();
  #saved?: Set<number>;

  constructor(private readonly path: string, private readonly isResumed: boolean) {}

  get added(): number {
    return this.#added.size;
  }

  // As numbers, since a piece of a string would keep its whole line in memory.
  has(id: string): boolean {
    this.#saved ??= new Set(
      (this.isResumed && unlessAbsent(() => Deno.readTextFileSync(this.path)) || "").split("\n").map(Number),
    );
    return [this.#added, this.#saved].some((ids) => ids.has(Number(id.replace(".", ""))));
  }

  add(id: string): void {
    if (!this.has(id)) this.#added.add(Number(id.replace(".", "")));
  }

  save(): void {
    if (this.isResumed && this.#added.size === 0) return;
    Deno.writeTextFileSync(this.path, `\n${[...this.#added].join("\n")}`, {
      append: this.isResumed,
      mode: 0o600,
    });
  }
}

export interface Unsourced {
  readonly tool: string;
  readonly file: string;
  readonly id: string;
}

export class Audit {
  readonly unsourced: Unsourced[] = [];
  /** Ids that the agent wrote down before anything gave them to it. Reading one back is no source. */
  readonly authored: Set<string>;

  /** `outsideCalls` holds the ids of the latest calls to connectors, whose results may confirm an authored id. */
  constructor(
    private readonly sources: Sources,
    authored: readonly string[],
    public outsideCalls: unknown[],
  ) {
    this.authored = new Set(authored);
  }

  /** Whether a transcript's line is worth parsing. */
  matters(line: string): boolean {
    return /\.\d{6}(?!\d)|\/p\d{16}/.test(line) || (this.authored.size > 0 && line.includes('"mcp_'));
  }

  #source(text: string, isIndependent: boolean): void {
    for (const id of idsIn(text)) {
      if (isIndependent) this.authored.delete(id);
      if (!this.authored.has(id)) this.sources.add(id);
    }
  }

  #edit(tool: string, { path, removed, added }: Edit): void {
    this.#source(removed, false);
    const kept = idsIn(removed);
    for (const id of idsIn(added).filter((id) => !kept.includes(id) && !this.sources.has(id))) {
      this.authored.add(id);
      this.unsourced.push({ tool, file: path, id });
    }
  }

  take(entry: Entry): void {
    if (entry.kind === "prompt") this.#source(entry.text, true);
    if (entry.kind === "result") {
      this.#source(
        entry.text,
        !entry.isError && (isOutside(entry.tool) || this.outsideCalls.includes(entry.id)),
      );
    }
    if (entry.kind !== "call") return;
    const { id, tool, input, edits = editsOf(tool, input) } = entry;
    for (const edit of edits) this.#edit(tool, edit);
    if (id !== undefined && isOutside(tool)) {
      this.outsideCalls = [...this.outsideCalls, id].slice(-KEPT_CALLS);
    }
    // A script's text holds a patch's old lines too, and the edits that it makes are recorded by themselves.
    if (edits.length > 0 || tool === "exec") return;
    for (const id of idsIn(allText(input))) if (!this.sources.has(id)) this.authored.add(id);
  }
}
