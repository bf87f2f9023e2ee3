import assert from "node:assert/strict";
import { ACTIONS, ALL_GROUPS } from "../../guards/actions/world.ts";
import { answering } from "../../support/answering.ts";
import { tmux } from "../../support/clients/mod.ts";
import { builtCommand } from "../../support/command.ts";
import { Repo } from "../../support/git.ts";
import { FORM, Home, WORKSPACES } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";

testNeeding(
  [tmux],
  "plain setup finds a client, a site and a connector, and ends with a real block",
  async () => {
    using home = new Home();
    const site = await Repo.create(home, "site");
    await site.commit({ "hugo.toml": "", "content/posts/a.md": "---\ndate: 2020-01-01\n---\n" });
    home.mkdir("acme");
    home.mkdir(".claude");
    home.write(".claude.json", { mcpServers: { gmail: { command: "gmail-mcp" } } });
    const screen = await answering(home, [await builtCommand(), "setup", "--form", FORM], [
      [/Found Claude Code[^]*Ask you before these\? \(Y\/n\)/, ""],
      [/whom you have not named\? \(Y\/n\)/, ""],
      [/Guard ~\/site \(Hugo\)/, "y"],
      [/another site/, ""],
      [/That folder/, "~/acme"],
      [/address:/, "dana@acme.example"],
      [/Another folder/, ""],
      [/Turn them on/, "n"],
      [/"gmail" is signed in as/, "dana@acme.example"],
      [/every other branch/, "n"],
      [/Go ahead/, "y"],
    ]);
    assert.match(screen, /\nHEALTHY[^]*Gatehouse blocked a push that would publish "~\/site"[^]*exit 0/);
    assert.deepEqual(home.json(WORKSPACES).connectors, { gmail: { account: "dana@acme.example" } });
    assert.deepEqual(home.json(ACTIONS).groups, ALL_GROUPS);
    assert.equal((await home.succeed(["log", "--json"])).stdout.trim(), "[]");
  },
);

const ENTER = [
  /Ask you before these/,
  /have not named/,
  /Folder of a site/,
  /That folder/,
  /Turn them on/,
  /Go ahead/,
]
  .map((question) => [question, ""]);

testNeeding(
  [tmux],
  "Enter at each question ends with a block on the owner's work, which leaves no trace",
  async () => {
    using home = new Home();
    home.env.SHELL = "/bin/zsh";
    home.mkdir(".claude");
    (await Repo.create(home, "code/app")).write({ "README.md": "Edited", "notes.md": "Ideas" });
    await Repo.create(home, "code/clean");
    const before = home.snapshot(home.path("code"));
    const screen = await answering(home, [await builtCommand(), "setup", "--form", FORM], ENTER);
    assert.match(screen, /\nHEALTHY\n\nScreening is off\.[^]*--provider URL[^]*agent in ~\/code\/app tries/);
    assert.match(screen, /You would be asked[^]*Uncommitted edits: README\.md[^]*nowhere else: notes\.md/);
    assert.match(screen, /~\/\.zshrc.*\n {2}export PATH=.*\nTo upgrade, unpack a newer archive.*\nexit 0/);
    assert.deepEqual(home.snapshot(home.path("code")), before);
    assert.throws(() => home.read(".zshrc"), Deno.errors.NotFound);
    for (const command of [["log"], ["review", "list"]]) {
      assert.equal((await home.succeed([...command, "--json"])).stdout.trim(), "[]");
    }
    assert.doesNotMatch((await home.succeed(["status"])).stdout, /reset|Last decisions\n +\d/);
  },
);

testNeeding([tmux], "with no client, setup leaves a to-do, and guards the first one that comes", async () => {
  using home = new Home();
  const screen = await answering(home, [await builtCommand(), "setup", "--form", FORM], ENTER);
  assert.match(screen, /TODO .*no client runs[^]*ACTION NEEDED[^]*would change "~\/\.gatehouse"[^]*exit 3/);

  home.mkdir(".claude");
  assert.match((await home.doctor()).failures, /no client runs the programs/);
  home.env.PATH += `:${home.path(".gatehouse/bin")}`;
  const again = await answering(home, ["gatehouse", "setup"], [[/Guard Claude Code\?/, ""], [
    /Go ahead/,
    "",
  ]]);
  assert.match(again, /\nHEALTHY\n\nRestart any running client.*\nexit 0/);
  const { stdout } = await home.run(["gatehouse", "setup"]);
  assert.match(stdout, /up to date[^]*To upgrade, run the setup of a newer clone or archive/);
});
