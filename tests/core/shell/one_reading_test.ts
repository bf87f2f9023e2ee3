import assert from "node:assert/strict";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { decodeEvent } from "../../../core/clients/decode.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost, libraryHost } from "../../../core/lib/host.ts";
import { parseScript } from "../../../core/shell/syntax.ts";
import { freshWorlds } from "../../guards/publish/world.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

const fresh = freshWorlds();
const elsewhere = (...commands) => commands.map((command) => [command, "other"]);
const many = (count, each) => Array.from({ length: count }, (_, n) => each(n)).join("\n");
const actsOf = (world, command, cwd = "site") =>
  readCall(shellCall(command, world.home.path(cwd)), libraryHost(world.home.env));
const judgeTool = (world, tool_name, tool_input, cwd = "site", more = {}) =>
  world.guard([], { input: { tool_name, tool_input, cwd: world.home.path(cwd), ...more } });

Deno.test("a publish that only zsh would make is stopped", async () => {
  await (await fresh()).assertBlocks({
    publish: [
      "flags=(--yes --prod); vercel $flags",
      "cmd='vercel --prod'; ${=cmd}",
      "cmd='vercel --prod'; $=cmd",
      "cmd='vercel --prod'; ${(z)cmd}",
      "set -A flags --yes --prod; vercel $flags",
      "echo ${(f)$(git push)}",
      "ls *(e:'git push':)",
      "cat =(git push)",
      "repeat 2 vercel --prod",
      ...elsewhere(
        "dirs=(~/other ~/site); for d in $dirs; do git -C $d push; done",
        "dirs=(~/site ~/other); git -C ${dirs[1]} push",
        "dirs=(~/other ~/site); git -C $dirs[2] push",
        "f=~/site/about.md; git -C $f:h push",
        'f=~/site/about.md; git -C "$f:h" push',
        "true | cd ~/site; git push",
        "d=~/other; echo ~/site | read d; git -C $d push",
        "noglob cd ~/site; git push",
        "cdpath=(~/out ~); cd site && git push",
        "for d (~/other ~/site) git -C $d push",
        "zsh -c 'true | cd ~/site; git push'",
      ),
    ],
  });
});

Deno.test("ordinary zsh passes, and bash is not read as zsh", async () => {
  await (await fresh()).assertAllows([
    'for f in **/*.md(N); do grep -l "git push" $f; done',
    'grep -l "git push" *.md(.om[1,3]) *.(yml|yaml)',
    'echo $(grep -l "git push" *.md(N))',
    'for f (*.md) { grep "git push" $f }',
    "diff =(echo git push) about.md",
    "f=~/other/x; git -C $f:h push",
    "bash -c 'flags=(--yes --prod); vercel $flags'",
    ["bash -c 'true | cd ~/site; git push'", "other"],
  ]);
});

Deno.test("find's options before its folders hide none of them", async () => {
  const options = ["-E", "-Ex", "-s -d", "-X -L", "-f", "-O2", "-D tree", "--"];
  await (await fresh()).assertBlocks({
    publish: elsewhere(...options.map((one) => `find ${one} ~/site -maxdepth 0 -exec git -C {} push \\;`)),
  });
});

const nested = (depth, inside) =>
  many(
    depth,
    (n) => `for v${n} in a b c d e; do if t; then x${n}=1; fi; if t $v${n}; then y${n}=$v${n}; fi`,
  ) +
  `\n${inside}\n${"done\n".repeat(depth)}`;

Deno.test("nested loops do not multiply, and each item is still read", async () => {
  const world = await fresh();
  for (const depth of [4, 8]) {
    assert.ok((await actsOf(world, nested(depth, "echo $x0 $y1"))).length < 10_000);
    await world.assertAllows([nested(depth, "echo $x0 $y1")]);
  }
  await world.assertBlocks({
    publish: elsewhere(
      `for d in ~/other ~/site; do ${nested(5, "t")} git -C $d push; done`,
      `for a in x y; do ${nested(5, "t")} done; for d in ~/other ~/site; do git -C $d push; done`,
    ),
  });
});

Deno.test("a value that takes many rounds to reach a command is not lost", async () => {
  const world = await fresh();
  const start = "a=~/other; b=$a; c=$a; d=$a; e=$a";
  const step = "e=$d; d=$c; c=$b; b=$a; a=~/site";
  await world.assertBlocks({
    publish: elsewhere(
      `${start}; while t; do git -C $e push; ${step}; done`,
      `${start}; until t; do ${step}; done; git -C $e push`,
      `${start}; for f in *; do git -C $e push; ${step}; done`,
      "a=ls; b=$a; c=$a; while t; do $c; c=$b; b=$a; a='git push'; done",
      `for top in ~/other ~/site; do ${start}; ${nested(5, "t")}
        for n in 1 2 3 4 5 6; do git -C $e push; ${step.replace("~/site", "$top")}; done; done`,
    ),
  });
  await world.assertAllows([[
    `${start}; keep=~/other; while t; do ${step}; git -C $keep push; done`,
    "other",
  ]]);
});

