/** Follows where each Slack message id in a session first came from. */
import { editsOf } from "../../../core/clients/edits.ts";
import { allText, type Edit, type Entry } from "../../../core/clients/lib/transcript.ts";
import { findsNothing, type Use, useOf } from "./calls.ts";
import type { Sources } from "./sources.ts";

const ID = /(?<!\d\.?)(\d{10})\.(\d{6})(?!\d)|\/p(\d{10})(\d{6})(?!\d)/g;

function idsIn(text: string): string[] {
  return [
    ...new Set(
      text.matchAll(ID).map(([, seconds, micros, ...link]) =>
        seconds ? `${seconds}.${micros}` : `${link[0]}.${link[1]}`
      ),
    ),
  ];
}

export interface Unsourced {
  readonly tool: string;
  readonly file: string;
  readonly id: string;
}

/** A call whose result has yet to come. */
interface Open {
  readonly use: Use;
  /** The ids in its input that had no source. */
  readonly given: readonly string[];
  readonly wrote: readonly Unsourced[];
}

export class Audit {
  unsourced: Unsourced[] = [];
  /** Ids that the agent wrote down before anything gave them to it. Reading one back is no source. */
  readonly authored: Set<string>;
  readonly #open = new Map<unknown, Open>();

  constructor(private readonly sources: Sources, authored: readonly string[]) {
    this.authored = new Set(authored);
  }

  /** Whether a transcript's line is worth parsing. */
  matters(line: string): boolean {
    return /\.\d{6}(?!\d)|\/p\d{16}/.test(line) ||
      (this.authored.size > 0 && /"mcp_|slack/.test(line)) ||
      (this.#open.size > 0 && /"(is_)?error": ?[t"]/.test(line));
  }

  #source(ids: readonly string[], isIndependent: boolean): void {
    for (const id of ids) {
      if (isIndependent) this.authored.delete(id);
      if (!this.authored.has(id)) this.sources.add(id);
    }
  }

  #edit(tool: string, { path, removed, added }: Edit): Unsourced[] {
    const [before, after] = [idsIn(removed), idsIn(added)];
    this.#source(before, false);
    this.unsourced = this.unsourced.filter(({ file, id }) =>
      file !== path || !before.includes(id) || after.includes(id)
    );
    const wrote = after.filter((id) => !before.includes(id) && !this.sources.has(id))
      .map((id) => ({ tool, file: path, id }));
    for (const one of wrote) {
      this.authored.add(one.id);
      this.unsourced.push(one);
    }
    return wrote;
  }

  #call({ id, tool, input, edits = editsOf(tool, input) }: Entry & { kind: "call" }): void {
    // A script's text holds a patch's old lines too, and the calls that it makes are recorded by themselves.
    if (tool === "exec") return;
    const text = allText(input);
    const given = idsIn(text).filter((id) => !this.sources.has(id));
    const use = useOf(tool, text);
    const wrote = edits.flatMap((edit) => this.#edit(tool, edit));
    if (use === "store" && edits.length === 0) given.forEach((id) => this.authored.add(id));
    if (given.length > 0 || use === "fetch") this.#open.set(id ?? tool, { use, given, wrote });
    else this.#open.delete(id ?? tool);
  }

  #result({ id, tool, text, isError }: Entry & { kind: "result" }): void {
    const { use = "store", given = [], wrote = [] } = this.#open.get(id ?? tool) ?? {};
    this.#open.delete(id ?? tool);
    const hasFailed = isError || (use !== "store" && findsNothing(text));
    if (hasFailed) {
      // A failed edit replaced nothing and wrote nothing.
      given.forEach((id) => this.sources.retract(id));
      this.unsourced = this.unsourced.filter((one) => !wrote.includes(one));
    }
    this.#source(
      idsIn(text).filter((id) => !hasFailed || !given.includes(id)),
      use === "fetch" && !hasFailed,
    );
  }

  take(entry: Entry): void {
    if (entry.kind === "prompt") this.#source(idsIn(entry.text), true);
    else if (entry.kind === "call") this.#call(entry);
    else if (entry.kind === "result") this.#result(entry);
  }
}
