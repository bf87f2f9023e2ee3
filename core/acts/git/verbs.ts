/** Git's own commands that never push or run a caller's command. An alias cannot take any of these names. */
export const QUIET_GIT: ReadonlySet<string> = new Set(
  `add am apply archive blame branch cat-file check-ignore checkout cherry cherry-pick clean
  clone commit config count-objects describe diff diff-files diff-index diff-tree fetch for-each-ref format-patch fsck gc
  grep hash-object help init log ls-files ls-remote ls-tree merge merge-base mv name-rev notes pull range-diff reflog remote
  reset restore rev-list rev-parse revert rm shortlog show show-ref sparse-checkout stash status switch symbolic-ref tag
  update-index update-ref var version worktree`.split(/\s+/),
);

const READS = /^(status|diff|log|show|rev-parse|rev-list|ls-files|ls-remote|grep|blame)$/;

/** Git as it runs none of the repository's hooks, any of which may push. */
export const onlyReadsGit = ([program, verb]: readonly string[]): boolean =>
  program === "git" && READS.test(verb);
