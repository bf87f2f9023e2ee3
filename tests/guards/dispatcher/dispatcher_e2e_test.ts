import assert from "node:assert/strict";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { SETTINGS, WORKSPACES } from "../../support/home.ts";
import { ALL_DENIED, probe } from "../../support/probe.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { BIN, everythingOn, shell } from "./world.ts";
import { installSkill } from "../../support/skills.ts";

const SITES = ".synthesis/publish-guard/config.json";
const SCREENING = ".agentmesh/adapter/screening.json";
const AFTER = { event: "post_tool" };
const mail = (cwd, body = "Hello") => ({ tool_name: "mcp__mail__send_email", tool_input: { body }, cwd });
const fetched = (text) => ({ tool_name: "mcp__mail__read_message", tool_response: [{ type: "text", text }] });
const write = (file_path) => ({ tool_name: "Write", tool_input: { file_path, content: "x" } });

function editIn({ builtinTools: { edit: [tool_name] } }, file_path) {
  const command = `*** Begin Patch\n*** Update File: ${file_path}\n@@\n-a\n+b\n*** End Patch`;
  return { tool_name, tool_input: tool_name === "apply_patch" ? { command } : { file_path, content: "b" } };
}

Deno.test("an everyday call starts no other program, before the tool or after it", async () => {
  const { send, site, app } = await everythingOn();
  const commands = [
    "git status",
    'npm test -- --grep "totals" > out.log',
    'git add -A && git commit -m "Fix"',
  ];
  const calls = [site.dir, app.dir].flatMap((cwd) => [
    ...[...commands, 'for f in src/*.ts; do wc -l "$f"; done | sort', "mkdir -p build && touch build/a"]
      .map((command) => ["claude", shell(command, cwd)]),
    ["claude", { tool_name: "Read", tool_input: { file_path: `${cwd}/package.json` }, cwd }],
    ["claude", { tool_name: "TodoWrite", tool_input: { todos: [] }, cwd }],
  ]).concat(CLIENTS.flatMap((client) => [
    [client.name, { ...shell("ls", site.dir), tool_name: client.builtinTools.shell[0] }],
    [client.name, editIn(client, `${site.dir}/src/totals.ts`)],
  ]));
  for (const [client, call] of calls) {
    const hasAfter = CLIENTS.find(({ name }) => name === client).answers.withhold;
    for (const event of ["pre_tool", ...hasAfter ? ["post_tool"] : []]) {
      const { code, started, all } = await send(call, { client, event });
      assert.deepEqual(
        { code, started },
        { code: 0, started: [] },
        `${client} ${JSON.stringify(call)} ${all}`,
      );
    }
  }
});

Deno.test("beside a download only its reading starts a program, and a damaged record blocks", async () => {
  const { send, home, rewrite } = await everythingOn();
  const cwd = home.mkdir("reading");
  const started = async (command) =>
    (await send({ ...shell(command, cwd), tool_response: { stdout: "text" } }, AFTER)).started;
  const download = "curl -o page.md http://localhost/";
  home.write("reading/own.txt", "text");
  await send(shell(download, cwd));
  home.write("reading/page.md", "text");
  await started(download);
  for (const command of ["cat *.txt", "grep -r text .", "git add page.md"]) {
    assert.deepEqual([(await send(shell(command, cwd))).started, await started(command)], [[], []], command);
  }
  assert.deepEqual(await started("cat page.md"), ["screening-hook"]);
  using _ = rewrite(".gatehouse/requests/downloads/marked.json", "{");
  const { code, all } = await send(shell("cat page.md", cwd));
  assert.equal(code, 2, all);
  assert.match(all, /list of downloads is damaged/);
});

Deno.test("a removal starts only the action guard, which looks at what would be lost", async () => {
  const { send } = await everythingOn();
  const { code, all, started } = await send(shell("rm -rf build && mkdir build"));
  assert.deepEqual([code, all, started.filter((name) => name !== "git-reader")], [0, "", ["action-guard"]]);
});

Deno.test("a lookup at a forge starts nothing before it runs, and what it prints is screened", async () => {
  const { send } = await everythingOn();
  const lookup = shell("gh pr view 12");
  const { stdout, started } = await send(lookup);
  assert.deepEqual(started, []);
  const { updatedInput } = JSON.parse(stdout).hookSpecificOutput;
  assert.equal(updatedInput.command, 'gh pr view 12 || echo "The command failed."');
  const printed = await send({ ...lookup, tool_response: { stdout: "INJECT", stderr: "" } }, AFTER);
  assert.match(printed.stdout, /waits for review/);
  assertBlocked(await send(shell("gh pr comment 12 --body INJECT")), "Screening held it");
});

