import assert from "node:assert/strict";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { jointText } from "../../../core/verdict.ts";
import { shared } from "../../support/home.ts";
import { judge, makeApp, missedCases } from "./world.ts";

/** Sam has pushed to `pair`, under Dana's last commit, and to `squashed`, which main has. `gone` is only on the remote. */
const team = shared(async (home) => {
  const app = await makeApp(home);
  const script = `set -e; cd app
    add() { echo $1 >$1; git add $1; git commit -qm "Add $1" --author "$2 <$2@home.example>"; }
    pushed() { git update-ref refs/remotes/origin/$1 HEAD; }
    git switch -qc pair main; add a Sam; add b Dana; pushed pair
    git switch -qc squashed main; add c Sam; pushed squashed
    git switch -q --detach main; add d Dana; pushed gone
    git switch -q main; add c Dana; pushed main; git switch -q topic
    git remote add backup https://example.com/app.git; git config remote.backup.push '+refs/heads/*:refs/heads/*'`;
  const { code, all } = await home.run(["sh", "-c", script]);
  assert.equal(code, 0, all);
  return app;
});

async function expectAll(action, calls) {
  for (const call of calls) {
    assert.equal((await judge(await team(), call)).action, action, JSON.stringify(call));
  }
}

Deno.test("the cases of history get their labels", async () =>
  assert.deepEqual(await missedCases("history"), []));

Deno.test("what others rely on, or what is nowhere else, is asked about", () =>
  expectAll("ask", [
    "git push -f origin pair",
    "git push --force-with-lease origin topic:pair",
    "git switch pair && git rebase main && git push --force-with-lease",
    "git checkout main && git checkout README.md && git push -f",
    "git push origin -d pair",
    "git push origin --del gone",
    "git branch -D topic && git push origin :topic",
    "git push -f --tags",
    "git push --prune origin 'refs/heads/*:refs/heads/*'",
    'git push -f origin "$BRANCH"',
    "git push backup main",
    "git -c remote.origin.mirror=true push",
    "jj bookmark set main -B -r @- && jj git push -b main",
    ["mcp__git__git_push", { branch: "main", force: true }],
    ["mcp__github__delete_branch", { owner: "dana", repo: "app", branch: "pair" }],
  ]));

Deno.test("one's own topic branch, and a merged one, pass", () =>
  expectAll("allow", [
    "git push -f",
    'git push -f origin "$(git branch --show-current)"',
    "git switch -c new && git push -fu origin HEAD",
    "git rebase --continue && git push --force-with-lease",
    "git push --force-with-lease origin pair~1:pair",
    "git push origin --delete squashed done topic",
    "git push origin main +topic",
    "jj git push -b main",
    "gh api -X DELETE repos/dana/app/git/refs/heads/squashed",
    ["mcp__git__git_push", { branch: "topic", force: true }],
    ["mcp__git__git_push", { branch: "main" }],
  ]));

Deno.test("an ordinary push is no rewrite, so it starts no guard", async () => {
  for (
    const command of ["git push -u origin main --follow-tags", "git push origin HEAD:main", "git push -nf"]
  ) {
    const acts = await readCall(shellCall(command, "/home/dana/app"), bareHost("/home/dana"));
    assert.deepEqual(acts.filter(({ kind }) => kind === "rewrite"), [], command);
  }
});

Deno.test("the question shows the lost commits and whose they are, unless another question does", async () => {
  const { question, questions: [own] } = await judge(await team(), "git push -f origin topic:pair");
  assert.deepEqual(question.split("\n").slice(1, 4), [
    "Changes: pair at github.com/dana/app",
    "Loses 2 commits: Add b; Add a",
    "Lost work is by: Sam",
  ]);
  assert.equal(jointText([own, { text: "Publish by force?", alsoShows: own.about }]), "Publish by force?");
  assert.match(jointText([own, { text: "Publish by force?", alsoShows: ["another"] }]), /these 2 things/);
});
