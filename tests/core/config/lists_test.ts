import assert from "node:assert/strict";
import { bareHost } from "../../../core/lib/host.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import { failure } from "../../../core/program/handler.ts";
import { parseRoutingConfig } from "../../../guards/account_routing/config.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { checkedOptions } from "../../../hooks/config/schema.ts";
import { parseScreeningConfig } from "../../../screening/config/mod.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

Deno.test("a hook's paths and extensions that nothing can fit are refused by their key", () => {
  for (
    const [hook, key, good, bad] of [
      ["quote_provenance_checker", "paths", ["notes/*.md", "~/My Notes/", "{a,b}/YYYY-MM*", "app/[slug]/"], [
        "",
        " notes/",
        "notes\\a.md",
        "$HOME/notes/",
        "a.md, b.md",
        "^notes",
        "a.md$",
        "a|b",
        "[0-9]*.md",
        "'a.md'",
        "../notes/",
      ]],
      ["bare_filename_detector", "extensions", ["md", ".TXT", "d.ts", "c++"], [
        "",
        "*.md",
        "md, txt",
        "md|txt",
        "md ",
      ]],
    ]
  ) {
    assert.deepEqual(checkedOptions(hook, { [key]: good }, "/home"), { [key]: good });
    for (const list of [[], ...bad.map((entry) => [entry])]) {
      assert.throws(
        () => checkedOptions(hook, { [key]: list }, "/home"),
        new RegExp(`${hook}.${key}`),
        `${list}`,
      );
    }
  }
});

Deno.test("a screening rule that would miss its tools is refused by its key", () => {
  const parse = (match, call_site = "send") =>
    parseScreeningConfig(JSON.stringify({ tools: [{ match, call_site }] }), "/home");
  for (
    const match of ["mcp__*__create_issue", "/create_issue$/", "Bash, Read", "Bash | Read", "Bash(curl:*)"]
  ) {
    assert.throws(() => parse(match), /tools\[0\]\.match/, match);
    assert.equal(parse(match, "skip").tools.length, 1);
  }
  for (
    const match of [
      "mcp__mail__*",
      "^mcp__.*__get$",
      "^(Bash|Read)$",
      "a{1,2}[,x]",
      "Web(Fetch|Search)",
      "mcp__(.*)",
    ]
  ) {
    assert.equal(parse(match).tools.length, 1);
  }
});

Deno.test("a domain that no address can have is refused by its key", () => {
  const workspace = (domain) =>
    parseRoutingConfig(
      JSON.stringify({ workspaces: { "/a": { account: "d@a.example", domains: [domain] } } }),
      "/home",
    ).workspaces[0];
  for (
    const domain of ["<a.example>", "'a.example'", "a.example\u200b", "a\\.example", "a.example|b.example"]
  ) {
    assert.match(workspace(domain).problem, /domains must list domains/);
  }
  for (const domain of ["@a.example", "*.a-b.example", "bücher.example"]) assert.ok(workspace(domain).rules);
});

Deno.test("doctor fails on a workspace that is a slip for a real folder, and warns of one that is only absent", async () => {
  using home = new Home();
  home.mkdir("clients/acme");
  const said = async (...roots) => {
    home.write(WORKSPACES, {
      workspaces: Object.fromEntries(roots.map((root) => [root, { account: "d@a.example" }])),
    });
    const checks = await accountRoutingGuard.config.inspect(bareHost(home.dir));
    return checks.filter(({ name }) => name === "workspace").map(({ status }) => status).join();
  };
  assert.equal(await said("~/clients/acem"), "fail");
  assert.equal(await said("~/client/acme"), "fail");
  assert.equal(await said("~/clients/globex"), "warn");
  assert.equal(await said("~/clients/acme", "~/clients/acme2"), "warn");
});

Deno.test("a call that is past a limit is not sent to doctor, which would find nothing", () => {
  assert.doesNotMatch(failure("guard", new LimitError("too long")).reason, /doctor/);
  assert.match(failure("guard", new Error("broken")).reason, /doctor/);
});
