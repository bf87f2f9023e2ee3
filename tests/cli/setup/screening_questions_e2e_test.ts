import assert from "node:assert/strict";
import { CONFIG } from "../../screening/world.ts";
import { answering } from "../../support/answering.ts";
import { tmux } from "../../support/clients/mod.ts";
import { builtCommand } from "../../support/command.ts";
import { FORM, Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

testNeeding(
  [tmux],
  "at a terminal, setup asks about images and wraps the servers that the owner picks",
  async () => {
    using home = new Home();
    using provider = new StandIn();
    provider.answer = catchesSample;
    home.write(".claude.json", {
      mcpServers: { mail: { command: "/bin/cat" }, notes: { command: "/bin/cat" } },
    });
    const setup = [
      await builtCommand(),
      "setup",
      "--provider",
      provider.url,
      "--client",
      "claude",
      "--form",
      FORM,
    ];
    const screen = await answering(home, setup, [
      [/Let images through/, "y"],
      [/Wrap "mail"/, "y"],
      [/Wrap "notes"/, "n"],
      [/Go ahead/, "y"],
    ]);
    assert.match(screen, /exit 0/);
    assert.equal(home.json(CONFIG).on_unreadable, "fail_open");
    const { mail, notes } = home.json(".claude.json").mcpServers;
    assert.deepEqual([/screening-mcp-servers/.test(mail.command), notes.command], [true, "/bin/cat"]);
  },
);
