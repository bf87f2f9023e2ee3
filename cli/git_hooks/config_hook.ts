/**
 * The hook in a repository's config, which git runs beside those of any other tool. An older git ignores it, so every
 * site gets it, and has the check from the day that git is upgraded.
 */
import type { RunGit } from "../../core/git/reader/run_git.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { CHECK_SCRIPT, HOOK_NAME } from "../../core/git/check.ts";
import { type HookStep, removing, writing } from "./steps.ts";
import { checkScript, CONFIG_COMMAND } from "./scripts.ts";

const SECTION = `hook.${HOOK_NAME}`;
/** The last outranks a switch in the user's own config. */
const SETTINGS = [["command", CONFIG_COMMAND], ["event", "pre-push"], ["enabled", "true"]];

/** The steps that leave the hook in a repository, or out of it. */
export async function planConfigHook(
  repository: string,
  isWanted: boolean,
  git: RunGit,
  host: Pick<Host, "home">,
): Promise<HookStep[]> {
  const [file, script] = [`${repository}/config`, `${repository}/${CHECK_SCRIPT}`];
  const config = (...args: string[]): ReturnType<RunGit> => git(["config", "--file", file, ...args]);
  const present = (await config("--null", "--get-regexp", `^hook\\.${HOOK_NAME}\\.[^.]*$`)).text;
  const wanted = isWanted ? SETTINGS : [];
  const isCurrent = present === wanted.map(([key, value]) => `${SECTION}.${key}\n${value}\0`).join("");
  const summary = isWanted
    ? `Add ${SECTION} to ${file}, to check an agent's push`
    : `Remove ${SECTION} from ${file}`;
  const apply = async (): Promise<void> => {
    if (present) (await config("--remove-section", SECTION)).expect();
    for (const [key, value] of wanted) (await config(`${SECTION}.${key}`, value)).expect();
  };
  const steps = isCurrent ? [] : [{ summary, apply }];
  return isWanted
    ? [...writing(script, checkScript(host), 0o644), ...steps]
    : [...steps, ...removing(dirname(script))];
}
