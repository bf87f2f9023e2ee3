import type { Blobs, PageReader, Questions } from "./protocol.ts";
import { diff } from "./diff.ts";
import { fingerprint } from "./fingerprint.ts";
import { changes, loss, movedAt, tips } from "./history.ts";
import { inspectLocation } from "./location.ts";
import { readBlobs } from "./objects.ts";
import { absolutePath, objectId, revisionName, treePath } from "./operands.ts";
import type { GitRun, RunGit } from "./run_git.ts";
import { status } from "./status.ts";
import { filesBelow } from "./tree.ts";
import { orphanedCommits, stashes, unsavedCommits, unsavedFiles } from "./unsaved.ts";
import { readWorkFiles, uncommitted } from "./work_tree.ts";

const lineOrNull = (run: GitRun): string | null => run.expect(1).text.trim() || null;

export function answers(git: RunGit, pageOf: PageReader): Questions {
  const at = (gitDir: string): RunGit => (args, ...rest) =>
    git([`--git-dir=${absolutePath(gitDir)}`, ...args], ...rest);
  const blobs = <T>(
    { gitDir, blobs, commit }: Blobs,
    read: (bytes: Uint8Array) => T,
  ): Promise<(T | null)[]> =>
    readBlobs(blobs.map(objectId), commit === undefined ? undefined : objectId(commit), at(gitDir), read);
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
      const format = "--format=%(refname:lstrip=2) %(objectname)";
      const run = await at(gitDir)(["for-each-ref", format, "refs/remotes/"]);
      return [...run.expect().text.matchAll(/^(.+) (\w+)$/gm)].map(([, name, commit]) => [name, commit]);
    },
    async refs({ gitDir }) {
      const format = "--format=%(objecttype) %(refname) %(symref)";
      const { text } =
        (await at(gitDir)(["for-each-ref", format, "refs/heads/", "refs/tags/", "refs/remotes/*/HEAD"]))
          .expect();
      const symbolic = [...text.matchAll(/^\w+ (\S+) (\S+)$/gm)].map(([, ref, target]) =>
        [ref, target] as const
      );
      return { symbolic, hasAnnotatedTags: /^tag /m.test(text) };
    },
    tips: (question) => tips(question, at(question.gitDir)),
    changes: (question) => changes(question, at(question.gitDir)),
    loss: (question) => loss(question, at(question.gitDir)),
    movedAt: (question) => movedAt(question, at(question.gitDir)),
    files: ({ gitDir, commit, folder }) => filesBelow(objectId(commit), treePath(folder), at(gitDir)),
    pages: (question) => blobs(question, (bytes) => pageOf(bytes, question)),
    texts: (question) => blobs(question, (bytes) => new TextDecoder().decode(bytes)),
    fingerprint: (question) => fingerprint(question, git),
    diff: (question) => diff(question, git),
    uncommitted: (question) => uncommitted(question, git),
    unsavedFiles: (question) => unsavedFiles(question, git),
    stashes: (location) => stashes(location, git),
    unsavedCommits: (question) => unsavedCommits(question, at(question.gitDir)),
    orphanedCommits: (question) => orphanedCommits(question, at(question.gitDir)),
    workPages: async (question) =>
      (await readWorkFiles(question, git, (bytes) => pageOf(bytes, question)))
        .map((page) => page ?? "it is a link, which is followed here only once it is committed"),
    workTexts: async (question) =>
      (await readWorkFiles(question, git, (bytes) => new TextDecoder().decode(bytes))).map((text) =>
        text ?? ""
      ),
  };
}
