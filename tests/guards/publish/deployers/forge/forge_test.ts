import assert from "node:assert/strict";
import { toolFields, toolPrefix } from "../../../../../core/clients/lib/tool_names.ts";
import { CLIENTS } from "../../../../../core/clients/mod.ts";
import { publishHandler } from "../../../../../guards/publish/handler.ts";
import { cases, fixture, shared } from "../../../../support/home.ts";
import { askInProcess } from "../../../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../../../support/verdicts.ts";
import { InProcessWorld, post, printedCommands, SITES, STATE } from "../../world.ts";

const UNAPPROVED = "Each publish needs a fresh approval";
const MERGE = { owner: "dana", repo: "site", pullNumber: 12 };
const workflow = (name, ...steps) =>
  `name: ${name}\non:\n  workflow_dispatch:\n\n  release:\njobs: # never deploys\n  one:\n    steps:\n      - uses: actions/checkout@v4\n` +
  steps.map((step) => `      - ${step}\n`).join("");

/** The site is dana/site on GitHub, with a branch that has a good post and one that has a future post. */
class ForgeWorld extends InProcessWorld {
  async populate() {
    await super.populate();
    for (const [branch, date] of [["early", "2999-01-01"], ["draft", "2020-06-21"]]) {
      await this.wt.commit({ "content/posts/summer/index.md": post(date, "Summer") }, "Summer");
      await this.wt.git("push", "origin", `HEAD:refs/heads/${branch}`);
    }
    await this.site.git("remote", "set-url", "origin", "git@forge.example:dana/site.git");
    await this.other.git("remote", "set-url", "origin", "https://github.com/dana/notes");
    const files = {
      "ci.yml": workflow("Build it", "run: |\n          npm ci\n          npm test && npm run build"),
      "tests.yml": workflow("Tests", "run: npm test", "uses: peaceiris/actions-gh-pages@v4"),
      "nightly.yml": workflow("Nightly", "run: |\n          npm ci\n          ./go.sh"),
      "keyed.yml": workflow("Keyed", "run: npm run build\n        env:\n          KEY: ${{ secrets.KEY }}"),
      "odd.yml": workflow("Odd", "run: npm ci", "uses: someone/something@v1"),
    };
    for (const [name, text] of Object.entries(files)) {
      this.site.write({ [`.github/workflows/${name}`]: text });
    }
    this.site.write({
      "read.graphql": "query { viewer { login } }",
      "merge.graphql": 'mutation { mergePullRequest(input: {pullRequestId: "x"}) { clientMutationId } }',
    });
  }

  tool(tool_name, tool_input, cwd = "site") {
    return this.guard([], { input: { tool_name, tool_input, cwd: this.home.path(cwd) } });
  }

  /** Runs the first command that a block printed. */
  follow(answer, options) {
    const words = printedCommands(answer)[0].match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
    return this.guard(words.slice(1).map((word) => word.replace("THEIR EXACT WORDS", "Yes")), options);
  }

  /** Sends one of a client's recorded payloads, with `fields` changed. */
  async send(client, name, fields) {
    const handler = () => publishHandler((_host, work) => work(this.facts()));
    const recorded = JSON.parse(fixture(`payloads/${client}/${name}.json`));
    const id = "tool_use_id" in recorded ? { tool_use_id: "call" } : {};
    const payload = { ...recorded, session_id: "one", cwd: this.site.dir, ...id, ...fields };
    const program = { name: "publish-guard", onFailure: "block", handler };
    const answer = await askInProcess(program, payload, { env: this.home.env, args: ["--client", client] });
    const { systemMessage, hookSpecificOutput: output } = JSON.parse(answer.stdout || "{}");
    return { ...answer, shown: systemMessage ?? output?.permissionDecisionReason, output };
  }
}

const made = shared((home) => ForgeWorld.in(home));

/** No test changes a repository, so only the ledger and the config are put back, and git is not asked again. */
async function fresh(extra = {}) {
  const world = await made();
  Deno.removeSync(world.home.path(STATE), { recursive: true });
  world.home.mkdir(STATE);
  const config = { auto_deploy_repos: ["~/site"], principal_name: "Dana", confirm: "chat", ...extra };
  Deno.writeTextFileSync(world.home.path(SITES), JSON.stringify(config));
  return world;
}

const lines = (text) => text.trim().split(/\n\s*/);

