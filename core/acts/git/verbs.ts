/** Git's own commands that never push or run a caller's command. An alias cannot take any of these names. */
export const QUIET_GIT: ReadonlySet<string> = new Set(
  `add am apply archive blame branch cat-file check-ignore checkout cherry cherry-pick clean
  clone commit config count-objects describe diff diff-files diff-index diff-tree fetch for-each-ref format-patch fsck gc
  grep hash-object help init log ls-files ls-remote ls-tree merge merge-base mv name-rev notes pull range-diff reflog remote
  reset restore rev-list rev-parse revert rm shortlog show show-ref sparse-checkout stash status switch symbolic-ref tag
  update-index update-ref var version worktree`.split(/\s+/),
);

/** Whether a deploy tool's command can be cleared by its first words, before any deployer is loaded. */
export function isHarmless([program, verb, ...args]: string[]): boolean {
  // Those keys can turn the backstop off.
  const movesHooks = verb === "config" &&
    args.some((arg) => /^(core(\.hookspath|$)|include|hook(\.|$)|-e$|(--)?edit$)/i.test(arg));
  return program === "git" && QUIET_GIT.has(verb) && !movesHooks;
}

/** Git as it runs none of the repository's hooks, any of which may push. */
export const onlyReadsGit = ([program, verb]: string[]): boolean =>
  program === "git" && /^(status|diff|log|show|rev-parse|rev-list|ls-files|ls-remote|grep|blame)$/.test(verb);
