import assert from "node:assert/strict";
import { relative } from "node:path";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const SITES = ".synthesis/publish-guard/config.json";
const HOOKS = ".synthesis/agent-guardrails/hooks.json";
const SCREENING = ".agentmesh/adapter/screening.json";

const changeFor = (home, options) => configChanges(options, bareHost(home.dir))[0];
const valueOf = (home, options) => structuredClone(parseJsonc(changeFor(home, options).text));

Deno.test("a workspace is removed by any spelling, and the rest of the file stays as it was", () => {
  using home = new Home();
  const line = '\t\t"~/café/": { "account": "dana@acme.example" },\r\n';
  const config =
    `{\r\n\t// Mine\r\n\t"workspaces": {\r\n${line}\t\t"~/gone":{"account":"d@b.example"} // old\r\n\t}\r\n}`;
  home.write(WORKSPACES, config);
  Deno.symlinkSync(home.mkdir("café"), home.path("linked"));
  for (const dir of ["~/café", "~/cafe\u0301", "~/linked/", relative(".", home.path("café"))]) {
    assert.equal(changeFor(home, { "remove-workspace": [dir, dir] }).text, config.replace(line, ""));
  }
  assert.deepEqual(valueOf(home, { "remove-workspace": [home.path("gone"), "~/café"] }), { workspaces: {} });
});

Deno.test("an entry that is no usable path is removed by its text, and not by the current folder", () => {
  using home = new Home();
  home.write(WORKSPACES, { workspaces: { "acme": { account: "dana@acme.example" } } });
  assert.deepEqual(valueOf(home, { "remove-workspace": ["acme"] }), { workspaces: {} });
  assert.throws(() => changeFor(home, { "remove-workspace": ["./acme"] }), /not a workspace/);
});

Deno.test("a site goes from both lists in every spelling, and the last one takes the file with it", () => {
  using home = new Home();
  const repos = ["~/a", "~/b", home.path("a/")];
  home.write(SITES, { auto_deploy_repos: repos, sites: { "~/a/": { label: "A" } }, confirm: "chat" });
  assert.deepEqual(valueOf(home, { "remove-site": ["~/a"] }), {
    auto_deploy_repos: ["~/b"],
    sites: {},
    confirm: "chat",
  });
  assert.equal(changeFor(home, { "remove-site": ["~/a", "~/b"] }).removesFile, true);
  home.mkdir("c/.git");
  assert.deepEqual(valueOf(home, { "remove-site": ["~/a", "~/b"], site: ["~/c"] }), {
    auto_deploy_repos: [home.path("c")],
    principal_name: "the owner",
    sites: {},
    confirm: "chat",
  });
});

Deno.test("a hook that is turned off keeps its options", () => {
  using home = new Home();
  home.write(HOOKS, {
    hooks: { bare_filename_detector: true, lazy_shortcut_detector: { enabled: true, mode: "notify" } },
  });
  const off = { lazy_shortcut_detector: { enabled: false, mode: "notify" } };
  assert.deepEqual(valueOf(home, { "remove-hook": ["all", "bare-filename-detector"] }).hooks, off);
  assert.deepEqual(valueOf(home, { "remove-hook": ["all"], hook: ["repo_guard_stop"] }).hooks, {
    ...off,
    repo_guard_stop: { enabled: true },
  });
});

Deno.test("the provider goes with its dialect and key, and the owner's other choices stay", () => {
  using home = new Home();
  home.write(SCREENING, {
    provider: "https://a.example",
    dialect: "tei",
    credential_env: "KEY",
    exempt: ["bo"],
  });
  assert.deepEqual(valueOf(home, { "remove-provider": true }), { exempt: ["bo"] });
  const provider = "https://a.example/v2";
  assert.deepEqual(valueOf(home, { "remove-provider": true, provider }), { exempt: ["bo"], provider });
});

Deno.test("what is not there is refused, with what is", () => {
  using home = new Home();
  const refuses = (options, cause) => assert.throws(() => changeFor(home, options), cause);
  refuses({ "remove-workspace": ["~/a"] }, /not a workspace. There are none/);
  refuses({ "remove-site": ["~/a"] }, /not a site. There are none/);
  refuses({ "remove-hook": ["all"] }, /No hook is on/);
  refuses({ "remove-provider": true }, /no provider to remove/);
  home.write(SITES, { auto_deploy_repos: [Deno.cwd()], sites: { "~/b\x1b": {} } });
  home.write(HOOKS, { hooks: { repo_guard_stop: true } });
  refuses({ "remove-site": ["~/c"] }, /The sites are:\n {2}\/.*\n {2}~\/b\\u001b/);
  refuses({ "remove-site": [""] }, /not a site/);
  refuses({ "remove-site": ["."] }, /still under "sites"/);
  refuses({ "remove-hook": ["bare_filename_detector"] }, /not on. These are: repo_guard_stop/);
  refuses({ "remove-hook": ["repo_guard_stp"] }, /Did you mean "repo_guard_stop"/);
});
