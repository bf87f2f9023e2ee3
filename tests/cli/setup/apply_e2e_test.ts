import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { builtCommand } from "../../support/command.ts";
import { Repo } from "../../support/git.ts";
import { FORM, Home, ROOT, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

const ACME = ["--workspace", "~/acme=dana@acme.example"];

function link(home, name, target) {
  home.mkdir(name.replace(/[^/]*$/, ""));
  Deno.symlinkSync(target, home.path(name));
}

Deno.test("read-only settings are a to-do with their entries, and are never left running a deleted program", async () => {
  using home = new Home();
  const manage = (text) => {
    if (existsSync(home.path("store/claude.json"))) Deno.removeSync(home.path("store/claude.json"));
    return home.write("store/claude.json", text, 0o444);
  };
  link(home, SETTINGS.claude, manage("{}"));
  home.mkdir(".gemini");
  const { stdout } = await home.setup(ACME);
  assert.match(stdout, /TODO.*Claude Code[^]*read-only.*wiring claude/);
  assert.equal(home.read(SETTINGS.claude), "{}");
  assert.match(home.read(SETTINGS.gemini), /dispatcher\\" --client gemini/);
  assert.equal((await home.doctor()).code, 3);

  manage(/is read-only\. To guard Claude Code.*\n(\{[^]*?\n\})/.exec(stdout)[1]);
  assert.equal((await home.doctor()).code, 0);

  const before = home.snapshot();
  for (const args of [["setup", "--remove-workspace", "~/acme"], ["uninstall"]]) {
    const { code, stderr } = await home.gatehouse(args);
    assert.equal(code, 2);
    assert.match(stderr, /settings\.json is read-only, so nothing was changed[^]*\n-.*dispatcher/);
    assert.deepEqual(home.snapshot(), before);
  }
  manage("{}");
  await home.succeed(["uninstall"]);
  assert.ok(!existsSync(home.path(".gatehouse")));
});

Deno.test("a read-only config or list of servers stops setup before it writes anything", async () => {
  using home = new Home();
  link(home, WORKSPACES, home.write("store/workspaces.json", { workspaces: {} }, 0o444));
  link(
    home,
    ".claude.json",
    home.write("store/servers.json", { mcpServers: { mail: { command: "x" } } }, 0o444),
  );
  const before = home.snapshot();
  const refusals = [
    [ACME, /workspaces\.json is read-only[^]*\n\+.*dana@acme\.example/],
    [["--provider", "http://127.0.0.1:8080", "--screen-mcp", "mail"], /read-only, so its MCP servers cannot/],
  ];
  for (const [args, cause] of refusals) {
    assert.match((await home.gatehouse(["setup", "--client", "claude", ...args])).stderr, cause);
    assert.deepEqual(home.snapshot(), before);
  }
});

Deno.test("a link that leads to nothing yet stays, and the file is made where it leads", async () => {
  using home = new Home();
  link(home, SETTINGS.claude, "../hop");
  link(home, "hop", "dotfiles/claude.json");
  link(home, ".gemini", "dotfiles/gemini");
  const { stdout } = await home.setup([...ACME, "--client", "claude", "--client", "gemini"]);
  assert.match(stdout, /\nHEALTHY/);
  for (const name of [SETTINGS.claude, "hop", ".gemini"]) {
    assert.ok(Deno.lstatSync(home.path(name)).isSymlink);
  }
  assert.match(home.read("dotfiles/claude.json"), /--client claude/);
  assert.match(home.read("dotfiles/gemini/settings.json"), /--client gemini/);
});

Deno.test("of two setups at once the second waits, and both sites end up guarded", async () => {
  using home = new Home();
  const sites = await Promise.all(["one", "two"].map((name) => Repo.create(home, name)));
  const command = await builtCommand();
  // Held until both have said that they wait, so that they are sure to overlap.
  const folder = Deno.openSync(home.dir);
  await folder.lock(true);
  const children = sites.map(({ dir }) =>
    new Deno.Command(command, {
      args: ["setup", "--form", FORM, "--client", "claude", "--site", dir],
      clearEnv: true,
      env: { ...home.env, ...home.denoEnv },
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn()
  );
  try {
    for (const { stderr } of children) {
      const reader = stderr.getReader();
      assert.match(new TextDecoder().decode((await reader.read()).value), /^Waiting for another/);
      reader.releaseLock();
    }
  } finally {
    folder.close();
    await Promise.all(children.map(({ stderr, status }) => Promise.all([Array.fromAsync(stderr), status])));
  }
  // Sites with no posts leave a to-do.
  for (const { status } of children) assert.equal((await status).code, 3);
  const flags = home.json(".gatehouse/bin/manifest.json").programs["publish-guard"].flags.join();
  for (const { dir } of sites) assert.ok(flags.includes(dir), flags);
  assert.equal((await home.doctor()).failures, "");
});

for (const args of [["uninstall"], ["setup", "--remove-provider"]]) {
  Deno.test(`at no step of ${args.join(" ")} does the hook leave out a server that is no longer wrapped`, async () => {
    using home = new Home();
    using provider = new StandIn();
    provider.answer = catchesSample;
    home.write(".claude.json", { mcpServers: { mail: { command: "mail-mcp" } } });
    await home.setup(["--provider", provider.url, "--screen-mcp", "mail", "--client", "claude"]);
    assert.match(home.read(".gatehouse/bin/manifest.json"), /--except=mail/);
    const runtime = (await builtCommand()) + "-runtime";
    const bundle = [...Deno.readDirSync(runtime)].find(({ name }) => name.startsWith("gatehouse-")).name;
    const WATCHED = JSON.stringify(["steps", SETTINGS.claude, ".claude.json"].map((name) => home.path(name)));
    const preload = `--preload=${ROOT}/tests/cli/setup/order_main.js`;
    const argv = ["run", "-A", "--no-config", preload, `${runtime}/${bundle}/main.js`, ...args];
    const { code, all } = await home.deno(argv, { env: { WATCHED } });
    assert.equal(code, 0, all);
    const states = home.read("steps").trim().split("\n").map((line) => JSON.parse(line)).map((
      [hooks, servers],
    ) =>
      `${hooks.includes("/dispatcher") ? "left out" : "no hook"}, ${
        servers.includes('"mail-mcp"') ? "bare" : "wrapped"
      }`
    );
    assert.deepEqual([...new Set(states)], ["left out, wrapped", "no hook, wrapped", "no hook, bare"]);
  });
}
