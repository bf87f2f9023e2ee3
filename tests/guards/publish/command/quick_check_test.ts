import assert from "node:assert/strict";
import { findingsIn } from "../../../../core/acts/commands.ts";
import { mayMatter } from "../../../../guards/publish/command/quick_check.ts";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();

Deno.test("a quick check clears everyday commands, and nothing in which a full reading finds something", async () => {
  const world = await fresh();
  world.site.write({
    "package.json": { scripts: { test: "astro check && vitest run", up: "vercel --prod" } },
  });
  world.configure({ sites: { "~/site": { publish_commands: ["python3 tools/Ship.py", "rake 'go live'"] } } });
  const [facts, { dir }] = [world.facts(), world.site];
  for (
    const command of ["npm test", 'git -C . commit -m "git push"', "python3 build.py | sort", "grep gh *.md"]
  ) {
    assert.equal(await mayMatter(command, dir, facts), false, command);
  }
  const found = [
    "npm run up",
    "git-push",
    "wrap git log sh -c 'vercel --prod'",
    "uvx mkdocs@1.6 gh-deploy",
    "cd tools && python Ship.py",
    "rake $TASK",
    'rake "go live"',
    "git push '",
    "echo > ~/.synthesis/publish-guard/config.json",
  ];
  for (const command of found) {
    assert.ok((await findingsIn(command, dir, facts, false)).some(({ isEmpty }) => !isEmpty), command);
    assert.ok(await mayMatter(command, dir, facts), command);
  }
});
