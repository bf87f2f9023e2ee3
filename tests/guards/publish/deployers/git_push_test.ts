import assert from "node:assert/strict";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, printedCommands } from "../world.ts";

const fresh = freshWorlds();
const LIVE = "a push that would publish";
const inDraft = (commands) => commands.map((command) => [command, "wt"]);

Deno.test("with live_branches, only a push that may change one of them is gated", async () => {
  const world = await fresh();
  await world.site.git("tag", "v1");
  await world.assertBlocks({ "a push that may publish": ["git push origin draft"] });
  world.configure({ sites: { "~/site": { live_branches: ["main", "refs/heads/release/*"] } } });
  await world.assertAllows([
    "git push origin draft",
    "git push origin main:draft HEAD:refs/heads/other",
    "git push --force origin +draft",
    "git push origin --delete old",
    "git push origin :old",
    "git push --prune origin draft",
    "git push --prune origin 'refs/heads/fix/*:refs/heads/fix/*'",
    "git push origin 'refs/heads/dr*'",
    "git subtree push --prefix dist origin preview",
    "jj git push -b draft",
    ...inDraft([
      "git push",
      "git add -A; git commit -m x && git push -u origin HEAD 2>&1 | tee log",
      'git push -u origin "$(git branch --show-current)"',
      "git checkout -- about.md && git rebase main && git push --force-with-lease",
    ]),
  ]);
  await world.assertBlocks({
    [LIVE]: [
      "git push",
      "git push origin draft main",
      "git push origin draft:main",
      "git push origin draft:heads/main",
      "git push origin draft:release/2",
      "git push origin --delete main",
      "git push origin v1",
      "git push origin :",
      "git push --prune origin :",
      "git push origin 'refs/heads/fix/*:refs/heads/m*'",
      "git push origin 'refs/heads/fix/*:refs/heads/gh-*'",
      "git push origin 'refs/heads/fix/*:refs/heads/release/fix/*'",
      "git push origin 'refs/heads/fix/*:refs/tags/fix/*'",
      "git push origin 'refs/h*:refs/h*'",
      "git push origin 'refs/heads/*:refs/heads/*'",
      "git -c remote.origin.push=refs/heads/draft:refs/heads/main push origin draft",
      "jj git push",
      "jj git push -b draft --all",
      "jj git push -b 'glob:ma*' -b draft",
      ...inDraft([
        "git push --all",
        "git push --al",
        "git push --mirror",
        "git push --tags",
        'git push origin "$BRANCH"',
        "git -c push.default=matching push",
        "git -c remote.origin.mirror=true push",
        "git -c push.default=upstream -c branch.draft.merge=refs/heads/main push origin draft",
        "git checkout main && git push",
        "git switch main; git push origin $(git branch --show-current)",
        "git branch -M main && git push origin HEAD",
        "git rebase draft main && git push",
        "gh pr checkout 3 && git push",
        "git config push.default matching && git push",
      ]),
    ],
  });
});

Deno.test("config that forces a push or adds tags to it is seen", async () => {
  const world = await fresh();
  await world.approve();
  for (const rule of ["+refs/heads/main:refs/heads/main", "+refs/heads/*:refs/heads/*"]) {
    await world.site.git("config", "remote.origin.push", rule);
    assertBlocked(await world.judge("git push origin main"), "only for a plain push", "by force?");
  }
  await world.site.git("config", "--unset", "remote.origin.push");
  await world.site.git("config", "push.followTags", "true");
  await world.site.git("tag", "-am", "One", "v1");
  assertBlocked(await world.judge("git push origin main"), "only for a plain push");
  assertAllowed(await world.judge("git push --no-follow-tags origin main"));
});

Deno.test("deleting a tag is a publish, whichever branches are live", async () => {
  const world = await fresh();
  world.configure({ sites: { "~/site": { live_branches: ["main"] } } });
  await world.site.git("tag", "v1");
  await world.assertBlocks({ "no approval": ["git push -d origin tag v2", "git push origin :v1"] });
  await world.assertAllows(["git push -d origin draft"]);
});

