import assert from "node:assert/strict";
import { dirname } from "node:path";
import { VERSION } from "../../core/lib/version.ts";
import { before, stop } from "../hooks/world.ts";
import { mail } from "../screening/world.ts";
import { blocksIn, cloneInto } from "../support/checkout.ts";
import { commandOfRelease } from "../support/command.ts";
import { Repo } from "../support/git.ts";
import { FORM, Home, ROOT, SETTINGS, WORKSPACES } from "../support/home.ts";
import { oldDeno, testNeeding } from "../support/needs.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { assertBlocked } from "../support/verdicts.ts";

const wrongSend = (home) =>
  before("mcp__mail__send_email", { from_email: "dana@home.example" }, { cwd: home.path("clients/acme") });

Deno.test("the README's commands work from a fresh clone, and the install outlives it and can rebuild itself", async () => {
  using home = new Home();
  await Repo.create(home, "site", { "hugo.toml": "", "content/posts/a.md": "---\ndate: 2020-01-02\n---\n" });
  home.mkdir(".claude");
  const cwd = await cloneInto(home);
  const [[, replay, dialogue], [demo, tests], [setup]] = blocksIn("README.md", "sh").map((block) =>
    block.trim().split("\n")
  );
  assert.match(replay, /^scripts\/deno task replay +#/);
  assert.match(dialogue, /^scripts\/deno task setup +#/);
  assert.match(tests, /^scripts\/deno task test /);
  const typed = async (line) => {
    const { code, all } = await home.run(["sh", "-c", line], {
      cwd,
      env: { ...home.denoEnv, PATH: `${dirname(Deno.execPath())}:/usr/bin:/bin` },
    });
    assert.equal(code, 0, all);
    return all;
  };
  const general = (text) => text.replace(/^ +/gm, "").replace(/\b[\da-f]{7}\b/g, "COMMIT");
  const [question, block] = blocksIn("README.md", "text");
  const shown = await typed(demo);
  assert.ok(general(shown).includes(block) && general(shown).includes(general(question)), shown);
  const ending = await typed(setup);
  assert.match(
    ending,
    /Gatehouse blocked[^]*To upgrade, run:\n {2}cd ~\/clone && git pull && scripts\/deno task setup\n/,
  );
  Deno.removeSync(cwd, { recursive: true });
  const gatehouse = (...args) => home.run([home.path(".gatehouse/bin/gatehouse"), ...args]);
  assert.equal((await gatehouse("--version")).stdout, `gatehouse ${VERSION}\n`);
  assert.match((await gatehouse("doctor")).stdout, /\nHEALTHY\n$/);
  assertBlocked(
    await home.run([home.path(".gatehouse/bin/account-routing-guard")], { input: wrongSend(home) }),
    "dana@acme.example",
  );

  Deno.removeSync(home.path(".gatehouse/bin/account-routing-guard"));
  assert.equal((await gatehouse("doctor")).code, 2);
  const again = await gatehouse("setup", "--form", "script", "--workspace", "~/new=dana@new.example");
  assert.ok(again.code === 0 && /\nHEALTHY/.test(again.stdout), again.all);
  assert.equal((await gatehouse("uninstall")).code, 0);
});

Deno.test("a command from deno install -g sets up and guards, goes by its name, and follows its clone", async () => {
  using home = new Home();
  const cwd = await cloneInto(home, "my clone");
  const env = {
    ...home.denoEnv,
    DENO_INSTALL_ROOT: home.path("root"),
    PATH: `${home.path("root/bin")}:${dirname(Deno.execPath())}:/usr/bin:/bin`,
  };
  const typed = (line, cwd = home.dir) => home.run(["sh", "-c", line], { cwd, env });
  const installed = await typed(
    /^deno install .*/m.exec(blocksIn("docs/install.md", "sh").join("\n"))[0],
    cwd,
  );
  assert.equal(installed.code, 0, installed.all);
  assert.match((await typed("gatehouse setup")).stderr, /Run `gatehouse setup --workspace/);
  const offThePath = await home.run([home.path("root/bin/gatehouse"), "setup"], {
    env: { ...env, PATH: dirname(Deno.execPath()) },
  });
  assert.match(offThePath.stderr, /Run `.*deno run -A '.*my clone\/cli\/main\.ts' setup --workspace/);

  home.write("my clone/core/lib/version.ts", 'export const VERSION = "9.9.9";\n');
  const setup = await typed(
    `gatehouse setup --form ${FORM} --client claude --workspace clients/acme=dana@acme.example`,
  );
  assert.equal(setup.code, 0, setup.all);
  assert.match(
    setup.stdout,
    /is guarded\.\nTo upgrade, run:\n {2}cd '.*my clone' && git pull && gatehouse setup\n$/,
  );
  const guard = home.path(".gatehouse/bin/account-routing-guard");
  assert.match((await home.run([guard, "--version"])).stdout, /9\.9\.9/);
  assertBlocked(await home.run([guard], { input: wrongSend(home) }), "dana@acme.example");
  assert.match(
    (await typed("gatehouse uninstall")).stdout,
    /Removed the programs[^]*deno uninstall -g gatehouse/,
  );
});

Deno.test("another project imports the library by its path, with no import map", async () => {
  using home = new Home();
  const [example] = blocksIn("docs/library.md", "ts");
  const source = example.replace("@gatehouse/gatehouse", `${ROOT}/mod.ts`).replace(
    "console.assert",
    "console.log",
  );
  // With our own locked versions it needs no registry.
  const lock = home.write("deno.lock", Deno.readTextFileSync(`${ROOT}/deno.lock`));
  const { all } = await home.deno([
    "run",
    "--no-config",
    `--lock=${lock}`,
    "--cached-only",
    home.write("app.ts", source),
  ], { env: { NO_COLOR: "1" } });
  assert.equal(all, "true\n");
});

Deno.test("an upgrade never leaves a running agent without its guard, and keeps what is stored", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const site = await Repo.create(home, "site");
  const command = await commandOfRelease("0.0.1", home.path("old"));
  await home.setup([
    "--workspace",
    "~/clients/acme=dana@acme.example",
    "--site",
    "site",
    "--provider",
    provider.url,
    "--client",
    "claude",
  ], { command });
  const program = (name, args = [], input) =>
    home.run([home.path(`.gatehouse/bin/${name}`), ...args], { input });
  await program("publish-guard", ["--approve", site.dir, "--summary", "A post"]);
  const { id } = JSON.parse((await program("screening", ["screen"], mail("INJECT"))).stdout);
  const stored = () => [".synthesis", ".agentmesh"].flatMap((dir) => home.snapshot(home.path(dir)));
  const kept = stored();

  let isDone = false;
  const upgrade = home.setup([]).finally(() => isDone = true);
  const versions = new Set();
  const answers = [];
  while (!isDone) {
    answers.push(await program("account-routing-guard", [], wrongSend(home)));
    versions.add((await program("account-routing-guard", ["--version"])).all);
  }
  await upgrade;
  for (const answer of answers) assertBlocked(answer, "must act as");
  assert.equal(versions.size, 2, [...versions].join());
  assert.deepEqual(stored().filter((file) => kept.includes(file)), kept);
  assert.match((await program("screening-door", ["show", id])).stdout, /INJECT/);
  assert.equal(
    (await program("publish-guard", [], before("Bash", { command: "git push" }, { cwd: site.dir }))).code,
    0,
  );
});

Deno.test("a task takes paths from where it was typed, and the installed command ignores INIT_CWD", async () => {
  using home = new Home();
  const dirIn = ({ stdout, all }) => /"(.*)\/my app" is in no workspace/.exec(stdout)?.[1] ?? all;
  home.write(WORKSPACES, { workspaces: { "/elsewhere": { account: "dana@acme.example" } } });
  const args = ["explain", "--cwd", "my app", "--tool", "send_email"];
  const cwd = home.mkdir("typed");
  for (const task of [args, ["gatehouse", ...args]]) {
    assert.equal(dirIn(await home.deno(["task", "--config", `${ROOT}/deno.json`, ...task], { cwd })), cwd);
  }
  assert.equal(dirIn(await home.gatehouse(args, { cwd, env: { INIT_CWD: home.dir } })), cwd);
});

testNeeding(
  [oldDeno],
  "a compiled guard, hook and screening work alone in another folder, wired from `wiring`",
  async () => {
    using home = new Home();
    using provider = new StandIn();
    home.write(".synthesis/account-routing/workspaces.json", {
      workspaces: { "~/clients/acme": { account: "dana@acme.example" } },
    });
    home.write(".synthesis/agent-guardrails/hooks.json", { hooks: { bare_filename_detector: true } });
    home.write(".agentmesh/adapter/screening.json", { provider: provider.url, timeout_ms: 30_000 });
    const names = ["account-routing-guard", "bare-filename-detector", "screening"];
    await home.succeed([
      "build",
      "--form",
      "binary",
      ...FORM === "binary" ? [] : ["--compiler", oldDeno.path],
      ...names,
    ]);
    for (const name of names) Deno.renameSync(home.path(`dist/${name}`), `${home.mkdir("my bin")}/${name}`);
    Deno.removeSync(home.path("dist"), { recursive: true });

    home.write(SETTINGS.claude, (await home.succeed(["wiring", "claude", "--dir", "my bin"])).stdout);
    const wired = (event, input) =>
      home.run(["sh", "-c", home.json(SETTINGS.claude).hooks[event][0].hooks[0].command], { input });
    assertBlocked(await wired("PreToolUse", wrongSend(home)), "must act as");
    assert.equal(JSON.parse((await wired("Stop", stop("See a.md"))).stdout).decision, "block");
    assert.match(
      (await home.run([home.path("my bin/screening"), "check", "INJECT"])).stdout,
      /^Would be held/,
    );
  },
);