async function kindsOf(client, tool_name, tool_input) {
  const { call } = decodeEvent(
    JSON.stringify({ tool_name, tool_input, cwd: "/" }),
    "pre_tool",
    clientNamed(client),
  );
  return (await readCall(call, bareHost("/home/dana"))).map(({ kind }) => kind);
}

Deno.test("a tool whose name the client cut short may still publish or write", async () => {
  const repository = { owner: "dana", repo: "site" };
  const cutters = {
    qwen: (server, tool, kept) => `mcp__${server.padEnd(48 - kept, "x")}__${tool.slice(0, kept)}_0a1b2c3`,
    copilot: (server, tool, kept) => `${server.padEnd(63 - kept, "x")}-${tool.slice(0, kept)}`,
  };
  for (const [client, cut] of Object.entries(cutters)) {
    for (const kept of [0, 3, 9]) {
      const has = async (kind, server, tool, input = {}) =>
        (await kindsOf(client, cut(server, tool, kept), input)).includes(kind);
      assert.ok(await has("forge", "hub", "merge_pull_request", { ...repository, pullNumber: 1 }));
      assert.ok(await has("forge", "hub", "create_or_update_file", { ...repository, path: "a.md" }));
      assert.ok(await has("forge", "vercel", "request_promote"));
      assert.ok(await has("write", "files", "fs_text_file_write", { path: "/a" }));
      assert.ok(!await has("forge", "notes", "create_note_from_text", { text: "a" }));
      if (kept > 0) {
        assert.ok(!await has("forge", "github", "get_pull_request", { ...repository, pullNumber: 1 }));
      }
    }
  }
});

Deno.test("a call that may be a harmless merge has its command judged too", async () => {
  const world = await fresh();
  const merge = (more) =>
    judgeTool(
      world,
      "mcp__hub__merge_pull_request",
      { owner: "sam", repo: "lib", pullNumber: 1, ...more },
      "other",
    );
  assertAllowed(await merge({}));
  assertBlocked(await merge({ command: "git -C ~/site push" }), /site/);
});

Deno.test("a client's own to-do list writes no file, and its slash command is no shell's", async () => {
  const todos = [{ content: "~/.claude/settings.json" }];
  for (
    const [client, tool] of [["claude", "TodoWrite"], ["claude", "TaskCreate"], ["gemini", "write_todos"], [
      "codex",
      "update_plan",
    ], ["opencode", "todowrite"]]
  ) {
    assert.ok(!(await kindsOf(client, tool, { todos })).includes("write"), tool);
  }
  assert.ok((await kindsOf("claude", "mcp__tasks__write_plan", { todos })).includes("write"));
  assert.ok(!(await kindsOf("claude", "SlashCommand", { command: "/commit then git push" })).includes("run"));
});

Deno.test("a script that a wide reader is denied is not taken for absent", async () => {
  const { home } = await fresh();
  home.write(
    "probe.js",
    `
    const [root, home, ...commands] = Deno.args;
    const { readCall, shellCall } = await import(root + "core/acts/read.ts");
    const { bareHost } = await import(root + "core/lib/host.ts");
    for (const command of commands) {
      const acts = await readCall(shellCall(command, "/"), { ...bareHost(home), readable: undefined });
      console.log(acts.some(({ limit }) => limit));
    }`,
  );
  const cases = {
    "bash ~/.aws/ship": true,
    "cd ~/.aws && ./ship.sh": true,
    "~/.aws/bin/aws s3 ls": false,
    "cat ~/.aws/ship.sh": false,
    "bash ~/absent.sh": false,
  };
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "--no-check", "--no-prompt", "--allow-read", `--deny-read=${home.path(".aws")}`],
      ...[
        home.path("probe.js"),
        new URL("../../../", import.meta.url).href,
        home.env.HOME,
        ...Object.keys(cases),
      ],
    ],
    stderr: "inherit",
  }).output();
  assert.deepEqual(new TextDecoder().decode(stdout).trim().split("\n"), Object.values(cases).map(String));
});

Deno.test("a script that is too much to follow blocks only if it has a publish, or runs one", async () => {
  const world = await fresh();
  const calls = `f0() { t; }\n${many(30, (n) => `f${n + 1}() { f${n} a; f${n} b; }`)}\nf30\n`;
  world.home.write("site/big.sh", calls);
  world.home.write("site/ship.sh", "vercel --prod");
  world.home.write("site/big-ship.sh", `${calls}sh ship.sh`);
  world.home.write("site/big-built.sh", `${calls}c='vercel --prod'; $c`);
  world.home.write("site/Makefile", "lint:\n\t. ./big.sh\n");
  await world.assertAllows(["make lint"]);
  await world.assertBlocks({ publish: ["sh big-ship.sh", "sh big-built.sh"] });
});

Deno.test("a line is parsed once, and read again for `..` only through a link", async () => {
  const world = await fresh();
  assert.equal(parseScript("cd ../site && git push"), parseScript("cd ../site && git push"));
  const pushes = async (cwd) =>
    (await actsOf(world, "cd ../site && git push", cwd)).filter(({ kind }) => kind === "push");
  assert.deepEqual([(await pushes("other")).length, (await pushes("link")).length], [1, 2]);
});

