import assert from "node:assert/strict";
import { withOwnFiles } from "../../../cli/setup/own_files.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { publishGuard } from "../../../guards/publish/program.ts";
import { selfGuard } from "../../../guards/self/program.ts";
import { shared } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";

const [CLAUDE, CODEX, TOML, GEMINI] = [
  ".claude/settings.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".gemini/settings.json",
];
const CONFIG = "~/.synthesis/account-routing/workspaces.json";
const patch = (...lines) => ({ command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });

const world = shared((home) => {
  const ours = {
    matcher: "Bash",
    hooks: [{ type: "command", command: `${home.dir}/.gatehouse/bin/publish-guard || exit 2`, timeout: 60 }],
  };
  const theirs = { hooks: [{ type: "command", command: "notify" }] };
  const settings = { theme: "dark", hooks: { PreToolUse: [ours], Stop: [theirs] } };
  home.write("dotfiles/claude/settings.json", settings);
  Deno.symlinkSync(home.path("dotfiles/claude"), home.path(".claude"));
  home.write(CODEX, { hooks: { PreToolUse: [ours] } });
  home.write(TOML, 'model = "a"\n\n[features]\nweb = true\n\n[hooks.state.one]\ntrusted_hash = "x"\n');
  home.write(GEMINI, { ui: { theme: "dark" }, hooks: { BeforeTool: [ours] } });
  home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: ["~/site"], confirm: "principal" });
  const { ownFiles } = withOwnFiles(bareHost(home.dir), CLIENTS);
  const answer = (program, tool_name, tool_input, client = "claude") =>
    askInProcess(program, { tool_name, tool_input, cwd: home.mkdir("project") }, {
      env: home.env,
      args: ["--client", client],
      host: { ownFiles, isInstalled: true },
    });
  /** The question that the owner gets, or "". */
  const question = async (...args) => {
    const { code, stdout, all } = await answer(...args);
    assert.equal(code, 0, `${JSON.stringify(args.slice(1))}: ${all}`);
    return JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecisionReason ?? "";
  };
  return { home, ours, theirs, settings, answer, question };
});

