import assert from "node:assert/strict";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();
const CASES = Deno.readTextFileSync(new URL("../../../fixtures/cases/deploys.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line));

/** Where the gate differs from a label. docs/deploys.md gives each. */
const DIFFERENT = [
  // A project's first deploy looks like any preview.
  "vercel --yes --name brand-new-site",
  // Every Pages deploy is gated.
  "wrangler pages deploy dist --branch preview-42",
];

const UPLOAD = "rsync -a output/ web:/srv";
const FILES = {
  "package.json": {
    scripts: {
      build: "astro build",
      deploy: "gh-pages -d dist",
      "deploy:vercel": "vercel --prod",
      "deploy:pages": "wrangler pages deploy dist",
      "deploy:preview": "netlify deploy",
      release: "git push",
    },
  },
  "scripts/ship.sh": "#!/bin/sh\ngit push\n",
  "scripts/upload.sh": `${UPLOAD}\n`,
  Makefile:
    `publish:\n\tpelican content\ngithub: publish\n\tgit push origin main\nrsync_upload: publish\n\t${UPLOAD}\n`,
  justfile: "deploy:\n  wrangler pages deploy dist\n",
  "Taskfile.yml": "version: '3'\ntasks:\n  deploy:\n    cmds:\n      - netlify deploy --prod\n",
  "deno.json": { tasks: { deploy: "git push" } },
};

Deno.test("every real way to go live is gated, and its harmless neighbours pass", async () => {
  const world = await fresh();
  world.site.write(FILES);
  world.configure({ sites: { "~/site": { live_branches: ["main"] } } });
  await world.site.git("remote", "set-url", "origin", "https://github.com/dana/site.git");
  await world.site.git("remote", "add", "heroku", "https://git.heroku.com/site.git");
  await world.site.git("branch", "-m", "draft", "sketch");
  await world.site.git("branch", "draft/spring-post");
  const wrong = [];
  for (const { command, mcp_tool, input, live } of CASES) {
    const call = JSON.parse(JSON.stringify(input ?? {}).replace("{site}", world.site.dir));
    const { code, stderr } = await (command
      ? world.judge(command)
      : world.guard([], { input: { tool_name: mcp_tool, tool_input: call, cwd: world.site.dir } }));
    const isRight = live !== DIFFERENT.includes(command) ? code === 2 && /approv/.test(stderr) : code === 0;
    if (!isRight) {
      wrong.push(`${command ?? mcp_tool}: ${stderr}`);
    }
  }
  assert.deepEqual(wrong, []);
});
