/** The writes to GitHub's and GitLab's APIs that merge, commit or deploy, by their paths below a repository's. */
import { type ForgeRow, MERGE, UPDATE } from "./row.ts";

const WRITE_FILE = { does: "write file", isCommit: true, branch: "branch", files: "<1>" };
const DEFAULT_BRANCH = { path: /^$/, does: "change the default branch", when: "default_branch" };

export const FORGE_ROUTES: readonly ForgeRow[] = [{
  api: "github",
  targets: "<1>",
  forms: [
    { path: /^pulls\/([^/]+)\/merge(-async)?$/, ...MERGE },
    { path: /^pulls\/([^/]+)\/update-branch$/, ...UPDATE },
    { path: /^merges$/, does: "merge into", isCommit: true, branch: "base", source: "head" },
    { path: /^merge-upstream$/, does: "sync", isCommit: true, branch: "branch" },
    { path: /^contents\/(.+)$/s, ...WRITE_FILE },
    { path: /^git\/refs(?:\/(.+))?$/s, does: "write", isCommit: true, targets: "<1> ref", ref: "<1> ref" },
    { path: /^branches\/(.+)\/rename$/s, does: "rename branch", isCommit: true },
    { path: /^actions\/workflows\/(.+)\/dispatches$/s, does: "run workflow", isWorkflow: true, on: "ref" },
    { path: /^(?:actions\/\w+|check-\w+)\/([^/]+)\/(rerun|rerequest)/, does: "rerun" },
    { path: /^actions\/runs\/([^/]+)\/(approve|pending_deployments|deployment_)/, does: "approve run" },
    { path: /^(dispatches|deployments|pages|pages\/builds|pages\/deployments)$/, does: "write to" },
    {
      path: /^releases(?:\/(?!generate-notes)([^/]+))?$/,
      does: "publish release",
      unless: { draft: /^true$/ },
      targets: "tag_name <1>",
    },
    DEFAULT_BRANCH,
  ],
  matches: [
    ...["gh api -XPUT repos/a/b/pulls/1/merge", "gh api -XPUT repos/a/b/pulls/1/update-branch"],
    ...["gh api repos/a/b/merges -f base=main", "gh api repos/a/b/merge-upstream -f branch=main"],
    ...["gh api -XDELETE repos/a/b/contents/x.md", "gh api -XPATCH repos/a/b/git/refs/heads/main"],
    ...[
      "gh api -XPOST repos/a/b/branches/x/rename",
      "gh api -XPOST repos/a/b/actions/workflows/x/dispatches",
    ],
    ...["gh api -XPOST repos/a/b/actions/runs/1/rerun", "gh api -XPOST repos/a/b/actions/runs/1/approve"],
    ...["gh api -XPOST repos/a/b/pages/builds", "gh api -XPATCH repos/a/b -f default_branch=next"],
    `curl https://api.github.com/repos/a/b/releases -d '{"tag_name": "v1"}'`,
  ],
  passes: [
    ...["gh api repos/a/b/pulls/1/merge", "gh api repos/a/b/issues -f title=Fix"],
    `curl https://api.github.com/repos/a/b/releases --json '{"draft": true}'`,
    "curl -G https://api.github.com/repos/a/b/releases -d page=2",
  ],
}, {
  api: "gitlab",
  targets: "<1>",
  forms: [
    { path: /^(?:merge_requests(?=.*\/merge$)|merge_trains\/merge_requests)\/([^/]+)/, ...MERGE },
    { path: /^merge_requests\/([^/]+)\/rebase$/, ...UPDATE },
    { path: /^repository\/files\/(.+)$/s, ...WRITE_FILE },
    {
      path: /^repository\/commits(?:\/[^/]+\/(?:cherry_pick|revert))?$/,
      does: "commit to",
      isCommit: true,
      branch: "branch",
    },
    { path: /^repository\/branches(?:\/([^/]+))?$/, does: "write", isCommit: true, branch: "<1> branch" },
    { path: /^repository\/tags$/, does: "write tag", isCommit: true, targets: "tag_name" },
    { path: /^(?:trigger\/)?pipeline$/, does: "run a pipeline on", targets: "ref" },
    { path: /^((?:pipelines|jobs|pipeline_schedules)\/[^/]+)\/(retry|play)$/, does: "run" },
    { path: /^(deployments(?:\/[^/]+\/approval)?)$/, does: "write to" },
    { path: /^releases$/, does: "publish release", targets: "tag_name" },
    DEFAULT_BRANCH,
  ],
  matches: [
    ...[
      "glab api -XPUT projects/1/merge_requests/2/merge",
      "glab api -XPUT projects/1/merge_requests/2/rebase",
    ],
    ...["glab api -XPUT projects/1/repository/files/x.md", "glab api -XPOST projects/1/repository/commits"],
    ...["glab api -XPOST projects/1/repository/branches", "glab api -XPOST projects/1/repository/tags"],
    ...["glab api -XPOST projects/1/jobs/2/play", "glab api -XPOST projects/1/deployments"],
    ...["glab api -XPOST projects/1/releases", "glab api -XPUT projects/:id -f default_branch=next"],
    "curl -F ref=main https://gitlab.example/api/v4/projects/a%2Fb/trigger/pipeline",
  ],
  passes: ["glab api projects/1/releases", "glab api projects/1/issues -f title=Fix"],
}];

export const APIS = {
  github: {
    /** Splits a path into the repository and the rest. */
    repository:
      /^(?:repos\/([^/]*[$`][^/]*(?=\/(?:pulls|merges?|contents|git|actions|releases|pages)\b)|[^/]+\/[^/]+)|repositories\/\d+)(?:\/(.*))?$/s,
    mutations:
      /\b(mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|updatePullRequestBranch|mergeBranch|createCommitOnBranch|(create|update|delete)Refs?|createDeployment|approveDeployments|rerequestCheckSuite)(?=[\s,]*[(#])/g,
  },
  gitlab: {
    repository: /^projects\/(?:\d+|(:\w+(?:\/:\w+)*|[^/]+))(?:\/(.*))?$/s,
    mutations:
      /\b(mergeRequestAccept|commitCreate|createBranch|tagCreate|pipeline(Create|Retry|SchedulePlay)|job(Play|Retry)|releaseCreate)(?=[\s,]*[(#])/g,
  },
};
