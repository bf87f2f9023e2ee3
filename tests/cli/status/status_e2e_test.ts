import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

Deno.test("status reports what is really wired, paused and waiting, and starts and writes nothing", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  await Repo.create(home, "site", { "hugo.toml": "", "content/posts/a.md": "---\ndate: 2020-01-01\n---\n" });
  home.mkdir("acme");
  home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: ["~/site"] });
  const clients = ["claude", "codex", "gemini"].flatMap((name) => ["--client", name]);
  await home.setup(["--workspace", "~/acme=dana@acme.example", "--provider", provider.url, ...clients]);
  await home.succeed(["approve", "site", "--summary", "Spring post"]);
  await home.succeed(["pause", "screening", "--for", "30m"]);
  const status = async () => JSON.parse((await home.succeed(["status", "--json"])).stdout);
  const clientsOf = async () => (await status()).guarded.map(({ part, clients }) => `${part}: ${clients}`);

  home.write("bin/codex", `#!/bin/sh\ntouch ${home.path("started")}`, 0o755);
  const [before, asked] = [home.snapshot(), provider.requests.length];
  const { stdout } = await home.succeed(["status"], {
    env: { PATH: `${home.path("bin")}:${home.env.PATH}` },
  });
  assert.deepEqual([home.snapshot(), provider.requests.length, existsSync(home.path("started"))], [
    before,
    asked,
    false,
  ]);
  for (
    const line of [
      /accounts +~\/acme as dana@acme.example \(in claude, gemini\)/,
      /~\/site: Hugo, 1 post\n/,
      /Only you can approve a publish/,
      /\n +Not screened: own files, archives, git, builds, tests, programs\.\n/,
      /screening .*PAUSED[^]*paused +screening/,
      /~\/site at \w{7}, valid until \d\d:\d\d( tomorrow)?: Spring post/,
      /to do +Codex[^]*\/hooks/,
      /Last decisions[^]*pause/,
    ]
  ) assert.match(stdout, line);

  home.write(SETTINGS.claude, { ...home.json(SETTINGS.claude), disableAllHooks: true });
  Deno.removeSync(home.path(".gatehouse/bin/publish-guard"));
  assert.deepEqual(await clientsOf(), [
    "accounts: gemini",
    "publishing: ",
    "screening: gemini",
    "self: gemini",
  ]);
  Deno.removeSync(home.path(WORKSPACES));
  const { version, confirm, problems } = await status();
  assert.deepEqual([version, confirm], [1, "principal"]);
  const failures = problems.filter(({ status, fix }) => status === "fail" && fix).map(({ detail }) => detail)
    .join("\n");
  for (const cause of [/workspaces\.json/, /publish-guard is missing/, /disableAllHooks/]) {
    assert.match(failures, cause);
  }
});