Deno.test("each case of gh, glab and MCP gets its label, and passes in a repository that is no site", async () => {
  const world = await fresh();
  const rows = cases("deploys").filter(({ tool }) => /^(gh|glab|.*-mcp)$/.test(tool));
  assert.ok(rows.length > 30);
  for (const { command, mcp_tool, input, live } of rows) {
    const filled = JSON.parse(world.fill(JSON.stringify(input ?? {}).replace("{site}", "{SITE}")));
    const judge = (cwd) => command ? world.judge(command, cwd) : world.tool(mcp_tool, filled, cwd);
    const label = command ?? `${mcp_tool} ${JSON.stringify(input)}`;
    const namesSite = /dana\/site|"repo":"site"|\{site\}/.test(label);
    for (const [cwd, isGated] of [["site", live], ["other", live && namesSite], ["out", live && namesSite]]) {
      const answer = await judge(cwd);
      if (isGated) assert.ok(answer.stderr.includes(UNAPPROVED), `${label} in ${cwd}: ${answer.all}`);
      else assertAllowed(answer, `${label} in ${cwd}`);
    }
  }
});

Deno.test("a command is tied to a site by its repository, from any folder", async () => {
  const world = await fresh();
  const anywhere = lines(`
    gh pr merge https://github.com/Dana/Site/pull/12/files
    gh -R=dana/site pr merge 12
    gh pr --repo github.com/dana/site merge 12
    gh pr merge 12 -Rgit@forge.example:dana/site.git
    gh pr merge https://github.com/dana/site/pull/12 -R dana/notes
    glab mr merge https://gitlab.com/dana/site/-/merge_requests/3
    gh api --method=put https://api.github.com/repos/dana/site/pulls/12/merge
    gh api -XPUT /repos/dana/site/contents/a.md -f content=eA==
    glab api -X PUT projects/dana%2Fsite/merge_requests/3/merge
    gh repo sync site
    gh api -X PUT repos/{owner}/site/pulls/12/merge
    cd {WT} && gh pr merge 12
    gh api graphql -f query='mutation { createCommitOnBranch(input: {branch: {repositoryNameWithOwner: "dana/site"}}) { x } }'`);
  await world.assertBlocks({
    [UNAPPROVED]: anywhere.map((command) => [command, "other"]),
    "No approval can cover": lines(`
      GH_REPO=dana/site gh pr merge 12
      export GH_REPO=dana/site; gh api -X PUT 'repos/{owner}/{repo}/pulls/1/merge'
      sh -c 'gh run rerun 1 -R dana/site'
      $GH pr merge 12 -R dana/site`).map((command) => [command, "out"]),
    "not known until it runs": [
      'gh pr merge 1 -R "$R"',
      'gh api -X PUT "repos/$R/pulls/1/merge"',
      'cd "$D" && gh pr merge',
    ],
    "does not exist yet": [["gh repo clone dana/site new && cd new && gh pr merge 1", "out"]],
    "cannot be read": ["gh pr merge 12 '"],
  });
  assertBlocked(await world.judge("gh pr merge 12", "other", { env: { GH_REPO: "dana/site" } }), UNAPPROVED);
  await world.assertAllows(lines(`
    gh pr merge 12 -R dana/notes
    gh pr merge 12 -R someone/site
    GH_REPO=dana/notes gh pr merge 12
    gh pr merge https://github.com/dana/site-old/pull/12
    gh api -X PUT repos/dana/notes/pulls/12/merge
    gh api -X PUT repos/{owner}/notes/pulls/12/merge
    cd {OTHER} && gh workflow run deploy.yml`));
});

