import assert from "node:assert/strict";
import { SITES } from "../guards/publish/world.ts";
import { before, CATALOG, HOOKS, stop } from "../hooks/world.ts";
import { CONFIG } from "../screening/world.ts";
import { Repo } from "../support/git.ts";
import { Home, WORKSPACES } from "../support/home.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const asking = (home) => (name, input, ...args) =>
  home.run([home.path(`.gatehouse/bin/${name}`), "--client", "claude", ...args], { input });
const explain = async (home, ...args) =>
  JSON.parse((await home.succeed(["explain", "--json", ...args])).stdout);

async function assertNoticed(home, cause) {
  assert.match((await home.doctor()).failures, cause);
  const untouched = home.snapshot();
  const { code, stderr } = await home.gatehouse(["setup"]);
  assert.ok(code === 2 && stderr.includes("Nothing was changed"), stderr);
  assert.deepEqual(home.snapshot(), untouched);
}

Deno.test("installed guards fail closed when their config is lost, and each step that they advise works", async () => {
  using home = new Home();
  const ask = asking(home);
  const site = await Repo.create(home, "site");
  site.write({ "package.json": { scripts: { test: "git push" } } });
  const workspace = ["--workspace", `${home.mkdir("acme")}=dana@acme.example`];
  await home.setup([...workspace, "--site", site.dir, "--client", "claude"]);
  const send = before("mcp__mail__send_email", {});

  Deno.removeSync(home.path(WORKSPACES));
  assertBlocked(
    await ask("account-routing-guard", send),
    home.path(WORKSPACES),
    "is missing",
    "--remove-workspace",
  );
  assertAllowed(await ask("account-routing-guard", before("mcp__mail__list_events", {})));
  assert.equal((await explain(home, "--tool", send.tool_name)).action, "block");
  await assertNoticed(home, /workspaces\.json": it is missing/);
  await home.setup(workspace);
  assertAllowed(await ask("account-routing-guard", send));

  home.write(WORKSPACES, {});
  assertBlocked(await ask("account-routing-guard", send), "names no workspace");
  await assertNoticed(home, /names no workspace/);
  await home.setup(["--remove-workspace", "acme"]);

  Deno.removeSync(home.path(SITES));
  const shell = (command) => ask("publish-guard", before("Bash", { command }, { cwd: site.dir }));
  for (const command of ["git push", "npm test"]) {
    assertBlocked(await shell(command), "is missing", "--remove-site");
  }
  assertAllowed(await shell("git status"));
  await assertNoticed(home, /config\.json": it is missing/);
});

Deno.test("installed screening holds content when its config is lost", async () => {
  using home = new Home();
  const ask = asking(home);
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("", { status: 503 }),
  );
  await home.gatehouse([
    "setup",
    "--form",
    "script",
    "--provider",
    `http://127.0.0.1:${server.addr.port}/`,
    "--client",
    "claude",
  ]);
  await server.shutdown();
  const result = {
    ...before("mcp__mail__get_message", {}),
    hook_event_name: "PostToolUse",
    tool_response: "Hello",
  };
  for (
    const [lose, cause] of [[() => Deno.removeSync(home.path(CONFIG)), /it is missing/], [
      () => home.write(CONFIG, {}),
      /names no provider/,
    ]]
  ) {
    lose();
    const sent = await ask("screening-hook", before("mcp__mail__send_email", { body: "Hi" }));
    assertBlocked(sent, cause, "--remove-provider");
    const { stdout } = await ask("screening-hook", result, "--after");
    assert.ok(cause.test(stdout) && !stdout.includes("Hello"), stdout);
    assertAllowed(await ask("screening-hook", before("Bash", { command: "ls" })));
    const status = await home.gatehouse(["screening"]);
    assert.ok(status.code === 2 && cause.test(status.stdout), status.all);
    await assertNoticed(home, cause);
  }
  await home.succeed(["setup", "--remove-provider"]);
});

Deno.test("through a slip, installed hooks still deny, and one tells the owner once a session", async () => {
  using home = new Home();
  const keys = [
    "bare_filename_detector",
    "lazy_shortcut_detector",
    "installed_artifact_guard",
    "sub_agent_brief_scanner",
  ];
  const entries = {
    ...Object.fromEntries(keys.map((key) => [key, true])),
    [keys[2]]: { enabled: true, roots: ["~/vendor"] },
  };
  const sound = home.read(home.write(HOOKS, { hooks: entries }));
  home.write(CATALOG, "categories: {a: {}}\nphrases:\n  - {id: a, phrase: park it, category: a}\n");
  await home.setup(["--client", "claude"]);
  const payloads = [
    stop("Done."),
    stop("Done."),
    before("Bash", { command: "rm ~/vendor/a" }),
    before("Agent", { prompt: "park it" }),
  ];
  const turn = async (session_id) => {
    const answers = await Promise.all(
      keys.map(async (key, at) =>
        JSON.parse(
          (await asking(home)(key.replaceAll("_", "-"), { ...payloads[at], session_id })).stdout || "{}",
        )
      ),
    );
    const denials = answers.flatMap(({ hookSpecificOutput }) =>
      hookSpecificOutput?.permissionDecisionReason ?? []
    );
    return { denials, notices: answers.flatMap(({ systemMessage }) => systemMessage ?? []) };
  };
  assert.deepEqual((await turn("sound")).notices, []);

  const slips = [
    [HOOKS, sound.replace("true,", "true"), /not valid JSON/],
    [HOOKS, { hooks: { ...entries, [keys[0]]: { enabled: true, mode: "Notify" } } }, /mode must be one of/],
    [HOOKS, sound.replace(keys[2], "installed-artifact-guard"), /did you mean "installed_artifact_guard"/],
    [HOOKS, sound.replace('"enabled": true', '"Enabled": true'), /did you mean "enabled"/],
    [HOOKS, sound.replace("~/vendor", "~/vendor/**"), /has a wildcard/],
    [HOOKS, { Hooks: entries }, /names no hook/],
    [HOOKS, undefined, /it is missing/],
    [CATALOG, "phrases:\n\t- id: a\n", /catalog\.yaml.*not valid YAML/],
    [CATALOG, undefined, /catalog\.yaml.*it is missing/],
  ];
  for (const [index, [file, content, cause]] of slips.entries()) {
    const kept = home.read(file);
    if (content) home.write(file, content);
    else Deno.removeSync(home.path(file));
    const [first, second] = [await turn(`s${index}`), await turn(`s${index}`)];
    assert.deepEqual([first.denials.length, first.notices.length, second.denials.length, second.notices], [
      2,
      1,
      2,
      [],
    ], `${cause}`);
    assert.match(first.notices[0], cause);
    if (!content) assert.match((await home.doctor()).failures, cause);
    home.write(file, kept);
  }

  const catalog = home.read(CATALOG);
  for (
    const [text, cause] of [["", /there is no phrase/], [
      catalog.replace("phrases", "Phrases"),
      /"Phrases" is not/,
    ]]
  ) {
    home.write(CATALOG, text);
    assert.match((await turn(`${cause}`)).notices.join(), cause);
  }
  home.write(CATALOG, catalog);

  home.write(HOOKS, { hooks: { ...entries, [keys[2]]: false } });
  assert.equal((await turn("off")).denials.length, 1);
  home.write(HOOKS, {});
  assert.match((await turn("emptied")).denials[0], /installed copy[^]*hooks\.json.*--remove-hook all/);
  await assertNoticed(home, /names no hook/);
  await home.succeed(["setup", "--remove-hook", "all"]);
});