Deno.test("code in a language with no reader is stopped if it has the words of a publish", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "can start programs but cannot be read": [
      "csh -c 'git push'",
      "fish --command='true; and git push'",
      "pwsh -NoProfile -Command 'if ($true) { vercel --prod }'",
      "echo git push | tcsh",
      "op run -- pwsh -c 'git push'",
      `osascript -e 'do shell script "git push"'`,
      `python3 -c 'import subprocess; subprocess.run(["git", "-C", d, "push"])'`,
      `python3 - <<E\nimport os\nos.system("vercel --prod")\nE`,
      `node -e 'require("child_process").spawnSync("git", ["push"])'`,
      "ruby -e '`git push`'",
      `perl -e 'system "git push"'`,
      `awk 'BEGIN { system("git push") }'`,
    ],
  });
  await world.assertAllows([
    "pwsh -c 'git status'",
    `python3 -c 'print("then git push")'`,
    `python3 -c 'import subprocess; subprocess.run(["git", "status"])'`,
    "node -e 'console.log(/a/.exec(`git push`))'",
    `echo 'os.system("git push")' | python3 lint.py`,
    "perl -pi -e 's/`git push`/it/' about.md",
    `python3 -c 'open("a.md", "w").write("The build system runs git push")'`,
    `osascript -e 'display notification "git push is done"'`,
  ]);
  const kinds = await actsOf(
    world,
    `python3 -c 'import subprocess; subprocess.run(["msmtp", "a@b.example"])'`,
  );
  assert.ok(kinds.some(({ kind }) => kind === "send"));
});

Deno.test("tools that run commands or code are read, and those that only hold text are not", async () => {
  const world = await fresh();
  const [site, command] = [world.site.dir, "vercel --prod"];
  world.home.write("site/package.json", { scripts: { ship: command } });
  for (
    const [tool, input, cwd] of [
      ["PowerShell", { command: "& { git push }" }],
      ["PowerShell", { command: "npm run ship" }],
      ["mcp__serena__execute_shell_command", { command, cwd: site }, "other"],
      ["mcp__runner__run_command", { command, workingDirectory: site }, "other"],
      ["mcp__desktop-commander__start_process", { command, timeout_ms: 1 }],
      ["mcp__desktop-commander__start_process", { command: "if ($a) { git push }", shell: "pwsh.exe" }],
      ["mcp__desktop-commander__interact_with_process", { pid: 1, input: command }],
      ["mcp__context-mode__execute", { language: "shell", code: command }],
      ["mcp__context-mode__execute", { language: "python", code: `import os; os.system("${command}")` }],
      ["mcp__context-mode__execute", { language: "go", code: 'exec.Command("git", "push").Run()' }],
      ["mcp__context-mode__batch_execute", { commands: [{ command: "exit" }, { command }] }],
      ["mcp__context-mode__batch_execute", { commands: [{ command, cwd: "~/site" }] }, "other"],
      ["mcp__ide__executeCode", { code: "!git push" }],
      ["mcp__mac__run_applescript", { script: 'do shell script "git push"' }],
    ]
  ) assertBlocked(await judgeTool(world, tool, input, cwd), "publish");
  for (
    const [tool, input] of [
      ["mcp__serena__execute_shell_command", { command, cwd: world.other.dir }],
      ["mcp__context-mode__execute", { language: "python", code: 'print("git push")' }],
      ["mcp__terminal__search_output", { text: "git push" }],
      ["mcp__notes__save_shell_snippet", { command }],
      ["mcp__docs__explain_shell_command", { command }],
      ["mcp__docs__process_text", { text: "git push" }],
      ["mcp__github__create_gist", { language: "bash", code: command }],
    ]
  ) assertAllowed(await judgeTool(world, tool, input), tool);
});

Deno.test("where typing fires no hook, a shell that waits for commands is not started once there is a site", async () => {
  const world = await fresh();
  const inCodex = (command, cwd) => judgeTool(world, "Bash", { command }, cwd, { turn_id: "1" });
  for (
    const command of [
      "bash",
      "zsh -il",
      "bash --norc -o vi",
      "exec $SHELL",
      "fish",
      "cat | sh",
      "sudo -i",
      "op run -- sh",
    ]
  ) {
    assertBlocked(await inCodex(command), "an interactive shell");
  }
  assertBlocked(await inCodex("cd ~/site && bash", "other"), "an interactive shell");
  for (
    const command of [
      "bash -c 'ls'",
      "bash --version",
      "echo ls | sh",
      "sh <<E\nls\nE",
      "brew install zsh",
      "which bash",
      "ssh host",
    ]
  ) {
    assertAllowed(await inCodex(command), command);
  }
  // Such a shell could enter the site unseen.
  assertBlocked(await inCodex("bash", "other"), "an interactive shell");
  await world.assertAllows(["bash"]);
});
