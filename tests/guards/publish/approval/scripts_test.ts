import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, POST, post, printedCommands } from "../world.ts";

const fresh = freshWorlds();

async function withScripts(scripts) {
  const world = await fresh();
  world.site.write({
    "package.json": { scripts: { build: "hugo", deploy: "npm run build && git push", ...scripts } },
    Makefile: "deploy: build\n\twrangler pages deploy dist\nbuild:\n\trm -rf dist\n\thugo\n" +
      "github: build\n\tghp-import -b gh-pages dist\n\tgit push origin gh-pages\n",
    "ship.sh":
      'set -e\nhugo\nif [ -n "$CI" ]; then Q=-q; else Q=-v; fi\ngit push $Q origin "$(git branch --show-current)"\n',
  });
  return world;
}

Deno.test("a script that builds and then publishes is approved as it stands, once", async () => {
  const world = await withScripts({
    both: "git push && wrangler pages deploy dist",
    split: "hugo && git subtree push --prefix dist origin gh-pages",
    saved: "git commit -am Save; wrangler pages deploy dist",
    theme: "git -C ../other pull && git push",
  });
  const scripts = ["deploy", "both", "split", "saved", "theme"].map((name) => `npm run ${name}`);
  for (const command of [...scripts, "make deploy", "make github", "./ship.sh", "timeout 600 bash ship.sh"]) {
    world.forgetPublishes();
    const blocked = await world.judge(command);
    assertBlocked(blocked, "no approval", "can be approved as it stands");
    const again = printedCommands(blocked).at(-1);
    assert.equal(again, `cd ${world.site.dir} && ${command}`);
    await world.approve();
    assertAllowed(await world.judge(again, "out"), command);
    assertBlocked(await world.judge(command), "no approval");
  }
});

Deno.test("no approval covers a script that may publish something else than HEAD of one site", async () => {
  const world = await withScripts({
    force: "hugo && git push --force",
    commit: "git add -A && git commit -m Post && git push",
    pull: "git pull && wrangler pages deploy dist",
    bump: "npm version patch && git push",
    retry: "while ! git push; do git pull --rebase; done",
    two: "git push && git -C ../second push",
    doubt: 'git push && git -C "$OTHER" push',
    later: "echo 'git push' | at noon",
    side: "git push origin HEAD~1:main",
  });
  await Repo.create(world.home, "second");
  world.configure({ auto_deploy_repos: ["~/site", "~/second"] });
  await world.approve();
  await world.assertBlocks({
    "only for a plain push": ["npm run force"],
    "runs `git commit` first": ["npm run commit"],
    "runs `git pull` first": ["npm run pull", "npm run retry"],
    "runs `npm version` first": ["npm run bump"],
    "more than one checkout": ["npm run two"],
    "somewhere that cannot be told": ["npm run doubt"],
    "leaves the publish to at": ["npm run later"],
    "not the commit at HEAD": ["npm run side"],
    "follows, or is wrapped in": ["npm run build && npm run deploy"],
    "several publishes": [
      "npm run deploy && git push",
      "./ship.sh && . ./ship.sh",
      "npm run deploy && npm run deploy",
    ],
    'is inside "tmux", whose': ["tmux new -d 'npm run deploy'"],
  });
  const advice = async (command) => printedCommands(await world.judge(command));
  assert.deepEqual(await advice("npm run commit"), [`git -C ${world.site.dir} push origin`]);
  const [alone] = await advice("npm run build; npm run deploy");
  assertAllowed(await world.judge(alone));
});

Deno.test("a script is held to the date rules of all that it publishes, and to no artifact", async () => {
  const world = await withScripts({ both: "git push && wrangler pages deploy dist" });
  await world.approve("site", "--artifact", world.home.path("site/dist"));
  assertBlocked(await world.judge("make deploy"), "which a script may change");
  const future = "content/posts/later/index.md";
  world.site.write({ [future]: post("2099-01-01", "Later") });
  assertBlocked(await world.judge("npm run both"), future);
  await world.site.commit({ [POST]: post("2020-03-20") });
  Deno.removeSync(world.home.path(`site/${future}`));
  assertBlocked(await world.judge("npm run both"), future);
});

Deno.test("the owner is told that a script does the publishing, and a yes runs it for that commit only", async () => {
  const world = await withScripts();
  world.configure({ confirm: "principal" });
  const { action, question, command } = await world.ask("npm run deploy");
  assert.equal(action, "ask");
  assert.match(question, /^Gatehouse: let a script publish "~\/site" at \w{7}\?/);
  assert.match(question, /branch "main",?\sby running "npm run deploy"/);
  assert.match(command, /rev-parse HEAD \| grep -q \w{12} && npm run deploy$/);
});

Deno.test("a script may be given variables, and a block repeats none that holds a secret", async () => {
  const world = await withScripts();
  for (
    const command of ["CI=true npm run deploy", 'PATH="$PWD/bin:$PATH" ./ship.sh', "make deploy DEBUG=1"]
  ) {
    world.forgetPublishes();
    const again = printedCommands(await world.judge(command)).at(-1);
    await world.approve();
    assertAllowed(await world.judge(again, "out"), again);
  }
  const blocked = await world.judge("GH_TOKEN=hunter2 make deploy API_KEY=hunter2 DEBUG=1");
  assert.match(blocked.stderr, /GH_TOKEN=AS_BEFORE make deploy API_KEY=AS_BEFORE DEBUG=1$/m);
  assert.doesNotMatch(blocked.stderr, /hunter2/);
});

Deno.test("a script that cannot be approved as it is read has a next step that leads on", async () => {
  const world = await withScripts({
    all: "git push --all",
    fresh: "cd dist && git init && git commit -am Built && git push -f ../../site.git main:gh-pages",
  });
  await world.approve();
  await world.assertBlocks({
    "name its folder literally": ['cd "$DIR" && npm run deploy'],
    "gatehouse setup --publish-command": ["npm run all", "npm run fresh"],
  });
  world.configure({ sites: { "~/site": { publish_commands: ["npm run fresh"] } } });
  await world.assertAllows(["npm run fresh"]);
});

Deno.test("a script's push of a branch that is not checked out is not sent round to itself", async () => {
  const world = await withScripts({ pages: "hugo && git push origin gh-pages" });
  await world.site.git("branch", "gh-pages", "HEAD~1");
  await world.assertBlocks({
    'first, and check out "gh-pages"': ["npm run pages"],
    "`ghp-import --push`": ["npm run pages"],
  });
  await world.site.git("checkout", "gh-pages");
  await world.approve();
  await world.assertAllows(["git push origin gh-pages"]);
});
