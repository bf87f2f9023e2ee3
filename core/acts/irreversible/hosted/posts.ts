/** The commands and requests that post in public, or on a repository that they name. */
import { Table } from "../../rows/table.ts";
import { below, type Hosted, mutation, WRITE } from "./row.ts";

const POSTS = {
  gist: { does: "share files in a gist or snippet, which anyone with its link can read" },
  paste: { does: "share text on a paste site, where anyone with its link can read it" },
  forge: { does: "post on someone else's repository", safer: "put the text in a file for the owner to post" },
  social: { does: "post on a social network", safer: "put the text in a file for the owner to post" },
  cms: { does: "publish on a website", safer: "save it as a draft" },
} as const;
const LIVE = /^(publish(ed)?|public|live|future|scheduled|sent|confirmed)$/i;

const TEXT = {
  Title: "-t --title",
  Text: "-b --body -m --message -d --description -c --comment",
  "Text from": "-F --body-file",
};
const ON_FORGE = {
  ...POSTS.forge,
  shows: TEXT,
  mention: false,
  unless: "-w --web --dry-run --delete-last --delete",
} as const;
const VALUED =
  "-R --repo -t --title -b --body -F --body-file -l --label -a --assignee -m --milestone --message -B --base -H --head";
const IN_BODY = { Title: "title", Text: "body description text status content commentary message" };
const IN_CMS = { ...POSTS.cms, shows: { Site: "<host>", Title: "title" } };

