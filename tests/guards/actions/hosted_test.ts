import assert from "node:assert/strict";
import { APPS, judge, missedCases } from "./world.ts";

async function expectAll(action, calls) {
  for (const call of calls) {
    assert.equal((await judge(await APPS.clean(), call)).action, action, JSON.stringify(call));
  }
}

for (const group of ["repositories", "public"]) {
  Deno.test(`the cases of ${group} get their labels`, async () =>
    assert.deepEqual(await missedCases(group), []));
}

Deno.test("other spellings are asked about", () =>
  expectAll("ask", [
    'gh api -X DELETE "repos/$REPO"',
    'curl -X PATCH "$GITHUB_API_URL/repos/dana/app" -d "{\\"private\\": $HIDDEN}"',
    "curl --request DELETE https://gitlab.example/api/v4/projects/dana%2Fapp",
    "gh api -X PATCH repos/dana/app --input missing.json",
    "gh secret set -f .env",
    "gh issue comment 1 -R example-vendor/app -b Hi",
    "gh issue create -R gitea.example/dana/app -t Hi",
    'gh issue create -R "$OTHER" -t Hi',
    `curl https://api.x.com/2/tweets --json '{"text": "Hi"}'`,
    ["mcp__github__update_repository", { owner: "dana", repo: "app", private: false }],
    ["mcp__gitlab__delete_issue", { project_id: "dana/app", issue_iid: 1 }],
    ["mcp__gitlab__create_merge_request_note", { project_id: "vendor/tool", body: "Hi" }],
    ["mcp__github__issue_write", { method: "create", owner: "vendor", repo: "tool", title: "Hi" }],
    ["mcp__github__create_gist", { content: "x" }],
    ["mcp__bluesky__create-post", { text: "Hi" }],
    ["mcp__mastodon__post_status", { status: "Hi" }],
    ["mcp__x__reply_to_tweet", { text: "Hi" }],
    ["mcp__wordpress__wp_update_post", { id: 1, status: "publish" }],
    ["mcp__contentful__publish_entry", { entryId: "a" }],
  ]));

Deno.test("near misses pass", () =>
  expectAll("allow", [
    "gh pr comment https://github.com/Dana/App/pull/7 -b Hi",
    "gh issue create -R dana/notes -t Hi",
    "gh api repos/dana/app/pulls/1/comments/2/replies -f body=Hi",
    "gh api repos/example-vendor/tool/issues",
    "gh api -X DELETE repos/dana/app/issues/comments/1",
    "gh api graphql -f query='query { repository(name: \"deleteIssue\") { id } }'",
    "brew install gh hub tea",
    ["mcp__github__delete_repository_label", { owner: "dana", repo: "app", name: "bug" }],
    ["mcp__github__list_issue_comments", { owner: "vendor", repo: "tool" }],
    ["mcp__github__create_repository", { name: "new", private: true }],
    ["mcp__linear__create_issue", { title: "Hi" }],
    ["mcp__slack__post_message", { text: "Hi" }],
    ["mcp__twitter__get_tweet", { id: "1" }],
    ["mcp__typefully__create_draft", { content: "Hi" }],
    ["mcp__wordpress__list_posts", { status: "publish" }],
    ["mcp__wordpress__create_post", { title: "Hi" }],
  ]));

Deno.test("a question says where a post goes and how it starts, and shows no secret's value", async () => {
  const app = await APPS.clean();
  const post = await judge(app, "gh issue comment 41 -R example-vendor/tool --body 'Same here.'");
  assert.match(
    post.question,
    /someone else's repository\?\nRepository: example-vendor\/tool\nText: Same here\./,
  );
  for (
    const command of [
      "gh secret set KEY --body hunter2",
      "gh secret set KEY -b hunter2",
      "glab variable set KEY hunter2",
    ]
  ) {
    const { question, reason } = await judge(app, command);
    assert.match(question, /Repository: github.com\/dana\/app\nSecret: KEY/);
    assert.doesNotMatch(question + reason, /hunter2/);
  }
});
