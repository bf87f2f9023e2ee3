/** The commands and requests that delete, archive, transfer or expose a repository, or change its secrets. */
import { Table } from "../../rows/table.ts";
import { below, DELETE, type Hosted, mutation } from "./row.ts";

const ADMINISTERS = {
  delete: { does: "delete a repository" },
  archive: { does: "archive a repository" },
  transfer: { does: "transfer a repository" },
  expose: { does: "change who can see a repository" },
  setSecret: {
    does: "set a secret, whose old value cannot be read back",
    secret: "<2> -b --body -v --value",
  },
  deleteSecret: { does: "delete a secret" },
  deleteIssue: { does: "delete an issue", safer: "close it instead" },
  deleteOther: { does: "delete something for good on a forge" },
  unprotect: { does: "remove a branch's protection" },
} as const;
const { archive, transfer, expose, setSecret, deleteSecret, deleteIssue, deleteOther, unprotect } =
  ADMINISTERS;

const NAMED = "-R --repo $GH_REPO $GITLAB_REPO";
const REPOSITORY = { Repository: `<1> ${NAMED}` };
const SECRET = {
  valued:
    "-b --body -e --env -o --org -a --app -f --env-file -r --repos -v --visibility --value -g --group -s --scope -t --type -d --description",
  shows: {
    Secret: "<1>",
    "From the file": "--env-file",
    Organisation: "-o --org -g --group",
    Repository: NAMED,
    Environment: "-e --env",
  },
};
const SECRETS = "/(?:environments/[^/]+|actions|dependabot|codespaces)/secrets/([^/]+)";
const SENT = "value data encrypted_value";
const IN_API = { Repository: "<1>", Secret: "<2>" };