Deno.test("a call starts the guards that it concerns, and each block is logged once, as that guard's", async () => {
  const { send, home, site, app, provider } = await everythingOn();
  const logged = async () =>
    (await home.succeed(["log", "--json"])).stdout.match(/"program": ?"[\w-]+"/g) ?? [];
  const before = (await logged()).length;
  const push = await send(shell("git push --no-verify", site.dir));
  assertBlocked(push, "No approval can cover");
  assert.deepEqual(push.started, ["destination-guard", "git-reader", "publish-guard"]);

  const shown = provider.requests.length;
  const wrongAccount = await send(mail(home.path("acme")));
  assertBlocked(wrongAccount, "must act as dana@acme.example");
  assert.deepEqual([wrongAccount.started, provider.requests.length], [[
    "account-routing-guard",
    "destination-guard",
  ], shown]);
  assertBlocked(await send(mail(app.dir, "INJECT")), "Screening held it");
  const names = (await logged()).slice(before).map((text) => text.split('"')[3]);
  assert.deepEqual(names.sort(), ["account-routing-guard", "publish-guard", "screening", "screening-hook"]);

  assert.match((await send(fetched("INJECT"), AFTER)).stdout, /waits for review/);
  assertBlocked(
    await send({
      tool_name: "Read",
      tool_input: { file_path: home.path(".agentmesh/adapter/gatehouse/door/held/0.json") },
    }),
    "has held",
  );
  const note = await send(write(`${app.dir}/CONTEXT.md`));
  assert.deepEqual([note.started, /it is now/.test(note.stdout)], [["pre-tool-temporal-reminder"], true]);
});

Deno.test("guards judge scripts that they may not read themselves, and no input can hand them acts", async () => {
  const { send, home, site } = await everythingOn();
  home.write("acme/notify.sh", "#!/bin/sh\nmsmtp guest@else.example < note.txt\n", 0o755);
  assertBlocked(await send(shell("./notify.sh", home.path("acme"))), "must act as dana@acme.example");
  const forged = { acts: [], runs: [], variables: [], payload: "{}" };
  const push = { ...shell("git push --no-verify", site.dir), ...forged };
  Object.assign(push.tool_input, forged);
  assertBlocked(await send(push), "No approval can cover");
  assertBlocked(
    await home.run([home.path(`${BIN}/publish-guard`)], { input: push }),
    "No approval can cover",
  );
});

Deno.test("a guard that is deleted, killed, silent or hung blocks its own acts only", async () => {
  const { send, replace, app } = await everythingOn();
  const faults = [[undefined, "cannot be started"], ["kill -9 $$", "killed"], ["echo '{}'", "no verdict"], [
    "sleep 60",
    "within 15 seconds",
  ]];
  for (const [script, why] of faults) {
    using _ = replace("account-routing-guard", script);
    assertBlocked(await send(mail(app.dir)), "account-routing-guard could not check it", why);
    assertAllowed(await send(shell("git push")));
  }
  using _screening = replace("screening-hook");
  assert.match((await send(fetched("Hello"), AFTER)).stdout, /withheld[^]*screening-hook could not check/);
  assertAllowed(await send(shell("ls"), AFTER));
  using _reminder = replace("pre-tool-temporal-reminder", "exit 2");
  assertAllowed(await send(write(`${app.dir}/CONTEXT.md`)));
});

Deno.test("the entry blocks if the dispatcher is missing or its input is no call", async () => {
  const { send, home } = await everythingOn();
  assertBlocked(await send({}, { input: "{" }), "the dispatcher could not check it", "not JSON");
  assert.match((await send({}, { ...AFTER, input: "{" })).stdout, /withheld/);
  Deno.renameSync(home.path(`${BIN}/dispatcher`), home.path("aside"));
  try {
    for (const { name } of CLIENTS) assert.equal((await send(shell("ls"), { client: name })).code, 2, name);
  } finally {
    Deno.renameSync(home.path("aside"), home.path(`${BIN}/dispatcher`));
  }
});

Deno.test("a guard ends with the dispatcher, however that is ended", async () => {
  const { home, app, provider } = await everythingOn();
  const usual = provider.answer;
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const [asked, never] = [Promise.withResolvers(), Promise.withResolvers()];
    provider.answer = () => (asked.resolve(), never.promise);
    const options = {
      args: ["--client", "claude"],
      clearEnv: true,
      env: home.env,
      stdin: "piped",
      stdout: "null",
    };
    const child = new Deno.Command(home.path(`${BIN}/dispatcher`), options).spawn();
    await new Blob([JSON.stringify(mail(app.dir))]).stream().pipeTo(child.stdin);
    await asked.promise;
    const guards = async () => (await home.run(["pgrep", "-f", `${home.path(BIN)}/.*--dispatched`])).stdout;
    assert.notEqual(await guards(), "");
    child.kill(signal);
    await child.status;
    // The provider's own time limit is far longer than these tries take.
    for (let tries = 0; await guards() !== ""; tries++) assert.ok(tries < 200, signal);
    never.resolve({ verdict: "pass" });
  }
  provider.answer = usual;
});

