import type { Host } from "../lib/host.ts";
import { type Ask, Git } from "./git.ts";
import { answers } from "./reader/answers.ts";
import { gitRunner, type RunGit } from "./reader/run_git.ts";
import type { PageReader } from "./reader/protocol.ts";

export const directGitRunner = (host: Pick<Host, "env" | "executables">): RunGit =>
  gitRunner(host.executables.git ?? "git", host.env);

function noPages(): never {
  throw new Error("no page reader was given");
}

/** For a caller outside the sandbox: the same answers as `git-reader` gives, without starting it. */
export function directGit(host: Host, pageOf: PageReader = noPages): Git {
  const known = answers(directGitRunner(host), pageOf);
  const put: Ask = (name, question) => known[name](question as never) as never;
  return new Git(put, undefined, undefined, host.gitAnswers);
}
