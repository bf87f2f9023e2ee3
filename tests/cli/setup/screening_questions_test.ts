import assert from "node:assert/strict";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { askAboutScreening } from "../../../cli/setup/screening_questions.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { CONFIG } from "../../screening/world.ts";
import { Home } from "../../support/home.ts";

const provider = "https://screener.example/v1";

async function ask(home, options, answer, servers = []) {
  const [host, questions, said] = [libraryHost(home.env), [], []];
  const request = {
    edits: configChanges(options, host),
    clients: ["claude", "codex"].map(clientNamed),
    servers,
  };
  const choices = await askAboutScreening(request, host, {
    say: (text) => said.push(text),
    confirm: (question) => Promise.resolve(answer(questions.push(question))),
  });
  return {
    ...choices,
    questions,
    said: said.join("\n"),
    configs: choices.edits.map(({ text }) => JSON.parse(text)),
  };
}

Deno.test("setup asks about images once, and keeps either answer", async () => {
  using home = new Home();
  assert.deepEqual((await ask(home, {}, () => true)).questions, []);
  assert.deepEqual((await ask(home, { provider }, () => true)).configs, [{
    provider,
    on_unreadable: "fail_open",
  }]);
  home.write(CONFIG, { provider });
  const [config] = (await ask(home, { provider }, () => false)).configs;
  assert.deepEqual(config, { provider, on_unreadable: "fail_closed" });
  home.write(CONFIG, config);
  assert.deepEqual((await ask(home, { provider }, () => true)).questions, []);
});

Deno.test("setup offers the wrapper once for each server that can take it and may read outside content", async () => {
  using home = new Home();
  home.write(CONFIG, { provider, on_unreadable: "fail_closed" });
  home.write(".claude.json", {
    mcpServers: {
      mail: { command: "mail-server" },
      web: { command: "npx", args: ["-y", "web-server"] },
      named: { command: "other" },
      memory: { command: "npx", args: ["-y", "@modelcontextprotocol/server-memory@latest"] },
      remote: { type: "http", url: "https://mcp.example" },
    },
  });
  home.write(".codex/config.toml", '[mcp_servers.mail]\ncommand = "mail-server"\n');
  const { questions, servers, said } = await ask(home, { provider }, (count) => count === 1, ["named"]);
  assert.deepEqual(questions, ['Wrap "mail" (Claude Code, Codex)?', 'Wrap "web" (Claude Code)?']);
  assert.deepEqual(servers, ["named", "mail"]);
  assert.match(said, /^"remote" is reached by URL.*The hook screens it\.$/m);
});
