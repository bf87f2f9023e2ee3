import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

const SITES = ".synthesis/publish-guard/config.json";
const HOOKS = ".synthesis/agent-guardrails/hooks.json";
const SCREENING = ".agentmesh/adapter/screening.json";
const SERVERS = '{"mcpServers": {"mail": {"command": "mail-mcp"}}}';
const ACME = ["--workspace", "~/acme=dana@acme.example"];

const installed = (home) => Object.keys(home.json(".gatehouse/bin/manifest.json").programs);

function assertGone(home, ...names) {
  for (const name of names) {
    assert.ok(!installed(home).includes(name) && !existsSync(home.path(`.gatehouse/bin/${name}`)), name);
    assert.ok(!home.read(SETTINGS.claude).includes(name), name);
  }
}

Deno.test("each part can be taken out again, down to no wiring, and the records stay", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  await Repo.create(home, "site");
  home.write(SETTINGS.claude, "{}");
  home.write(".claude.json", SERVERS);
  const sites = '// Mine\n{"auto_deploy_repos": ["~/site"]}';
  home.mkdir(".synthesis/publish-guard");
  Deno.symlinkSync(home.write("dotfiles/sites.json", sites), home.path(SITES));
  await home.setup([...ACME, "--provider", provider.url, "--screen-mcp", "mail"]);
  const records = [
    ".synthesis/publish-guard/last-publish/a.json",
    ".agentmesh/adapter/gatehouse/door/held/a.json",
  ]
    .map((path) => home.write(path, {}));

  const removal = ["--remove-site", "site", "--remove-provider", "--hook", "bare_filename_detector"];
  const before = home.snapshot();
  const { stdout } = await home.setup([...removal, "--dry-run"]);
  assert.match(stdout, /config\.json\n\+\+\+ \/dev\/null[^]*^Remove .*\/publish-guard$/m);
  assert.deepEqual(home.snapshot(), before);

  const done = (await home.setup(removal)).stdout;
  assert.match(
    done,
    /Updated \S+settings\.json[^]*Updated \S+\.claude\.json[^]*Removed \S+config\.json[^]*Removed \S+bin\/publish-guard[^]*\nHEALTHY/,
  );
  assertGone(home, "publish-guard", "screening", "screening-hook", "screening-mcp", "screening-door");
  assert.equal(home.read(".claude.json"), SERVERS);
  assert.deepEqual([home.read("dotfiles/sites.json"), home.read(`${SITES}.gatehouse-backup`)], [
    sites,
    sites,
  ]);

  const last = await home.setup(["--remove-workspace", "~/acme", "--remove-hook", "all"]);
  assert.match(last.stdout, /Nothing is guarded now/);
  assert.deepEqual([installed(home), home.read(SETTINGS.claude)], [[], "{}"]);
  assert.ok(records.every(existsSync));
});

Deno.test("a config that has vanished stops setup, until its part is removed from every profile", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  await Repo.create(home, "site");
  const hooks = ["--hook", "bare_filename_detector", "--hook", "repo_guard_stop"];
  const all = [...ACME, "--site", "site", "--provider", provider.url, ...hooks, "--client", "claude"];
  for (const name of ["work", ".claude"]) {
    await home.setup(all, { env: { CLAUDE_CONFIG_DIR: home.path(name) } });
  }
  for (const path of [WORKSPACES, SITES, HOOKS, SCREENING]) Deno.removeSync(home.path(path));

  const before = home.snapshot();
  const { code, stderr } = await home.gatehouse(["setup"]);
  assert.equal(code, 2);
  assert.match(stderr, /workspaces\.json[^]*--remove-workspace DIR/);
  assert.deepEqual(home.snapshot(), before);

  await home.setup([
    "--remove-workspace",
    "acme",
    "--remove-site",
    "site",
    "--remove-provider",
    "--remove-hook",
    "repo_guard_stop",
  ]);
  assertGone(home, "account-routing-guard", "publish-guard", "screening-hook", "repo-guard-stop");
  assert.match(home.read(SETTINGS.claude), /bare-filename-detector/);
  assert.deepEqual(home.json("work/settings.json"), home.json(SETTINGS.claude));
});
