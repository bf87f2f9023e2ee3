import type { Questions } from "./protocol.ts";
import { changes, movedAt } from "./history.ts";
import { inspectLocation } from "./location.ts";
import { filesBelow, pagesOf } from "./objects.ts";
import { inRepository, objectId, revisionName, treePath } from "./operands.ts";
import type { GitRun, RunGit } from "./run_git.ts";
import { status } from "./status.ts";

const lineOrNull = (run: GitRun): string | null => run.expect(1).text.trim() || null;

export function answers(git: RunGit): Questions {
  const at = (gitDir: string): RunGit => (args, lines) => git([...inRepository(gitDir), ...args], lines);
  return {
    look: (location) => inspectLocation(location, git),
    status: (question) => status(question, git),
    commit: async ({ gitDir, revision }) =>
      lineOrNull(
        await at(gitDir)(["rev-parse", "--verify", "--quiet", `${revisionName(revision)}^{commit}`]),
      ),
    mergeBase: async ({ gitDir, commits }) =>
      lineOrNull(await at(gitDir)(["merge-base", ...commits.map(objectId)])),
    async remoteBranches({ gitDir }) {
      const run = await at(gitDir)([
        "for-each-ref",
        "--format=%(refname:lstrip=2) %(objectname)",
        "refs/remotes/",
      ]);
      return [...run.expect().text.matchAll(/^(.+) (\w+)$/gm)].map(([, name, commit]) => [name, commit]);
    },
    changes: (question) => changes(question, at(question.gitDir)),
    movedAt: (question) => movedAt(question, at(question.gitDir)),
    files: ({ gitDir, commit, folder }) => filesBelow(objectId(commit), treePath(folder), at(gitDir)),
    pages: ({ gitDir, blobs, withBodies }) => pagesOf(blobs.map(objectId), withBodies === true, at(gitDir)),
  };
}
