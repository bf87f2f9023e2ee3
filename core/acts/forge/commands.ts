/** The commands of gh and glab that merge, commit or deploy. */
import { type ForgeRow, MERGE, UPDATE } from "./row.ts";

const CLIENT = {
  anyProgram: true,
  variableVerb: "never",
  valued: "-R --repo",
  repository: "-R --repo",
  targets: "<1>",
} as const;

const RELEASE = {
  does: "publish release",
  valued: "-n --notes -F --notes-file -t --title --target --discussion-category --notes-start-tag --tag",
  unless: "-d --draft",
};
const RELEASE_EDIT = { ...RELEASE, verbs: "release edit", details: ["--target", "--tag"] };
/** These take the repository as their operand, and may ignore the variable. */
const ON_REPOSITORY = { repository: "<1>", variable: "" };

const MR_CREATE = {
  verbs: "mr create|new",
  valued: `-t --title -d --description -s --source-branch -b --target-branch -a --assignee -l --label -m
    --milestone -H --head -i --related-issue --reviewer`,
  targets: "",
  mention: false,
} as const;
const PIPELINE_INPUTS = "-i --input -f --variables-from --variables --variables-env --variables-file";

export const FORGES: readonly (ForgeRow & { variable: string })[] = [{
  programs: "gh",
  ...CLIENT,
  variable: "GH_REPO",
  forms: [{
    verbs: "pr merge",
    ...MERGE,
    valued: "-b --body -F --body-file -t --subject -A --author-email --match-head-commit",
    unless: "--disable-auto",
    pullRequest: "source",
  }, {
    verbs: "pr update-branch",
    ...UPDATE,
    pullRequest: "branch",
  }, {
    verbs: "workflow run",
    does: "run workflow",
    valued: "-r --ref -f --raw-field -F --field",
    isWorkflow: true,
    on: "-r --ref",
    details: ["-f --raw-field -F --field"],
  }, {
    verbs: "run rerun",
    does: "rerun",
    valued: "-j --job",
    details: ["-j --job"],
  }, {
    verbs: "release create|new",
    ...RELEASE,
    details: ["--target"],
  }, {
    ...RELEASE_EDIT,
    when: { "--draft --prerelease --latest": /^(?!(true|t|1)$)/i },
  }, {
    ...RELEASE_EDIT,
    when: "--latest --tag",
  }, {
    verbs: "repo sync",
    ...ON_REPOSITORY,
    does: "sync",
    isCommit: true,
    valued: "-b --branch -s --source",
    // With no repository, it changes only the checkout.
    when: "<1>",
    targets: "",
    branch: "-b --branch",
    details: ["-s --source", "--force"],
  }, {
    verbs: "repo edit",
    ...ON_REPOSITORY,
    does: "change the default branch to",
    valued: "--default-branch -d --description -h --homepage --add-topic --remove-topic --visibility",
    when: "--default-branch",
    targets: "--default-branch",
    mention: false,
  }, {
    verbs: "repo create|new",
    does: "push",
    isCommit: true,
    valued: "-s --source -r --remote -d --description -h --homepage -t --team -p --template",
    when: "--push",
    targets: "",
    uploads: "-s --source",
    withoutPush: "leave out --push",
    mention: false,
  }],
  matches: [
    ...["gh pr merge 12 --squash", "gh pr update-branch", "gh workflow run deploy.yml", "gh run rerun 7"],
    ...["gh release create v1", "gh release edit v1 --draft=false", "gh release edit v1 --latest"],
    ...["gh repo sync dana/site", "gh repo edit --default-branch next", "gh repo create site --push"],
  ],
  passes: ["gh pr merge --disable-auto", "gh release create v1 -d", "gh repo sync", "gh repo create $NAME"],
}, {
  programs: "glab",
  ...CLIENT,
  variable: "GITLAB_REPO",
  forms: [{
    verbs: "mr merge|accept",
    ...MERGE,
    valued: "-m --message --squash-message --sha",
    pullRequest: "source",
  }, {
    verbs: "mr rebase",
    ...UPDATE,
    pullRequest: "branch",
  }, {
    ...MR_CREATE,
    ...MERGE,
    when: "--auto-merge",
    source: "-s --source-branch =HEAD",
    details: ["-b --target-branch"],
  }, {
    ...MR_CREATE,
    does: "push",
    isCommit: true,
    when: "--push -f --fill",
    branch: "-s --source-branch =HEAD",
    withoutPush: "leave out --push and --fill",
  }, {
    verbs: "ci|pipe|pipeline run|create|run-trig",
    does: "run a pipeline on",
    valued: `-b --branch -t --token ${PIPELINE_INPUTS}`,
    targets: "-b --branch =HEAD",
    details: [PIPELINE_INPUTS],
  }, {
    verbs: "ci|pipe|pipeline trigger|retry",
    does: "run job",
    valued: "-b --branch -p --pipeline-id",
    isWorkflow: true,
    details: ["-b --branch", "-p --pipeline-id"],
  }, {
    verbs: "schedule|sched|skd run",
    does: "run schedule",
  }, {
    verbs: "release create",
    does: "publish release",
    valued: `-n --name -r --ref -N --notes -F --notes-file -T --tag-message -D --released-at -m --milestone -a
      --assets-links`,
    details: ["-r --ref"],
  }],
  matches: [
    ...["glab mr merge 12", "glab mr rebase", "glab mr create --auto-merge", "glab mr create --fill"],
    ...["glab ci run -b main", "glab ci retry deploy", "glab schedule run 3", "glab release create v1"],
  ],
  passes: ["glab mr create -t Fix", "glab ci status"],
}];
