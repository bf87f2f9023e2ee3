/** The shell text that git runs. For the owner's push it starts no program of ours. */
import { SHELL_VARIABLES } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { CHECK_SCRIPT, HOOK_NAME } from "../../core/git/check.ts";
import { ANCESTRY_FUNCTION } from "../../guards/publish/backstop/ancestry.ts";
import { pushGuard } from "../../guards/publish/program.ts";
import { CLEAR_IN_ENTRY } from "../build/environment.ts";
import { installDir, installedCommand } from "../lib/machine.ts";

/** Tells a hook of ours from the owner's. */
export const MARK = "# Written by gatehouse setup, and removed by gatehouse uninstall.";

const AGENT = `"${SHELL_VARIABLES.map((name) => `\${${name}-}`).join("")}"`;

/** Lines that exit unless the `$updates` may be pushed. `removal` is how to be rid of them, as shell words. */
function check(host: Pick<Host, "home">, removal: string): string {
  const broken = [
    "Gatehouse blocked this push.",
    `Why: It comes from an agent's shell, and ${pushGuard.name}, which checks those, is missing or broken.`,
    `Next: ask the owner to run: ${installedCommand(host)} setup`,
  ].join("\n");
  return `# Only git's own command line shows a dry run.
command=$({ tr '\\0' ' ' </proc/$PPID/cmdline || ps -ww -o args= -p $PPID; } 2>/dev/null)
${ANCESTRY_FUNCTION}
ancestry=$(ancestry 2>/dev/null)
said=$(${CLEAR_IN_ENTRY}
  printf '%s\\n' "$updates" | ${shellWord(`${installDir(host)}/${pushGuard.name}`)} --dir="$PWD" \\
  --git-dir="$(git rev-parse --absolute-git-dir)" --command="$command" \\
  --ancestry="$ancestry" -- "$@" 2>&1)
# An empty file would exit 0 too, so a push needs the word.
case $?:$said in
  0:*allowed) ;;
  *"Gatehouse blocked"*) printf '%s\\n' "$said" >&2; exit 1 ;;
  *) printf '%s\\n' \${said:+"$said"} ${shellWord(broken)} \\
    "If Gatehouse has been removed, they can "${removal} >&2; exit 1 ;;
esac`;
}

/** The hook in git's config. Git adds the hook's arguments at the end. With `exec`, git is the script's parent. */
export const CONFIG_COMMAND: string =
  `test -z ${AGENT} || exec sh "$(git rev-parse --git-common-dir)/${CHECK_SCRIPT}"`;

/** What that command runs for an agent. */
export const checkScript = (host: Pick<Host, "home">): string =>
  `#!/bin/sh\n${MARK}\nupdates=$(cat)\n${
    check(host, `"run: git config --remove-section hook.${HOOK_NAME}"`)
  }\n`;

/** Git LFS uploads from its own `pre-push` hook, and installs none of its hooks once that place is taken. */
const HAND_ON_TO_LFS = `common=$(git rev-parse --git-common-dir)
if { [ -d "$common/lfs" ] || git config lfs.storage >/dev/null; } &&
  { command -v git-lfs >/dev/null || [ -n "$(git ls-files ':(top,attr:filter=lfs)')" ]; }; then
  if [ ! -e "$common/hooks/post-merge" ] && spare=$(mktemp -d); then
    { git -c core.hooksPath="$spare" lfs update && cp -n "$spare"/post-* "$common/hooks"; } >/dev/null 2>&1
    rm -rf "$spare"
  fi
  printf '%s\\n' "$updates" | git lfs pre-push "$@" || exit
fi`;

const indented = (lines: string): string => lines.replace(/^/gm, "  ");

/** Our part of a hook in the hooks folder. Lines that the owner adds below it still get git's input. */
export const hookBlock = (host: Pick<Host, "home">): string =>
  `${MARK}
if updates=$(cat) && [ -n "$updates" ]; then
  # A git that runs hooks from its config has made the check by now, and a pass works only once.
  if [ -n ${AGENT} ] && ! git hook list pre-push 2>/dev/null | grep -qx ${HOOK_NAME}; then
${check(host, `"delete $0"`)}
  fi
${indented(HAND_ON_TO_LFS)}
  exec <<UPDATES
$updates
UPDATES
fi
`;

/** Matches that part, as any release wrote it. */
export const HOOK_BLOCK: RegExp = new RegExp(`^${MARK}\\n[^]*?^fi$\\n?`, "m");

/** A form that Git LFS knows for its own, and brings up to date. */
export const LFS_HOOK = '#!/bin/sh\ngit lfs pre-push "$@"\n';

/** The same for a hook whose later lines may read git's input too. */
export const LFS_LINES = `if updates=$(cat) && [ -n "$updates" ]; then
  printf '%s\\n' "$updates" | git lfs pre-push "$@" || exit
  exec <<UPDATES
$updates
UPDATES
fi
`;
