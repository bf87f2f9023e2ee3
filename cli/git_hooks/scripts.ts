/** The shell scripts that git runs. For the owner's push they start no program of ours. */
import { SHELL_VARIABLES } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { pushGuard } from "../../guards/publish/program.ts";
import { CLEAR_IN_ENTRY } from "../build/environment.ts";
import { installDir, installedCommand } from "../lib/machine.ts";

/** Tells a hook of ours from the owner's. */
export const MARK = "# Written by gatehouse setup, and removed by gatehouse uninstall.";

export const hooksFolder = ({ home }: Host): string => `${home}/.gatehouse/git-hooks`;

/** Leaves an agent's updates in `$updates`, since it has read them. */
function check(host: Host, then: string): string {
  const broken = [
    "Gatehouse blocked this push.",
    `Why: It comes from an agent's shell, and ${pushGuard.name}, which checks those, is missing or broken.`,
    `Next: ask the owner to run: ${installedCommand(host)} setup`,
    "If Gatehouse has been removed, they can delete this hook:",
  ].join("\n");
  return `if [ -n "${SHELL_VARIABLES.map((name) => `\${${name}-}`).join("")}" ]; then
  updates=$(cat)
  # Only git's own command line shows a dry run.
  command=$({ tr '\\0' ' ' </proc/$PPID/cmdline || ps -ww -o args= -p $PPID; } 2>/dev/null)
  said=$(${CLEAR_IN_ENTRY}
    printf '%s\\n' "$updates" | ${shellWord(`${installDir(host)}/${pushGuard.name}`)} --dir="$PWD" \\
    --git-dir="$(git rev-parse --absolute-git-dir)" --command="$command" -- "$@" 2>&1)
  # An empty file would exit 0 too, so a push needs the word.
  case $?:$said in
    0:*allowed) ;;
    *"Gatehouse blocked"*) printf '%s\\n' "$said" >&2; exit 1 ;;
    *) printf '%s\\n' \${said:+"$said"} ${shellWord(broken)} "  $0" >&2; exit 1 ;;
  esac
${then}fi
`;
}

/** The whole hook, for a repository that has no other. */
export const soleHook = (host: Host): string => `#!/bin/sh\n${MARK}\n${check(host, "")}`;

/** Runs the hook that git would have run if our folder were not its `core.hooksPath`. */
export function forwardingHook(name: string, host: Host): string {
  const handOn = `  [ -x "$hook" ] || exit 0
  { [ -z "$updates" ] || printf '%s\\n' "$updates"; } | "$hook" "$@"
  exit
`;
  return `#!/bin/sh
${MARK}
hook=$(git config --type=path --get-all core.hooksPath | grep -Fxv ${
    shellWord(hooksFolder(host))
  } | tail -n 1)
hook=\${hook:-$(git rev-parse --git-common-dir)/hooks}/${name}
${name === "pre-push" ? check(host, handOn) : ""}[ -x "$hook" ] || exit 0
exec "$hook" "$@"
`;
}
