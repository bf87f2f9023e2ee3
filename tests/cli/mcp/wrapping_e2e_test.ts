import assert from "node:assert/strict";
import { parse } from "smol-toml";
import { clientNamed } from "../../../core/clients/mod.ts";
import { startedFor } from "../../support/started.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

const FILES = {
  ".claude.json":
    '{\n  "mcpServers": {\n    "mail": { "command": "mail-mcp", "args": ["-v"] },\n    "web": { "url": "https://web.example" }\n  }\n}\n',
  ".codex/config.toml":
    '# Mine\r\n[mcp_servers.mail] # work\r\n  command = "mail-mcp" # pinned\r\n  args = [\r\n    "-v", # loud\r\n  ]\r\n',
  [SETTINGS.gemini]:
    '{\n  // Mine\n  "mcpServers": {\n    "mail": {\n      "command": "mail-mcp"\n    },\n    "mail_two": { "command": "x" }\n  }\n}\n',
};

Deno.test("setup --screen-mcp rewires a server in each client and takes it out of the hook, and uninstall restores it", async () => {
  using home = new Home("it's né");
  using provider = new StandIn();
  provider.answer = catchesSample;
  home.env.KEY = "made-up";
  for (const [path, text] of Object.entries(FILES)) home.write(path, text);
  home.mkdir(".claude");
  const untouched = home.snapshot();
  for (
    const [args, cause] of [[["mail"], /needs a provider/], [
      ["mial", "--provider", provider.url],
      /no MCP server "mial"/,
    ], [["web", "--provider", provider.url], /reached by URL/]]
  ) {
    assert.match((await home.gatehouse(["setup", "--screen-mcp", ...args])).stderr, cause);
  }
  const flags = ["--provider", provider.url, "--credential-env", "KEY", "--no-wrap", "--screen-mcp", "mail"];
  assert.match((await home.setup([...flags, "--dry-run"])).stdout, /^\+.*screening-mcp-servers\/codex-mail/m);
  assert.deepEqual(home.snapshot(), untouched);

  await home.setup(flags);
  const installed = home.snapshot();
  await home.setup([]);
  assert.deepEqual(home.snapshot(), installed);
  assert.deepEqual(parse(home.read(".codex/config.toml")).mcp_servers.mail.env_vars, ["KEY"]);
  const isScreened = async (client, tool_name, cwd = home.dir) => {
    const asked = provider.requests.length;
    const input = {
      hook_event_name: clientNamed(client).events.post_tool,
      tool_name,
      cwd,
      tool_response: "Hello",
    };
    const [{ handler }] = startedFor(home, clientNamed(client), input);
    assert.equal((await home.run(["sh", "-c", handler.command], { input })).code, 0);
    return provider.requests.length > asked;
  };
  for (
    const [client, tool, expected] of [
      ...["claude", "codex"].flatMap((client) => [
        [client, "mcp__mail__read", false],
        [client, "mcp__mail2__read", true],
        [client, "mcp__m__read", true],
        [client, "TodoWrite", false],
      ]),
      ["gemini", "mcp_mail_read", false],
      ["gemini", "mcp_mail_two_read", true],
    ]
  ) assert.equal(await isScreened(client, tool), expected, `${client} ${tool}`);

  const own = { mcpServers: { mail: { command: "other-mcp" } } };
  home.write("a/.mcp.json", own);
  home.write("a/.gemini/settings.json", own);
  home.write("a/.codex/config.toml", '[mcp_servers.mail]\ncommand = "other-mcp"\n');
  for (const client of ["claude", "codex", "gemini"]) {
    const tool = client === "gemini" ? "mcp_mail_read" : "mcp__mail__read";
    assert.ok(await isScreened(client, tool, home.path("a/src")), `${client}: a project's own server`);
  }

  const wrapped = home.read(".claude.json");
  home.write(".claude.json", wrapped.replace("-v", "-q"));
  assert.match((await home.doctor()).failures, /scripts do not match/);
  home.write(".claude.json", {
    ...JSON.parse(wrapped),
    projects: { "/b": { mcpServers: { mail: { command: "x" } } } },
  });
  assert.ok(await isScreened("claude", "mcp__mail__read", "/b"));
  assert.ok(!await isScreened("claude", "mcp__mail__read", "/c"));
  home.write(".claude.json", FILES[".claude.json"]);
  assert.match((await home.doctor()).failures, /no longer runs the wrapper/);
  home.write(".claude.json", wrapped);
  await home.succeed(["uninstall"]);
  for (const [path, text] of Object.entries(FILES)) assert.equal(home.read(path), text);
  assert.throws(() => Deno.statSync(home.path(".gatehouse")), Deno.errors.NotFound);
});