Deno.test("a push is found under another spelling, in text that is run, and down any branch of a script", async () => {
  const world = await fresh();
  world.site.write({
    "a.sh": 'if [ "$1" = deploy ]; then git push; else "$0" deploy; fi\n',
    "b.sh": 'case "$1" in a) "$0" b;; b) "$0" c;; c) git push;; x) "$0" y;; y) "$0" z;; esac\n',
    "d.sh": 'MODE=$1; : "${MODE:=deploy}"; case "$MODE" in deploy) git push;; esac\n',
    "e.sh": 'M=$1; case "${M:=deploy}" in *) ;; esac; case "$M" in deploy) git push;; esac\n',
    "grow.sh": '"$0" "$@" more\n',
    "bin/shipit": "#!/bin/sh\ngit push\n",
  });
  await world.assertBlocks({
    [LIVE]: [
      "Git push",
      "=git push",
      "git -c help.autocorrect=immediate psuh",
      "git -c help.autocorrect=1 -c alias.ship=push shpi",
      "git config help.autocorrect 1 && git psuh",
      "tmux new-session -d 'git push origin main'",
      ["tmux -L x new -d -s a \\; split-window -h -c {SITE} 'git push'", "out"],
      "tmux send-keys -t 0 'cd {SITE} && git' Space push Enter",
      "mise exec node@22 -c 'git push'",
      "doppler run --command 'git push'",
      "echo 'git push' | at now + 1 minute",
      "at -f d.sh noon",
      "echo '0 9 * * * cd site && git push' | crontab -",
      "nix-shell -p git --run 'git push'",
      "parallel 'git {}' ::: status push",
      "vault-run --command='git push'",
      "./a.sh",
      "./b.sh a",
      "./d.sh",
      "./e.sh",
      "f() { case $1 in a) f b;; b) f c;; c) git push;; esac; }; f a",
      "PATH=$PWD/bin:$PATH shipit",
      'PATH="$PATH:bin"; shipit',
    ],
    "its directory is not known": [
      "tmux send-keys -t 0 'git push' Enter",
      "screen -S a -X stuff 'git push\\n'",
    ],
    "may be an alias for a push": [
      "GIT_CONFIG_GLOBAL=alt git ship",
      "git -c include.path=alt ship",
      "HOME=/x git ship",
    ],
    "write the program's name": ['"$ENGINE" push "$IMAGE"'],
  });
  assert.match((await world.judge('"$ENGINE" push "$IMAGE"')).stderr, /\$\{ENGINE\}\W+push\W+\$\{IMAGE\}/);
  await world.assertAllows([
    "git psuh",
    "git -c help.autocorrect=immediate stauts",
    "git -c help.autocorrect=immediate plul",
    "GIT_CONFIG_GLOBAL=alt git status",
    ["GIT_CONFIG_GLOBAL=alt git ship", "other"],
    "tmux new -d -s 'git push' 'npm run dev'",
    "tmux send-keys -t 0 'git status' Enter",
    "tmux display-message 'git push'",
    "git commit -m 'git push' && grep 'git push' a.sh",
    "./b.sh x",
    "./d.sh preview",
    "./grow.sh",
    "shipit",
    "gatehouse explain git push origin main",
    "deno task gatehouse explain git push",
  ]);
  await world.site.git("config", "help.autocorrect", "immediate");
  await world.assertBlocks({ [LIVE]: ["git psuh"] });
});

Deno.test("jj's push is sent to the git push that does the same", async () => {
  const world = await fresh();
  await world.site.git("checkout", "--detach");
  await world.approve();
  const blocked = await world.judge("jj -R {SITE} git push --bookmark main", "out");
  assertBlocked(blocked, "uses jj");
  const [advice] = printedCommands(blocked);
  assertAllowed(await world.judge(advice));
  const { code, all } = await world.home.run(["sh", "-c", advice]);
  assert.equal(code, 0, all);
});

Deno.test("a last publish that is dated far ahead of the clock opens no window", async () => {
  const world = await fresh();
  assertAllowed(await world.publish({ "a.md": "A" }));
  const [path] = world.ledger("last-publish");
  const record = JSON.parse(Deno.readTextFileSync(path));
  await world.site.commit({ "b.md": "B" });
  world.forgetPublishes();
  await world.approve();
  const aheadBy = (minutes) => {
    const consumed_at = new Date(Date.now() + minutes * 60_000).toISOString();
    Deno.writeTextFileSync(path, JSON.stringify({ ...record, consumed_at }));
    return world.judge("git push");
  };
  assertBlocked(await aheadBy(5), "rapid redeploy");
  assertAllowed(await aheadBy(24 * 60));
});

Deno.test("a line may make a branch that is not live and push it by name", async () => {
  const world = await fresh();
  world.configure({ sites: { "~/site": { live_branches: ["main"] } } });
  await world.assertAllows([
    "git switch -c fix && git commit -am Fix && git push -u origin fix",
    "git checkout -b fix origin/main; git push origin HEAD:fix",
    "git checkout draft && git push origin draft",
  ]);
  await world.assertBlocks({
    "No approval can cover": [
      "git switch -c fix; git push -u origin HEAD",
      "git switch -c fix; git push",
      "git switch -c fix && git push origin fix:main",
      "git switch -c fix && git tag v1 && git push origin v1",
      "git switch -c fix origin/main && git -c push.default=upstream push origin fix",
      "git config push.default upstream && git switch -c fix origin/main && git push origin fix",
    ],
  });
});