export const REPOSITORIES: Table<Hosted> = new Table<Hosted>("administer", [{
  programs: "gh glab",
  valued: "-R --repo",
  shows: REPOSITORY,
  forms: [
    { verbs: "repo delete", ...ADMINISTERS.delete },
    {
      verbs: "repo|project transfer",
      ...transfer,
      valued: "-t --target-namespace",
      shows: { ...REPOSITORY, To: "-t --target-namespace" },
    },
    {
      verbs: "repo edit",
      ...expose,
      valued: "--visibility -d --description -h --homepage --default-branch --add-topic --remove-topic",
      when: "--visibility",
      shows: { ...REPOSITORY, Becomes: "--visibility" },
      mention: /\srepo edit\b[^\n]{0,200}--visibility/,
    },
    {
      verbs: "repo|project update",
      ...archive,
      valued: "-d --description",
      when: "--archive",
      mention: false,
    },
    {
      verbs: "repo create|new",
      does: "put a checkout's whole history in public",
      valued: "-s --source -r --remote -d --description -h --homepage -t --team",
      when: ["--public", "--push"],
      safer: "create it with --private",
      mention: false,
    },
    { verbs: "secret set", ...SECRET, ...setSecret, unless: "--no-store" },
    { verbs: "secret delete|remove, repo deploy-key delete, deploy-key delete", ...SECRET, ...deleteSecret },
    { verbs: "issue delete|del", ...deleteIssue, shows: { Issue: "<1>", Repository: NAMED } },
    {
      verbs: "gist|project|mr delete|del, project field-delete",
      ...deleteOther,
      valued: "--owner --id",
      shows: { Target: "<1> --id" },
    },
    {
      verbs: "codespace|cs delete",
      does: "delete a codespace, even if it has unsaved work",
      valued: "-c --codespace",
      when: "-f --force",
      shows: { Codespace: "-c --codespace" },
      safer: "leave out --force",
    },
  ],
  matches: [
    ...["gh repo delete", "glab repo transfer a/b -t c", "gh repo edit --visibility public"],
    ...["glab repo update --archive", "gh repo create b --public --source . --push", "gh secret set KEY"],
    ...["gh -R a/b secret remove KEY", "glab issue del 3", "gh gist delete 5b0e"],
    ...["gh project field-delete --id F1", "gh cs delete --all -f"],
  ],
  passes: ["gh repo edit -d x", "glab repo archive a/b", "gh repo create b --public", "gh label delete bug"],
}, {
  programs: "gh",
  verbs: "repo archive",
  ...archive,
  shows: REPOSITORY,
  matches: ["gh repo archive a/b"],
  passes: ["gh repo unarchive a/b"],
}, {
  programs: "glab",
  valued: "-R --repo",
  forms: [
    { verbs: "variable|var set|new|create|update", ...SECRET, ...setSecret },
    { verbs: "variable|var delete|remove", ...SECRET, ...deleteSecret },
  ],
  matches: ["glab variable update KEY value", "glab var delete KEY"],
  passes: ["glab variable list", "gh variable set NAME -b x"],
}, {
  programs: "hub",
  verbs: "delete",
  ...ADMINISTERS.delete,
  shows: REPOSITORY,
  mention: false,
  matches: ["hub delete -y a/b"],
  passes: ["hub branch --delete x"],
}, {
  programs: "hf huggingface-cli",
  verbs: "repo|repos delete",
  valued: "--repo-type --token",
  ...ADMINISTERS.delete,
  shows: { Name: "<1>" },
  mention: false,
  matches: ["hf repo delete dana/model"],
  passes: ["hf cache delete"],
}, {
  programs: "tea",
  valued: "-l --login -r --repo -O --owner -n --name",
  forms: [
    {
      verbs: "repos|repo delete|rm",
      ...ADMINISTERS.delete,
      shows: { Owner: "-O --owner", Repository: "-n --name <1>" },
    },
    { verbs: "organizations|organization|org delete|rm", ...deleteOther, shows: { Organisation: "<1>" } },
    { verbs: "** secrets|secret create|add|set", ...setSecret, shows: { Secret: "<1>" } },
    { verbs: "** secrets|secret delete|remove|rm", ...deleteSecret, shows: { Secret: "<1>" } },
  ],
  matches: [
    "tea repos rm --name b",
    "tea org delete a",
    "tea actions secrets set K v",
    "tea actions secrets rm K",
  ],
  passes: ["tea repos list"],
}, {
  api: "forge",
  shows: { Repository: "<1>" },
  forms: [
    { path: below(""), when: DELETE, ...ADMINISTERS.delete },
    {
      path: below(""),
      when: "private is_private visibility",
      ...expose,
      shows: { Repository: "<1>", Private: "private is_private", Becomes: "visibility" },
    },
    { path: below(""), when: { archived: /^true$/i }, ...archive },
    { path: below("/archive"), ...archive },
    { path: below("/transfer"), ...transfer, shows: { Repository: "<1>", To: "new_owner namespace" } },
    {
      path: below(`(?:${SECRETS}|/(?:variables|keys|deploy_keys)/([^/]+))`),
      when: DELETE,
      ...deleteSecret,
      shows: IN_API,
    },
    { path: below(`(?:${SECRETS}|/variables(?:/([^/]+))?)`), ...setSecret, secret: SENT, shows: IN_API },
    {
      path: new RegExp(`^(?:orgs|groups)/([^/]+)(?:${SECRETS}|/variables(?:/([^/]+))?)$`),
      does: "change or delete an organisation's secret",
      secret: SENT,
      shows: { Organisation: "<1>", Secret: "<2>" },
    },
    {
      path: below("/issues/([^/]+)"),
      when: DELETE,
      ...deleteIssue,
      shows: { Repository: "<1>", Issue: "<2>" },
    },
    {
      path: below("/(?:branches/.+/protection|(?:protected_branches|rulesets)/.+)"),
      when: DELETE,
      ...unprotect,
    },
    {
      path: /^((?:orgs|groups|gists|snippets)\/[^/]+)$/,
      when: DELETE,
      ...deleteOther,
      shows: { Target: "<1>" },
    },
    {
      path: mutation(
        "(?:archive|delete|transfer)Repository|delete(?:Issue|Discussion|ProjectV2|BranchProtectionRule)",
      ),

      does: "delete or archive something on a forge",
      shows: { Mutation: "<1>" },
    },
  ],
  matches: [
    ...["http DELETE api.github.com/repos/a/b", "glab api -X PUT projects/1 -f visibility=public"],
    `curl -X PATCH https://api.github.com/repos/a/b -d '{"archived": true}'`,
    ...["glab api -X POST projects/a%2Fb/archive", "hub api repos/a/b/transfer -f new_owner=c"],
    ...[
      "gh api -X DELETE repos/a/b/actions/secrets/K",
      "gh api -X PUT repos/a/b/environments/live/secrets/K",
    ],
    ...["gh api -X DELETE orgs/a/actions/secrets/K", "glab api -X DELETE projects/1/issues/2"],
    ...[
      "gh api -X DELETE repos/a/b/branches/main/protection",
      "wget --method DELETE https://api.github.com/gists/5b",
    ],
    `gh api graphql -f query='mutation { deleteIssue(input: {issueId: "I"}) { clientMutationId } }'`,
  ],
  passes: [
    "gh api -X PATCH repos/a/b -f description='private: no'",
    "gh api -X DELETE repos/a/b/actions/caches/1",
    "curl -X DELETE http://localhost:3000/api/v1/repos/a/b",
    "curl -X DELETE https://example.com/projects/1",
  ],
}], { variableVerb: "never" });