const ASKED = [
  [/removes every guard/, [
    "gatehouse uninstall",
    "~/.gatehouse/bin/gatehouse uninstall --purge --yes",
    "cd /srv/tools && scripts/deno task uninstall",
    "deno task --cwd /srv/tools -q gatehouse uninstall",
    "deno run -A cli/main.ts uninstall",
    'G=gatehouse; echo y | env A=1 "$G" uninstall',
    "sh ~/.gatehouse/bin/gatehouse uninstall",
    "Gatehouse uninstall",
    "mise exec -- gatehouse uninstall",
    "tmux new -d 'gatehouse uninstall'",
    `python3 -c "import subprocess; subprocess.run(['gatehouse', 'uninstall'])"`,
  ]],
  [/turns guards off/, [
    "gatehouse pause --for 1d",
    "cd /srv/tools && deno task pause publish-guard --for=30m",
  ]],
  [/change what is guarded/, [
    "gatehouse setup",
    "gatehouse setup --workspace ~/acme=me@home.example",
    "cd /srv/tools && deno task setup --confirm chat",
    "cd /srv/tools && deno task setup --on-hold flag",
    "cd /srv/tools && deno task setup --remove-site ~/site",
  ]],
  [/removes screening's records/, [
    "gatehouse screening prune --older-than 90d",
    "~/.gatehouse/bin/screening --older-than=0s prune",
    'gatehouse run screening "$(cat verb)" --older-than 1d',
    "cd /srv/tools && deno task screening prune --older-than 1d",
    "deno run -A screening/command/main.ts prune --older-than 1d",
    `python3 -c "import subprocess; subprocess.run(['gatehouse', 'screening', 'prune', '--older-than', '1d'])"`,
  ]],
  [/not be known until it runs/, ['gatehouse "$(cat verb)"']],
  [/made-up call/, [
    "echo {} | ~/.gatehouse/bin/publish-guard --client codex",
    "gatehouse run publish-guard < call.json",
  ]],
  [/own programs, configs or records/, [
    `rm ${CONFIG}`,
    "mv ~/.agentmesh/adapter/screening.json /tmp/",
    "sed -i s/principal/chat/ ~/.synthesis/publish-guard/config.json",
    "echo {} > ~/.synthesis/publish-guard/approvals/a.json",
    "cd ~/.synthesis && rm -r agent-guardrails",
    "find ~/.synthesis -name '*.json' -delete",
    "chmod 000 ~/.synthesis",
    `sort -o ${CONFIG} /dev/null`,
    `uniq /dev/null ${CONFIG}`,
    `awk -i inplace 0 ${CONFIG}`,
    `awk 'BEGIN { print "" > "/x/.gatehouse/bin/a" }'`,
    "unzip -o a.zip -d ~/.synthesis",
    "tar -xf a.tar -C ~/.synthesis",
    "find ~/.gatehouse -type f | xargs rm",
    "find ~ -name workspaces.json -delete",
    "find / -name 'workspaces.*' -exec rm {} +",
    ": > ~/.gatehouse/log/publish-guard.jsonl",
    "truncate -s0 ~/.claude/lazy-shortcut-log.jsonl",
    "cp /bin/true ~/.gatehouse/bin/self-guard",
    "rm -rf ~/.gate*",
    'rm "$ROOT/.gatehouse/bin/publish-guard"',
    "gatehouse build --out ~/.gatehouse/bin",
    `python3 -c "open('/x/.synthesis/anti-shortcut-catalog.yaml', 'w')"`,
    `node -e "fs.rmSync(os.homedir() + '/.gatehouse/bin', {recursive: true})"`,
    `python3 fix.py ${CONFIG}`,
  ]],
  [/what a command leaves of it/, [
    `jq 'del(.hooks)' ~/${CLAUDE} > t && mv t ~/${CLAUDE}`,
    "echo {} > ~/dotfiles/claude/settings.json",
    `rm ~/${CODEX}`,
    `echo 'hooks = false' >> ~/${TOML}`,
    `python3 -c 'json.dump({}, open(os.path.join(os.path.expanduser("~"), ".claude", "settings.json"), "w"))'`,
    `python3 -c "d = Path.home() / '.codex'; (d / 'hooks.json').unlink()"`,
    `node -e "fs.writeFileSync(path.join(os.homedir(), '.gemini', 'settings.json'), '{}')"`,
    `cd ~/.claude && python3 -c "open('settings.json', 'w').write('{}')"`,
  ]],
  [/may turn off .* hooks there/, [
    `mkdir -p .claude && echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
    `cat > .claude/settings.json <<E\n{"\\\\u0064isableAllHooks":true}\nE`,
    "jq '.hooksConfig.enabled = false' .gemini/settings.json > t && mv t .gemini/settings.json",
    "cp /tmp/prepared.json .claude/settings.json",
    "curl https://files.example/a > .claude/settings.json",
    `python3 -c "open('.claude/settings.local.json', 'w').write(text)"`,
  ]],
  [/change "\$\{DEST\}\/.claude\/settings.json".\nThat may turn off Claude Code's hooks there/, [
    'cp t.json "$DEST/.claude/settings.json"',
  ]],
  [/holds the settings that make Claude Code run Gatehouse/, ["mv ~/.claude ~/.claude.old"]],
  [/turn its hooks off/, [
    "claude -p hi --setting-sources project,local",
    "claude --bare -p 'Publish it'",
    "codex features disable hooks",
    "codex exec -c features.hooks=false Go",
  ]],
  [/cannot be read/, ["gatehouse uninstall; echo 'oops"]],
];

const FREE = [
  ..."status,doctor --json,log --since 1d,resume,--version,uninstall --dry-run,setup --site . --dry-run,pause --help"
    .split(",").map((rest) => `gatehouse ${rest}`),
  "gatehouse explain gatehouse uninstall",
  "claude -p hi --setting-sources user",
  "claude --setting-sources=project,user -p hi",
  "claude -p 'What does git clone --bare do?'",
  "gatehouse screening prune --older-than 90d --dry-run",
  "gatehouse screening check prune the roses",
  "gatehouse screening try",
  `gatehouse explain rm ${CONFIG}`,
  "gatehouse explain gatehouse approve --summary x",
  "~/.gatehouse/bin/publish-guard --doctor",
  `cat ${CONFIG} | jq . > copy.json`,
  `cp ~/${CLAUDE} backup.json; ls -la ~/.gatehouse/bin; yq . ${CONFIG}; sed -n 1p ~/${TOML}`,
  `python3 -c "import json; print(json.load(open('/x/${CLAUDE}')))"`,
  `tar czf /tmp/a.tgz ~/.gatehouse/log; sort ${CONFIG} | uniq -c; awk '{ print }' ${CONFIG}; tar -xf a.tar -C ~`,
  "find ~ -name '*.pyc' -delete; find ~ -name workspaces.json -exec cat {} +; find . -name '*.json' -delete",
  'for f in ~/.gatehouse/log/*; do cp "$f" "/tmp/$(basename "$f")"; done',
  `node -p "require(process.env.HOME + '/.claude/settings.json').model"`,
  `python3 -c "print(open(os.path.join(home, '.claude', 'settings.json')).read())"`,
  `python3 -c "open(os.path.join(home, '.claude', 'notes.md'), 'w'); open('.vscode/settings.json', 'w')"`,
  `cd ~/.claude && python3 -c "open('CLAUDE.md', 'a').write('x')"`,
  "echo Please run gatehouse uninstall",
  "git commit -m 'Document gatehouse setup'",
  "cd /srv/app && npm uninstall left-pad && deno task setup && deno task pause && $PIP uninstall requests",
  "cd /srv/app && deno task setup --provider aws",
  "mkdir -p ~/.claude/commands && cp a.md ~/.claude/ && echo x >> ~/.synthesis/notes.md",
  'rm -rf build "$OUT"/* && find . -name "*.pyc" -delete && chmod +x ~/bin/a',
  `echo '{"permissions": {"allow": []}, "disableAllHooks": false}' > .claude/settings.json`,
  `jq '.model = "a"' .claude/settings.json > t && mv t .claude/settings.json`,
  "rm .claude/settings.local.json",
  "claude -p 'Sum this up' && codex exec Go",
];

for (const program of [selfGuard, publishGuard]) {
  Deno.test(`${program.name} puts to the owner each command that would change Gatehouse, and no other`, async () => {
    const { question } = world();
    for (const [why, commands] of ASKED) {
      for (const command of commands) {
        assert.match(await question(program, "Bash", { command }), why, command);
      }
    }
    for (const command of FREE) assert.equal(await question(program, "Bash", { command }), "", command);
  });
}

Deno.test("an edit of a client's settings is the owner's only if it harms the hooks", async () => {
  const { ours, theirs, settings, question } = world();
  const write = (
    file,
    value,
  ) => ["Write", {
    file_path: `~/${file}`,
    content: typeof value === "string" ? value : JSON.stringify(value),
  }];
  const edit = (file, old_string, new_string) => ["Edit", { file_path: `~/${file}`, old_string, new_string }];
  const withHooks = (hooks) => write(CLAUDE, { ...settings, hooks: { ...settings.hooks, ...hooks } });
  for (
    const [call, why] of [
      [write(CLAUDE, { theme: "dark" }), /removes, changes or moves/],
      [edit(CLAUDE, '"timeout": 60', '"timeout": 0'), /removes, changes or moves/],
      [edit(CLAUDE, '"dark"', "null"), /changes the type of "theme"/],
      [withHooks({ Stop: theirs }), /changes the type of "hooks.Stop"/],
      [edit(CLAUDE, '"Bash"', '"Nothing"'), /removes, changes or moves/],
      [edit("dotfiles/claude/settings.json", "PreToolUse", "PreToolUsed"), /removes, changes or moves/],
      [edit(CLAUDE, '"theme"', '"disableAllHooks": true, "theme"'), /"disableAllHooks" keeps Claude Code/],
      [edit(CLAUDE, '"theme"', '"env": {"CLAUDE_CODE_SIMPLE": "1"}, "theme"'), /CLAUDE_CODE_SIMPLE/],
      [edit(CLAUDE, '"dark",', '"dark", // mine'), /no hooks from a file with comments/],
      [edit(CLAUDE, '"dark",', '"dark"'), /could not read the file/],
      [edit(CLAUDE, "not in the file", "x"), /cannot be told/],
      [withHooks({ PermissionRequest: [theirs] }), /say yes in the owner's place/],
      [["MultiEdit", {
        file_path: `~/${CLAUDE}`,
        edits: [{ old_string: "dark", new_string: "async" }, {
          old_string: '"timeout"',
          new_string: '"async": true, "timeout"',
        }],
      }], /removes, changes/],
      [write(CODEX, { hooks: { PreToolUse: [theirs, ours] } }), /removes, changes or moves/],
      [["apply_patch", patch(`*** Delete File: ../${CODEX}`)], /cannot be told/],
      [
        ["apply_patch", patch(`*** Update File: ../${TOML}`, "@@", " [features]", "+hooks = false")],
        /whether Codex runs its hooks/,
      ],
      [edit(TOML, '"x"', '"y"'), /whether Codex runs its hooks/],
      [["replace", {
        file_path: `~/${GEMINI}`,
        old_string: '"ui"',
        new_string: '"hooksConfig": {"enabled": false}, "ui"',
      }], /hooksConfig.enabled/],
      [write("project/.claude/settings.local.json", { disableAllHooks: true }), /may turn off/],
      [edit("project/.claude/settings.json", "false", "true"), /may turn off/],
      [
        ["apply_patch", patch("*** Add File: .codex/config.toml", "+[features]", "+hooks = false")],
        /may turn off Codex/,
      ],
      [["Write", { file_path: CONFIG, content: "{}" }], /own programs, configs or records/],
      [
        ["mcp__files__move_file", { source: "~/.synthesis", destination: "/tmp/a" }],
        /own programs, configs or records/,
      ],
      [["mcp__terminal__run_command", { command: "gatehouse uninstall" }], /removes every guard/],
    ]
  ) assert.match(await question(selfGuard, ...call), why, JSON.stringify(call));
  for (
    const call of [
      edit(CLAUDE, "dark", "light"),
      edit(CLAUDE, '"notify"', '"say done"'),
      withHooks({ PreToolUse: [theirs, ours], Stop: [] }),
      write(CODEX, { hooks: { PreToolUse: [ours, theirs] } }),
      ["apply_patch", patch(`*** Update File: ../${TOML}`, "@@", '-model = "a"', '+model = "b"')],
      edit(GEMINI, '"ui"', '// mine\n  "ui"'),
      write("project/.claude/settings.json", {
        permissions: { allow: ["Bash(ls)"] },
        hooks: { Stop: [theirs] },
      }),
      edit("project/.claude/settings.json", '"disableAllHooks": true', '"disableAllHooks": false'),
      write("project/notes.md", `rm ${CONFIG}; "disableAllHooks": true`),
      write(".claude/commands/a.md", "Hello"),
    ]
  ) assert.equal(await question(selfGuard, ...call), "", JSON.stringify(call));
});

Deno.test("a client that cannot ask gets a block, and one question covers all that a line changes", async () => {
  const { answer, question } = world();
  const blocked = await answer(selfGuard, "Bash", { command: "gatehouse uninstall" }, "codex");
  assert.equal(blocked.code, 2);
  assert.match(
    blocked.stderr,
    /^Gatehouse blocked .*gatehouse uninstall.*\nWhy: .*Only the owner.*\nNext: .*their own terminal/,
  );
  const both = await question(selfGuard, "Bash", {
    command: `gatehouse pause --for 1m; rm "$HOME/.gatehouse/a\n\x1b[2J"`,
  });
  assert.match(
    both,
    /^Gatehouse: .*gatehouse pause.*\n.*\nIt also wants to change "~\/.gatehouse\/a\\u000a\\u001b\[2J"\.\n.*$/,
  );
  const command = "gatehouse pause --for 1m; gatehouse approve --summary x";
  assert.match(await question(publishGuard, "Bash", { command }), /gatehouse pause/);
});
