const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

/** Git's own commands that never push or run a caller's command. An alias cannot take any of these names. */
export const QUIET_GIT = setOf(
  `add am apply archive blame branch cat-file check-ignore checkout cherry cherry-pick clean
  clone commit config count-objects describe diff diff-files diff-index diff-tree fetch for-each-ref format-patch fsck gc
  grep hash-object help init log ls-files ls-remote ls-tree merge merge-base mv name-rev notes pull range-diff reflog remote
  reset restore rev-list rev-parse revert rm shortlog show show-ref sparse-checkout stash status switch symbolic-ref tag
  update-index update-ref var version worktree`,
);

const GIT_PUSH = /\bgit(\s+-\S{0,200}(\s+[^-\s]\S{0,200})?){0,8}\s+(push|send-pack)\b/;
const PAGES_DEPLOY = /\bwrangler\b[^\n]{0,200}\bpages\s+(deploy|publish|deployment\s+create)\b/;

/** For text that cannot be read as commands: whether it so much as mentions a publish. */
export function holdsPublishWords(text: string): boolean {
  const bare = text.replace(/\\\n|["'\\]/g, "");
  return GIT_PUSH.test(bare) || PAGES_DEPLOY.test(bare);
}
