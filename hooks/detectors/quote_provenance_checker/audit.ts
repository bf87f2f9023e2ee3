/** Follows where each Slack message id in a session first came from. */
import { editsOf } from "../../../core/clients/edits.ts";
import { allText, type Edit, type Entry } from "../../../core/clients/lib/transcript.ts";
import { type CallPurpose, findsNothing, purposeOf } from "./calls.ts";
import type { Sources } from "./sources.ts";

/** As a timestamp, or as it ends a permalink. */
const ID = /(?<!\d\.?)\d{10}\.\d{6}(?!\d)|\/p\d{16}(?!\d)/g;

function idsIn(text: string): string[] {
  const ids = text.matchAll(ID).map(([match]) => match.replace(/^\/p(\d{10})/, "$1."));
  return [...new Set(ids)];
}

export interface UnsourcedId {
  readonly tool: string;
  readonly file: string;
  readonly id: string;
}

/** A call whose result has yet to come. */
interface PendingCall {
  readonly purpose: CallPurpose;
  /** The ids in its input that had no source. */
  readonly given: readonly string[];
  readonly wrote: readonly UnsourcedId[];
}

export class Audit {
  unsourced: UnsourcedId[] = [];
  /** Ids that the agent wrote down before anything gave them to it. Reading one back is no source. */
  readonly authored: Set<string>;
  readonly #pending = new Map<unknown, PendingCall>();

  constructor(private readonly sources: Sources, authored: readonly string[]) {
    this.authored = new Set(authored);
  }

  /** Whether a transcript's line is worth parsing. */
  isRelevant(line: string): boolean {
    return /\.\d{6}(?!\d)|\/p\d{16}/.test(line) ||
      (this.authored.size > 0 && /"mcp_|slack/.test(line)) ||
      (this.#pending.size > 0 && /"(is_)?error": ?[t"]/.test(line));
  }

  #addSources(ids: readonly string[], isIndependent: boolean): void {
    for (const id of ids) {
      if (isIndependent) this.authored.delete(id);
      if (!this.authored.has(id)) this.sources.add(id);
    }
  }

  #edit(tool: string, { path, removed, added }: Edit): UnsourcedId[] {
    const [before, after] = [idsIn(removed), idsIn(added)];
    this.#addSources(before, false);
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
    const purpose = purposeOf(tool, text);
    const wrote = edits.flatMap((edit) => this.#edit(tool, edit));
    if (purpose === "store" && edits.length === 0) given.forEach((id) => this.authored.add(id));
    if (given.length > 0 || purpose === "fetch") this.#pending.set(id ?? tool, { purpose, given, wrote });
    else this.#pending.delete(id ?? tool);
  }

  #result({ id, tool, text, isError }: Entry & { kind: "result" }): void {
    const { purpose = "store", given = [], wrote = [] } = this.#pending.get(id ?? tool) ?? {};
    this.#pending.delete(id ?? tool);
    const hasFailed = isError || (purpose !== "store" && findsNothing(text));
    if (hasFailed) {
      // A failed edit replaced nothing and wrote nothing.
      given.forEach((id) => this.sources.retract(id));
      this.unsourced = this.unsourced.filter((one) => !wrote.includes(one));
    }
    this.#addSources(
      idsIn(text).filter((id) => !hasFailed || !given.includes(id)),
      purpose === "fetch" && !hasFailed,
    );
  }

  add(entry: Entry): void {
    if (entry.kind === "prompt") this.#addSources(idsIn(entry.text), true);
    else if (entry.kind === "call") this.#call(entry);
    else if (entry.kind === "result") this.#result(entry);
  }
}