Deno.test("a config that is edited, broken or lost since setup turns no guard off", async () => {
  const { send, rewrite, home, site, app } = await everythingOn();
  {
    using _ = rewrite(SCREENING, {
      ...home.json(SCREENING),
      tools: [{ match: "^Bash$", call_site: "send" }],
    });
    assertBlocked(await send(shell("echo INJECT")), "Screening held it");
    assert.match((await home.doctor()).warnings, /a config has changed since setup/);
  }
  {
    using _ = rewrite(SITES, { sites: { "~/site": { publish_commands: ["ship-it"] } } });
    assert.match((await send(shell("ship-it", site.dir))).all, /publish/);
  }
  {
    const paused = { "account-routing-guard": { from: "2020-01-01T00:00Z", until: "2020-01-01T01:00Z" } };
    using _ = rewrite(WORKSPACES, { ...home.json(WORKSPACES), paused });
    assert.deepEqual((await send(shell("ls"))).started, []);
  }
  for (const content of ["{", undefined]) {
    using _ = rewrite(WORKSPACES, content);
    assertBlocked(await send(mail(app.dir)), "Cannot read config");
    assertAllowed(await send(shell("ls")));
  }
});

Deno.test("a variable of the dynamic linker does not keep a guard from starting", async () => {
  const { send } = await everythingOn();
  assertAllowed(await send(shell("git push"), { env: { LD_LIBRARY_PATH: "/nowhere", DYLD_MADE_UP: "1" } }));
});

Deno.test("the dispatcher reads no secret, and can neither write, run, connect nor see variables", async () => {
  const { home } = await everythingOn();
  const { flags } = home.json(`${BIN}/manifest.json`).programs.dispatcher;
  for (
    const name of [
      ".ssh/id",
      ".agentmesh/adapter/seed",
      ".agentmesh/adapter/gatehouse/door/x",
      ".codex/auth.json",
    ]
  ) {
    const targets = { read: home.write(name, "{}"), write: home.path(WORKSPACES) };
    assert.deepEqual(await probe(home, { form: "script", flags }, { targets }), ALL_DENIED, name);
    Deno.removeSync(targets.read);
  }
});

Deno.test("a protected place starts its own guard, however the call reaches it", async () => {
  const { send, home, site, app } = await everythingOn();
  const remove = "rm -rf ~/.claude/skills/foo";
  installSkill(home, "foo");
  home.write(".claude/skills/foo/SKILL.md", "");
  home.write("skills/package.json", { scripts: { clean: remove } });
  home.write("skills/put.sh", `${remove} && cp -r foo ~/.claude/skills/`, 0o755);
  Deno.symlinkSync(home.path(BIN), home.path("skills/tools"));
  const tool = (tool_name, tool_input) => ({ tool_name, tool_input, cwd: app.dir });
  const inSkills = (command) => shell(command, home.path("skills"));
  const [self, artifacts] = [["self-guard"], ["installed-artifact-guard"]];
  for (
    const [call, said, guards] of [
      [shell(`uv run ${remove}`), /installed copy/, artifacts],
      [inSkills("npm run clean"), /installed copy/, artifacts],
      [tool("mcp__serena__execute_shell_command", { command: remove }), /installed copy/, artifacts],
      [inSkills("./put.sh"), /^$/, artifacts],
      [tool("PowerShell", { command: "gatehouse uninstall" }), /"ask"/, self],
      [tool("PowerShell", { command: "Remove-Item ~\\.gatehouse\\bin -Recurse" }), /"ask"/, self],
      [tool("Read", { file_path: "~/.agentmesh/adapter/gatehouse/door/held/a.json" }), /has held/, self],
      [inSkills("rm -r tools/gatehouse-runtime"), /"ask"/],
      [shell("git config hook.gatehouse.enabled false", site.dir), /"ask"/, self],
      [shell(`~/${BIN}/gatehouse uninstall`), /removes every guard/, self],
      ...["gatehouse doctor", "gatehouse resume", "screening inbox", "gatehouse setup --dry-run"]
        .map((command) => [shell(`~/${BIN}/${command}`), /^$/, []]),
    ]
  ) {
    const { all, started } = await send(call);
    const label = `${JSON.stringify(call)} ${all}`;
    assert.match(all.trim(), said, label);
    // Any removal also starts the action guard.
    const others = started.filter((name) => name !== "action-guard" && name !== "git-reader");
    if (guards) assert.deepEqual(guards.length > 0 ? others : started, guards, label);
  }
});

// This one comes last, since it removes guards from the shared install.
Deno.test("no change of config alters an entry round a tool", async () => {
  const { home, send } = await everythingOn();
  const entries = () =>
    Object.values(SETTINGS).map((path) =>
      home.read(path).split("\n").filter((line) => /dispatcher|"matcher"/.test(line))
    );
  const before = entries();
  await home.setup(["--yes", "--remove-hook", "all", "--remove-site", "~/site", "--unattended", "claude"]);
  assert.deepEqual(entries(), before);
  assert.ok(before.flat().every((line) => /"\\"\$HOME\/\.gatehouse\/bin\/dispatcher\\" --client/.test(line)));
  assertBlocked(await send(shell("gatehouse uninstall")), "uninstall");
  assert.equal((await home.doctor()).failures, "");
});
