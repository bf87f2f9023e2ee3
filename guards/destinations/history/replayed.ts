/** The past of a call that is judged again: what came before it, in memory only. */
import type { Host } from "../../../core/lib/host.ts";
import type { Past as Steps } from "../../../core/transcripts/past.ts";
import type { CallStep, Step } from "../../../core/transcripts/steps.ts";
import { DAMAGED, type Draft, draftsOf, draftsWith, type Past, shownBy } from "./mod.ts";
import { noteStep } from "./notes.ts";
import { Index } from "./store.ts";

export class Replayed {
  #start?: string;
  /** What the call that is being judged would have asked about. If it then ran, that counts as a yes. */
  asked: readonly string[] = [];
  readonly yeses: Set<string> = new Set();
  readonly #index = new Index();
  readonly #drafts: Draft[] = [];
  readonly #askedBy = new WeakMap<CallStep, readonly string[]>();

  private constructor(private readonly steps: Steps, private readonly host: Host) {}

  static of(steps: Steps, host: Host): Promise<Replayed> {
    return steps.fold("destinations", () => new Replayed(steps, host), (past, step) => past.#add(step));
  }

  async #add(step: Step): Promise<void> {
    this.#start ??= step.cwd;
    await noteStep(step, this.host, (fact, key = "", text) => this.#index.add(`${fact} ${key}`, text));
    // The first step that is added after a call was judged is that call.
    if (step.kind === "call") this.#askedBy.set(step, this.asked);
    this.asked = [];
    if (step.kind !== "result" || !step.of || step.hasFailed) return;
    for (const id of this.#askedBy.get(step.of) ?? []) this.yeses.add(id);
    if (/draft/i.test(JSON.stringify(step.of.call))) this.#drafts.push(...await draftsOf(step, this.host));
  }

  /** The past of the call that is being judged. */
  get past(): Past {
    return {
      ...shownBy(this.#index, this.steps.damaged > 0 ? DAMAGED : undefined),
      start: this.#start,
      drafts: (ids) => Promise.resolve(draftsWith(ids, this.#drafts)),
    };
  }
}
