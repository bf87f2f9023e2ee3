import type { Host } from "../lib/host.ts";
import { Git } from "./git.ts";
import { answers } from "./reader/answers.ts";
import { gitRunner, type RunGit } from "./reader/run_git.ts";

export const directGitRunner = (host: Host): RunGit => gitRunner(host.executables.git ?? "git", host.env);

/** For a caller outside the sandbox: the same answers as `git-reader` gives, without starting it. */
export function directGit(host: Host): Git {
  const known = answers(directGitRunner(host));
  return new Git((name, question) => known[name](question as never) as never);
}