Deno.test("each tool's own options decide", async () => {
  const world = await fresh();
  await world.assertBlocks({
    [UNAPPROVED]: lines(`
      gh pr merge 12 --disable-auto=false
      gh pr merge 12 --body --help
      gh pr update-branch 12
      gh release create v1 -d=false
      gh release create v1 --notes --draft
      gh release edit v1 --draft=false
      gh repo edit --default-branch next
      gh api repos/:owner/:repo/dispatches -f event_type=go
      gh api -X PATCH repos/dana/site/git/refs/heads/main -f sha=abc
      gh api -X POST repos/dana/site/pages/builds
      gh api -X POST repos/dana/site/actions/runs/1/rerun-failed-jobs
      gh api repos/dana/site/releases --input missing.json
      gh api graphql -F query=@merge.graphql
      gh api graphql -F query=@missing.graphql
      gh api graphql -f query='mutation M { m: enablePullRequestAutoMerge (input: {}) { x } }'
      glab api graphql -f query='mutation { mergeRequestAccept(input: {}) { errors } }'
      glab api projects/:id/pipeline -f ref=main
      glab pipeline run -b main
      glab ci retry 224356863
      glab release create v1`),
    "No approval can cover": [
      `gh api graphql -f query="$(cat q)"`,
      "cp merge.graphql read.graphql && gh api graphql -F query=@read.graphql",
      "for n in $(cat list); do gh pr merge $n; done",
      "git commit -m x && gh pr merge 12",
    ],
    "and run `git push` as a command of its own": [
      "gh repo create x --source . --push",
      "glab mr create --fill",
    ],
  });
  await world.assertAllows(lines(`
    gh pr merge 12 --disable-auto
    gh pr merge --help
    gh pr comment 12 --body "gh pr merge"
    gh pr create --title merge --fill
    gh release create v1 -d
    gh release edit v1 --notes x
    gh repo sync
    gh run cancel 1
    gh api -X GET repos/dana/site/contents/a.md -f ref=main
    gh api repos/dana/site/issues/1/comments -f body=merges
    gh api "repos/dana/site/pulls/$N/reviews" -f event=APPROVE
    gh api "repos/$REPO/issues/1/comments" -f body=x
    gh api repos/dana/site/releases -f tag_name=v1 -F draft=true
    gh api repos/dana/site/releases/generate-notes -f tag_name=v1
    gh api graphql -F query=@read.graphql
    gh api graphql -f query="query { node(id: $ID) { id } }"
    gh api graphql -f query='mutation { addComment(input: {body: "x"}) { x } }'
    echo '{"query": "{ viewer { login } }"}' | gh api graphql --input -
    glab api projects/:id/merge_requests/3/notes -f body=x
    glab mr create --title x
    echo gh pr merge 12`));
});

Deno.test("a workflow is gated unless its name or file shows that it does not deploy", async () => {
  const world = await fresh();
  const run = (names) => names.map((name) => `gh workflow run '${name}'`);
  await world.assertBlocks({
    [UNAPPROVED]: run([
      "tests.yml",
      "Tests",
      "nightly.yml",
      "keyed.yml",
      "odd.yml",
      "4711",
      "build.yml",
      "test-and-ship.yml",
    ]),
  });
  await world.assertAllows([
    ...run(["ci.yml", "build it", "lint.yml", "Unit tests"]),
    "gh api repos/dana/site/actions/workflows/ci.yml/dispatches -f ref=main",
    "glab ci retry lint",
  ]);
});

Deno.test("a write to a branch that is known not to be live passes", async () => {
  const toDraft = lines(`
    gh api -X PUT repos/dana/site/contents/a.md -f branch=draft
    gh api repos/dana/site/merges -f base=draft -f head=main
    gh api repos/dana/site/git/refs -f ref=refs/heads/draft
    gh repo sync dana/site -b draft
    gh pr update-branch draft
    gh api graphql -f b=draft -f query='mutation($b: String) { createCommitOnBranch(input: {branch: {repositoryNameWithOwner: "dana/site", branchName: $b}}) { x } }'`);
  const push = (branch) => ["mcp__github__push_files", { ...MERGE, branch, files: [] }];
  let world = await fresh();
  await world.assertBlocks({ [UNAPPROVED]: toDraft });
  assertBlocked(await world.tool(...push("draft")), UNAPPROVED);

  world = await fresh({ sites: { "~/site": { live_branches: ["main"] } } });
  await world.assertAllows(toDraft);
  assertAllowed(await world.tool(...push("draft")));
  for (const branch of ["main", "refs/heads/main", undefined]) {
    assertBlocked(await world.tool(...push(branch)), UNAPPROVED);
  }
  await world.assertBlocks({
    [UNAPPROVED]: lines(`
      gh pr merge draft
      gh workflow run deploy.yml --ref draft
      gh api -X PUT repos/dana/site/contents/a.md
      gh api -X PUT repos/dana/site/contents/a.md -f branch=draft --input missing.json
      gh api -X PUT repos/dana/site/contents/a.md -F 'branch={branch}'`),
    "No approval can cover": ['gh api -X PATCH "repos/dana/site/git/refs/heads/$B"'],
  });
});

Deno.test("a site that only a tool deploys is not changed by a merge", async () => {
  const world = await fresh({ auto_deploy_repos: ["~/other"], sites: { "~/site": {} } });
  await world.assertAllows(["gh pr merge 12"]);
  await world.assertBlocks({ [UNAPPROVED]: ["gh workflow run deploy.yml"] });
});