export const PUBLIC: Table<Hosted> = new Table<Hosted>("post", [{
  programs: "gh hub",
  verbs: "gist create|new|edit",
  ...POSTS.gist,
  valued: "-d --desc -f --filename -a --add -r --remove",
  shows: { Files: "<operands> -a --add", Description: "-d --desc", Text: "<stdin>" },
  matches: ["gh gist new a.txt"],
  passes: ["gh gist view 5b0e"],
}, {
  programs: "gh",
  ...ON_FORGE,
  repository: "-R --repo $GH_REPO",
  forms: [
    { verbs: "pr review", valued: "-R --repo -b --body -F --body-file" },
    { verbs: "issue|pr|discussion create|new|comment", valued: VALUED },
    { verbs: "issue|pr|discussion edit", valued: VALUED, when: "-t --title -b --body -F --body-file" },
    { verbs: "issue|pr close|reopen", valued: "-R --repo -c --comment -r --reason", when: "-c --comment" },
  ],
  matches: [
    "gh pr review -a https://github.com/a/b/pull/1",
    "GH_REPO=a/b gh issue create",
    "gh pr edit 1 -R a/b -b Hi",
    "gh discussion edit 1 -R a/b -b Hi",
    "gh pr close 1 -R a/b -c No",
  ],
  passes: [
    "gh issue comment 4 -b https://github.com/a/b/issues/1",
    "gh issue create -R a/b --web",
    "gh pr create",
  ],
}, {
  programs: "glab",
  valued: `${VALUED} -d --description`,
  forms: [
    {
      verbs: "issue|mr|incident create|new|note|comment|update",
      ...ON_FORGE,
      repository: "-R --repo $GITLAB_REPO",
    },
    {
      verbs: "snippet create|new",
      ...POSTS.gist,
      valued: "-v --visibility -f --filename",
      when: { "-v --visibility": /^public$/i },
      shows: { Files: "<operands>", Title: "-t --title" },
      mention: false,
    },
  ],
  matches: ["glab mr note 1 -R a/b -m Hi", "glab snippet create -v public a.txt"],
  passes: ["glab mr note 1 -m Hi", "glab snippet create -t Notes a.txt"],
}, {
  programs: "tea",
  verbs: "issues|issue|i|pulls|pull|pr create|c, comment|c",
  ...ON_FORGE,
  valued: "-r --repo -l --login -t --title -d --description",
  repository: "-r --repo",
  shows: { ...TEXT, Comment: "<2>" },
  matches: ["tea comment --repo a/b 1 Hi"],
  passes: ["tea issues create -t Fix"],
}, {
  ...POSTS.social,
  programs: "toot xurl bird bsky twitter",
  verbs: "post|tweet|reply|quote|repost|retweet|reblog",
  shows: { Text: "<operands> <stdin>" },
  unless: "--dry-run",
  mention: false,
  matches: ["toot post Hello", "xurl reply 1 Hello"],
  passes: ["toot timeline", "bsky search post"],
}, {
  ...POSTS.social,
  programs: "twurl xurl",
  valued: "-X --request-method --method -d --data -H --host -A --header",
  when: [{ "<operands>": /\/(tweets|retweets|statuses\/(update|retweet).*)$/ }, "-d --data"],
  shows: { Text: "-d --data" },
  mention: false,
  matches: ["twurl -d status=Hello /1.1/statuses/update.json"],
  passes: ["xurl /2/tweets"],
}, {
  ...POSTS.cms,
  programs: "wp",
  verbs: "** post create|update",
  when: { "--post_status": LIVE },
  valued: "--post_status",
  shows: { Site: "--url --ssh", Title: "--post_title", Post: "<1>" },
  mention: false,
  matches: ["wp @live post update 7 --post_status=publish"],
  passes: ["wp post create --post_title=Launch", "wp post list --post_status=publish"],
}, {
  ...POSTS.paste,
  programs: "nc ncat netcat",
  verbs: "termbin.com",
  mention: false,
  matches: ["cat build.log | nc termbin.com 9999"],
  passes: ["nc -z localhost 9999"],
}, {
  ...POSTS.paste,
  api: "web",
  when: WRITE,
  path:
    /^(0x0\.st|paste\.rs|dpaste\.(com|org)|pastebin\.com|transfer\.sh|(litterbox\.)?catbox\.moe|file\.io)(\/|$)/,
  shows: { Site: "<host>" },
  matches: ["curl -F file=@build.log https://0x0.st"],
  passes: ["curl https://paste.rs/abc"],
}, {
  api: "forge",
  when: WRITE,
  shows: IN_BODY,
  forms: [
    {
      path: /^gists(\/[^/]+(\/comments)?)?$/,
      ...POSTS.gist,
      shows: { Description: "description", Text: "content body" },
    },
    {
      path: /(^|\/|^graphql\/create)[sS]nippets?$/,
      ...POSTS.gist,
      when: { "visibility visibilityLevel": /^public$/i },
    },
    {
      path: below(
        "/(?:issues|pulls|pullrequests|merge_requests|discussions|commits)(?:/[^/]+|/comments/[^/]+|/.+/(?:comments|replies|reviews|notes|discussions))?",
      ),
      ...POSTS.forge,
      repository: "<1>",
    },
    { path: mutation("createIssue|mergeRequestCreate"), ...POSTS.forge, repository: "projectPath" },
  ],
  matches: [
    ...["gh api gists -f 'files[a][content]=x'", "glab api snippets -f visibility=public"],
    "gh api repos/a/b/pulls/1/comments/2/replies -f body=Hi",
    `glab api graphql -f query='mutation { createIssue(input: {projectPath: "a/b"}) { errors } }'`,
  ],
  passes: ["gh api 'repos/{owner}/{repo}/issues' -f title=Fix", "glab api projects/:id/issues -f title=Fix"],
}, {
  api: "web",
  when: WRITE,
  forms: [
    {
      path: new RegExp(
        `^(?:${
          [
            String.raw`api\.(?:x|twitter)\.com/.*(?:tweets|statuses/(?:update|retweet).*)`,
            "[^/]+/api/v1/statuses(?:/[^/]+(?:/reblog)?)?",
            String.raw`[^/]+/xrpc/com\.atproto\.repo\.(?:createRecord|putRecord|applyWrites)`,
            String.raw`api\.linkedin\.com/\w+/(?:ugcPosts|posts|shares|socialActions/.+/comments)`,
            String.raw`graph\.(?:facebook|instagram|threads)\.\w+/.*/(?:feed|photos|comments|\w+_publish)`,
            String.raw`\w+\.reddit\.com/api/(?:submit|comment)`,
          ].join("|")
        })$`,
      ),
      ...POSTS.social,
      shows: { Site: "<host>", ...IN_BODY },
    },
    {
      path:
        /\/(?:wp\/v2\/(?:sites\/[^/]+\/)?|ghost\/api\/(?:\w+\/)?admin\/)(?:posts|pages)(?:\/[^/]+)?$|^api\.medium\.com\/.*\/posts$/,
      when: [WRITE, { "status publishStatus": LIVE }],
      ...IN_CMS,
    },
    { path: /^dev\.to\/api\/articles\b/, when: { published: /^true$/ }, ...IN_CMS },
    { path: /^api\.(?:contentful|webflow)\.com\/.*\/(?:publish(?:ed)?|live)$/, ...IN_CMS },
  ],
  matches: [
    "curl https://mastodon.example/api/v1/statuses -F status=Hello",
    `curl 'https://blog.example/ghost/api/admin/posts/?source=html' --json '{"posts": [{"status": "published"}]}'`,
    `curl https://dev.to/api/articles -d '{"article": {"published": true}}'`,
    "curl -X PUT https://api.contentful.com/spaces/a/entries/b/published",
  ],
  passes: [
    "curl https://blog.example/wp-json/wp/v2/posts -d title=Launch",
    "curl 'https://blog.example/wp-json/wp/v2/posts?status=publish'",
    "curl http://localhost:8080/wp-json/wp/v2/posts -d status=publish",
  ],
}], { variableVerb: "never" });
