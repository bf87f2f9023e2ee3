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
    assert.match(screen, /\nHEALTHY[^]*Gatehouse blocked[^]*must act as dana@acme\.example[^]*exit 0/);
    assert.deepEqual(home.json(WORKSPACES).connectors, { gmail: { account: "dana@acme.example" } });
    assert.deepEqual(home.json(ACTIONS).groups, ALL_GROUPS);
    assert.equal((await home.succeed(["log", "--json"])).stdout.trim(), "[]");
  },
);