Deno.test("each client's matcher and the guard know a tool in that client's spelling, and no other tool", async () => {
  const world = await fresh();
  const file = { ...MERGE, path: "a.md" };
  const gated = [
    ["work", "merge_pull_request", MERGE],
    ["gateway", "github_delete_file", file],
    ["claude_ai_GitHub", "update_file", { repository_full_name: "dana/site" }],
    ["vercel", "deploy_to_vercel", {}],
    ["plugin_vercel_vercel", "request_promote", { deploymentId: "d" }],
    ["hosting", "netlify-deploy-services-updater", { selectSchema: '{"operation": "deploy-site"}' }],
    ["firebase", "firebase_deploy", { only: "functions,hosting:blog" }],
    ["cloudflare-api", "execute", { code: "cloudflare.request({ method, path: `/a/workers/scripts/x` })" }],
    ["cf", "execute", { code: "cloudflare.request({ method: 'POST', path })" }],
  ];
  const others = [["github", "get_file_contents"], ["db", "execute"], ["cloudflare", "search"], [
    "files",
    "create_file",
  ]];
  for (const client of CLIENTS.filter(({ mcp }) => !mcp.omitsServer)) {
    // A name with no marker splits only once its client is known.
    const marks = client.mcp.start === "" && { hook_event_name: client.events.pre_tool, timestamp: "" };
    for (const [server, name, tool_input] of gated) {
      const spelled = toolPrefix(client, server) + name.replace(client.mcp.replaced, "_");
      for (const fields of [{ tool_name: spelled }, toolFields(client, { server, name })]) {
        assertBlocked(
          await world.guard([], { input: { ...marks, ...fields, tool_input, cwd: world.site.dir } }),
          UNAPPROVED,
        );
      }
    }
    for (const [server, name] of others) {
      const input = {
        ...marks,
        tool_name: toolPrefix(client, server) + name,
        tool_input: {},
        cwd: world.site.dir,
      };
      assertAllowed(await world.guard([], { input }));
    }
  }
  const passing = [
    ["mcp__files__delete_file", { path: "a.md" }],
    ["mcp__db__execute", { code: "POST pages", method: 1 }],
    ["mcp__firebase__firebase_deploy", { only: "firestore:rules" }],
    ["mcp__cloudflare__execute", {
      code: "cloudflare.request({method: 'POST', path: `/zones/z/dns_records`})",
    }],
    ["mcp__netlify__deploy-site", { deployDirectory: world.other.dir }],
  ];
  for (const [name, input] of passing) assertAllowed(await world.tool(name, input), name);
});

Deno.test("an approval covers the action that it names, once, and neither stands for HEAD nor HEAD for it", async () => {
  const world = await fresh();
  const merge = (command = "gh pr merge 12 --squash") => world.judge(command);
  await world.approve();
  assertBlocked(await merge(), "its approval is for a commit", "say that its dates could not be checked");
  assert.match((await world.follow(await merge())).stdout, /by "merge pull request 12"/);
  for (const other of ["git push", "gh pr merge 13", "gh run rerun 12"]) {
    assertBlocked(await merge(other), 'its approval is for "merge pull request 12"');
  }
  assertAllowed(await world.judge("gh pr merge https://github.com/dana/site/pull/12", "out"));

  assertBlocked(await merge("git push"), "A rapid redeploy");
  const again = await merge();
  assertBlocked(again, "A rapid redeploy", "no approval yet");
  await world.follow(again);
  assertAllowed(await merge(printedCommands(again)[1]));
  assert.match(
    (await world.guard(["--approve", world.other.dir, "--action", "x", "--summary", "x"])).stderr,
    /not a configured site/,
  );
});

Deno.test("an approval of a tool or a request holds all its arguments, in any order", async () => {
  const world = await fresh();
  const input = { owner: "dana", repo: "site", branch: "it's\n$(x)", path: "a.md", content: "One" };
  const write = (input) => world.tool("mcp__github__create_or_update_file", input, "out");
  assertBlocked(await write(input), "call the tool again with the same arguments");
  await world.follow(await write(input));
  assertBlocked(await write({ ...input, content: "Two" }), "its approval is for");
  assertAllowed(await write(Object.fromEntries(Object.entries(input).reverse())));

  for (const start of ["gh api repos/{owner}/{repo}/dispatches", "gh workflow run deploy.yml"]) {
    await world.follow(await world.judge(`${start} -f 'to=a\nb'`));
    assertBlocked(await world.judge(`${start} -f to=b`), "its approval is for");
    assertAllowed(await world.judge(`${start} -f 'to=a\nb'`));
  }
});

