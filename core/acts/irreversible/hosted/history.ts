/** The commands and requests of a forge that force or delete a ref. Git's own pushes are read in `../../git`. */
import { Table } from "../../rows/table.ts";
import { below, DELETE, type Hosted, mutation } from "./row.ts";

const DELETES = { does: "delete a branch or tag on a remote", when: DELETE, refspec: ":" };
const FORCES = { does: "overwrite a branch or tag on a remote", refspec: "+" };
const FORCE = { force: /^true$/i };

export const HISTORY: Table<Hosted> = new Table<Hosted>("rewrite", [{
  programs: "gh",
  verbs: "repo sync",
  valued: "-b --branch -s --source",
  when: ["<1>", "--force"],
  does: FORCES.does,
  shows: { Repository: "<1>", Branch: "-b --branch =default" },
  safer: "leave out --force",
  mention: false,
  matches: ["gh repo sync dana/app --force"],
  passes: ["gh repo sync dana/app", "gh repo sync --force"],
}, {
  api: "forge",
  repository: "<1>",
  ref: "<2>",
  shows: { Repository: "<1>", Ref: "<2>" },
  forms: [
    { path: below("/git/refs/(.+)"), ...DELETES },
    { path: below("/git/refs/(.+)"), ...FORCES, when: FORCE },
    { path: below("/(?:repository/|refs/)?branches/(?!.*/protection\\b)(.+)"), ...DELETES },
    { path: below("/(?:repository/|refs/)?(tags/.+)"), ...DELETES },
    { path: below("/repository/commits"), ...FORCES, when: FORCE, ref: "branch" },
    {
      path: mutation("deleteRef|branchDelete|tagDelete"),
      does: DELETES.does,
      ref: "",
      shows: { Mutation: "<1>" },
    },
    { path: mutation("updateRefs?"), ...FORCES, when: FORCE, ref: "", shows: { Mutation: "<1>" } },
  ],
  matches: [
    "gh api -X DELETE repos/a/b/git/refs/heads/main",
    "gh api -X PATCH repos/a/b/git/refs/heads/main -f sha=1a -F force=true",
    "glab api -X DELETE projects/:id/repository/branches/main",
    "curl -X DELETE https://codeberg.org/api/v1/repos/a/b/tags/v1",
    "glab api projects/1/repository/commits -f branch=main -F force=true",
    `gh api graphql -f query='mutation { deleteRef(input: {refId: "R"}) { clientMutationId } }'`,
    `gh api graphql -f query='mutation { updateRef(input: {refId: "R", force: true}) { clientMutationId } }'`,
  ],
  passes: ["gh api -X PATCH repos/a/b/git/refs/heads/main -f sha=1a", "gh api repos/a/b/git/refs/heads/main"],
}], { variableVerb: "never" });
