import assert from "node:assert/strict";
import { actsInText } from "../../../core/acts/in_text.ts";
import { readToolCall } from "../../../core/clients/decode.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { loadRoutingConfig } from "../../../guards/account_routing/config.ts";
import { decideWithFile } from "../../../guards/account_routing/decide.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { parsePublishConfig } from "../../../guards/publish/config/read.ts";
import { gapsIn } from "../../../screening/config/inspect.ts";
import { parseScreeningConfig } from "../../../screening/config/mod.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const account = "dana@acme.example";
const provider = "https://screener.example/";
const publish = (config, home = "/home/dana") =>
  parsePublishConfig(JSON.stringify({ auto_deploy_repos: ["~/site"], ...config }), bareHost(home));
const inSite = (site) => ({ sites: { "~/site": site } });
const screening = (config) => parseScreeningConfig(JSON.stringify({ provider, ...config }), "/home/dana");
const naming = (...parts) => ({ message }) => parts.every((part) => message.includes(part));

function send(home, workspaces, cwd, rest) {
  home.write(WORKSPACES, { workspaces, ...rest });
  const call = {
    tool_name: "mcp__mail__send_email",
    tool_input: { user_google_email: account },
    cwd: home.path(cwd),
  };
  const [read, host] = [readToolCall(call), bareHost(home.dir)];
  return decideWithFile(read, actsInText(read, host), loadRoutingConfig(host));
}

Deno.test("a near miss of a key, at any level, is refused by name", () => {
  const refused = [
    [publish, "confirm", [
      "Confirm",
      "CONFIRM",
      "confirm ",
      "comfirm",
      "confrim",
      "confirms",
      "confirmation",
    ]],
    [publish, "gate_workers", ["gateWorkers", "gate-workers", "gate_worker", "Gate Workers", "gat_wokers"]],
    [publish, "auto_deploy_repos", ["autoDeployRepos", "auto_deploy_repo"]],
    [publish, "sites", ["site", "Sites"]],
    [publish, "content_roots", ["content_roots"]],
    [(site) => publish(inSite(site)), "content_roots", ["contentRoots", "content-root"]],
    [(site) => publish(inSite(site)), "confirm", ["confirm"]],
    [screening, "on_unreachable", ["onUnreachable", "on_unreachble"]],
    [screening, "on_unreadable", ["onUnreadable"]],
    [screening, "tools", ["tool", "Tools"]],
    [(rule) => screening({ tools: [{ match: "a", ...rule }] }), "call_site", ["callSite"]],
    [(classifier) => screening({ classifier }), "hold_at", ["holdAt"]],
  ];
  for (const [read, meant, keys] of refused) {
    for (const key of keys) assert.throws(() => read({ [key]: "x" }), naming(key, `"${meant}"`), key);
  }
  using home = new Home();
  for (const key of ["boundServers", "exempt-server", "Tool_Hint", "lable"]) {
    assert.match(
      send(home, { "~/a": { account, [key]: [] } }, "a").reason,
      new RegExp(`${key}.* is not a known`),
    );
  }
  assert.match(send(home, { "~/a": { account } }, "a", { aliases: [] }).reason, /belongs in a workspace/);
});

Deno.test("a key that is plainly something else stops nothing", () => {
  using home = new Home();
  const keys =
    "$schema _comment // comment comments note notes description name owner url _confirm confirm_note todo";
  const extra = Object.fromEntries(keys.split(" ").map((key) => [key, "x"]));
  assert.match(publish({ ...extra, ...inSite(extra) }).warnings.join(), /notes is not a known key/);
  assert.match(
    screening({ ...extra, tools: [{ match: "a", call_site: "send", ...extra }] }).warnings.join(),
    /notes/,
  );
  assert.equal(send(home, { "~/a": { account, ...extra } }, "a", extra).action, "allow");
});

const ODD = [
  ["my acme/**", "a wildcard"],
  ["my acme/*", "a wildcard"],
  ["my acme/**/*.md", "a wildcard"],
  ["my ac?e", "a wildcard"],
  ["*/docs", "a wildcard"],
  ["{my acme,other}", "a wildcard"],
  ["my acme ", "a stray space"],
  ["my acme/\u00a0", "a stray space"],
  ["my acme\u200b", "an invisible character"],
  ["$CLIENT/docs", "a variable"],
  ["my acme\\docs", "a backslash"],
  ["my\\ acme", "a backslash"],
  ['"my acme"', "quotes"],
  ["my acme, ~/other", "a second path"],
];

Deno.test("a root that matches nothing is refused by name, unless a folder really has that name", () => {
  using home = new Home();
  const failures = () =>
    accountRoutingGuard.config.inspect(bareHost(home.dir)).filter(({ status }) => status === "fail");
  for (const [root, oddity] of ODD) {
    const readers = [
      () => publish({ auto_deploy_repos: [`~/${root}`] }, home.dir),
      () => publish({ sites: { [`~/${root}`]: {} } }, home.dir),
      () => publish(inSite({ content_roots: [root] }), home.dir),
    ];
    const workspaces = { [`~/${root}`]: { account } };
    for (const read of readers) assert.throws(read, naming(`has ${oddity}`), root);
    assert.ok(send(home, workspaces, "my acme/docs").reason.includes(`has ${oddity}`), root);
    assert.equal(send(home, workspaces, "/srv").action, "allow", root);
    assert.ok(failures()[0].detail.includes(oddity), root);

    home.mkdir(root);
    home.mkdir(`site/${root}`);
    for (const read of readers) assert.deepEqual(read().warnings, []);
    assert.match(send(home, workspaces, root).steps.join(), /must act as dana/, root);
    assert.deepEqual(failures(), [], root);
    for (const made of ["site", root.split("/")[0]]) Deno.removeSync(home.path(made), { recursive: true });
  }
});

Deno.test("settings that leave nothing screened are named", () => {
  const skip = (match) => ({ match, call_site: "skip" });
  const gaps = (config) => gapsIn(screening(config)).join();
  assert.match(gaps({ directions: [] }), /nothing is screened/);
  for (const match of ["", ".*", ".", "^", "notes|", "x*"]) {
    assert.match(
      gaps({ tools: [skip("a$"), skip(match)] }),
      /^tools\[1\] skips every tool, so no tool is screened$/,
    );
  }
  assert.match(gaps({ tools: [skip("mcp__*")] }), /every MCP tool/);
  assert.match(
    gaps({ tools: [{ match: "mail", call_site: "delivery" }, skip(".*")] }),
    /but those that an earlier/,
  );
  assert.equal(gaps({ tools: [skip("^mcp__notes__"), { match: ".*", call_site: "delivery" }] }), "");
});
