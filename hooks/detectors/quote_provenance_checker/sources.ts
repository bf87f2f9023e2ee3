import { unlessAbsent } from "../../../core/lib/errors.ts";

// As numbers, since a piece of a string would keep its whole line in memory.
const numberOf = (id: string): number => Number(id.replace(".", ""));

/** The ids that have a source. There may be very many, so they have a file of their own that a quiet turn never opens. */
export class Sources {
  readonly #added = new Set<number>();
  #saved?: Set<number>;

  constructor(private readonly path: string, private readonly isResumed: boolean) {}

  get added(): number {
    return this.#added.size;
  }

  has(id: string): boolean {
    this.#saved ??= new Set(
      (this.isResumed && unlessAbsent(() => Deno.readTextFileSync(this.path)) || "").split("\n").map(Number),
    );
    return this.#added.has(numberOf(id)) || this.#saved.has(numberOf(id));
  }

  add(id: string): void {
    if (!this.has(id)) this.#added.add(numberOf(id));
  }

  /** Takes back one that was added in this run. */
  retract(id: string): void {
    this.#added.delete(numberOf(id));
  }

  save(): void {
    if (this.isResumed && this.#added.size === 0) return;
    const lines = `\n${[...this.#added].join("\n")}`;
    Deno.writeTextFileSync(this.path, lines, { append: this.isResumed, mode: 0o600 });
  }
}