Deno.test("the printed command of a merge that no approval covers does the same, and can be approved", async () => {
  const world = await fresh();
  const [plain] = printedCommands(await world.judge("GH_REPO=dana/site gh pr merge 12; ls", "out"));
  await world.follow(await world.judge(plain, "other"));
  assertAllowed(await world.judge(plain, "other"));
});

Deno.test("dates are checked where the branch that is merged has been fetched", async () => {
  const world = await fresh({ confirm: "principal" });
  await world.assertBlocks({
    "would go live before the date": [
      "gh pr merge early",
      "gh api repos/dana/site/merges -f base=main -f head=early",
    ],
  });
  const { shown } = await world.send("claude", "pre-shell", {
    tool_input: { command: "gh pr merge" },
    cwd: world.wt.dir,
  });
  assert.match(shown, /"merge pull request draft at \w+"[^]*as last fetched: "origin\/draft"[^]*1 new post/);
});

Deno.test("a dialog names the action and says that dates were not checked, and a yes starts the window", async () => {
  for (const client of CLIENTS.filter(({ answers }) => answers.ask)) {
    const tool = {
      ...toolFields(client, { server: "github", name: "merge_pull_request" }),
      tool_input: MERGE,
    };
    for (const call of [{ tool_input: { command: "gh pr merge 12" } }, tool]) {
      const world = await fresh({ confirm: "principal" });
      const { shown, output } = await world.send(client.name, "pre-shell", call);
      assert.match(
        shown,
        /^Gatehouse: publish "~\/site"\?\nAction: "merge.pull.request 12.*"\nTo: \w+ "dana\/site"\nDates: not checked.*\nA yes/,
      );
      assert.equal(output?.updatedInput ?? output?.tool_input, undefined);
      assert.deepEqual(world.ledger("last-publish"), []);
      assert.equal((await world.send(client.name, "post-shell", call)).all, "");
      assert.match((await world.send(client.name, "pre-shell", call)).shown, /less than a minute ago/);
      assert.deepEqual(world.approvals(), []);
    }
  }
});

Deno.test("a code, and the owner's own command, approve that action alone", async () => {
  const world = await fresh({ confirm: "principal" });
  const merge = (pullNumber) =>
    world.send("codex", "pre-shell", {
      tool_name: "mcp__github__merge_pull_request",
      tool_input: { ...MERGE, pullNumber },
    });
  const question = async (pullNumber) => {
    assertBlocked(await merge(pullNumber), "approval");
    return (await world.send("codex", "stop")).shown;
  };
  const [prompt] = /approve \w{6}$/.exec(await question(12));
  assert.match(
    (await world.send("codex", "prompt", { prompt })).shown,
    /you approved "merge_pull_request 12/,
  );
  assert.match(await question(13), /merge_pull_request 13/);
  assertAllowed(await merge(12));

  const blocked = await world.judge("gh run rerun 7");
  assertBlocked(blocked, "in their own terminal");
  assertBlocked(await world.judge(printedCommands(blocked)[0]), "an agent from recording an approval");
  const seen = [];
  const answering = (isYes) => ({
    terminal: { show: (text) => seen.push(text), ask: () => isYes ? "y" : "n" },
  });
  assert.match((await world.follow(blocked, answering(false))).stderr, /Nothing was approved/);
  assert.match(seen[0], /less than a minute ago.\nAction: "rerun 7"\nDates: not checked/);
  for (const options of [answering(true), {}]) {
    assert.equal((await world.follow(blocked, options)).code, 0);
    assertAllowed(await world.judge("gh run rerun 7"));
  }
});

Deno.test("a config that cannot be read blocks these calls, and no read", async () => {
  const world = await fresh({ auto_deploy_repos: 1 });
  assertBlocked(await world.tool("mcp__github__merge_pull_request", MERGE), "auto_deploy_repos");
  assertBlocked(await world.judge("gh pr merge 12"), "auto_deploy_repos");
  assertAllowed(
    await world.tool("mcp__github__actions_run_trigger", { ...MERGE, method: "cancel_workflow_run" }),
  );
  await world.assertAllows(["gh pr view 12", "gh api repos/dana/site"]);
});
