import type { Location, LocationInfo, Question, Questions, Repository } from "./reader/protocol.ts";

export type Ask = <Name extends keyof Questions>(
  name: Name,
  of: Question<Name>,
) => ReturnType<Questions[Name]>;

/** One view of the machine's repositories: a question is put once, and keeps its answer. */
export class Git {
  constructor(
    private readonly put: Ask,
    readonly close: () => Promise<void> = () => Promise.resolve(),
    /** Ends it without waiting for answers that are still to come. */
    readonly abandon: () => void = () => {},
    private readonly answers: Map<string, unknown> = new Map(),
  ) {}

  readonly ask: Ask = (name, question) => {
    const key = name + JSON.stringify(question);
    if (!this.answers.has(key)) this.answers.set(key, this.put(name, question));
    return this.answers.get(key) as never;
  };

  inspect({ dir, gitDir, workTree }: Location): Promise<LocationInfo> {
    return this.ask("look", { dir, gitDir, workTree });
  }

  async commitOf({ gitDir }: Repository, revision: string): Promise<string | undefined> {
    return await this.ask("commit", { gitDir, revision }) ?? undefined;
  }

  /** False for a commit that the repository no longer has. */
  async contains(repo: Repository, ref: string, commit: string): Promise<boolean> {
    const [tip, known] = await Promise.all([this.commitOf(repo, ref), this.commitOf(repo, commit)]);
    return tip !== undefined && known !== undefined &&
      await this.ask("mergeBase", { gitDir: repo.gitDir, commits: [tip, commit] }) === commit;
  }
}
