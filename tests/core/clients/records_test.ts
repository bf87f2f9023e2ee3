import assert from "node:assert/strict";
import { programNamed } from "../../../cli/lib/programs.ts";
import { entriesFor, settingsWith } from "../../../cli/settings/entries.ts";
import { withOwnFiles } from "../../../cli/setup/own_files.ts";
import { decodeEvent, readToolCall } from "../../../core/clients/decode.ts";
import { clientNamed, CLIENTS } from "../../../core/clients/mod.ts";
import { directoryOf, editedFiles } from "../../../core/clients/tools.ts";
import { resultParts } from "../../../core/clients/results.ts";
import { transcriptFormats } from "../../../core/clients/transcript.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { inheritedGitVariable } from "../../../guards/publish/lib/git_variables.ts";
import { fixture, Home, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";

const [WORK, PRIVATE] = ["dana@acme.example", "dana@home.example"];
const [routing, self] = ["account-routing-guard", "self-guard"].map(programNamed);
const recorded = (path) => JSON.parse(fixture(`payloads/${path}.json`));

function entriesOf(home, program, name) {
  const built = { program, path: home.path(`.gatehouse/bin/${program.name}`), form: "script" };
  return entriesFor(built, clientNamed(name), bareHost(home.dir));
}

function routedHome() {
  const home = new Home();
  const connectors = { "mail": { account: WORK }, "mail.home": { account: PRIVATE } };
  home.write(WORKSPACES, { workspaces: { "~/acme": { account: WORK } }, connectors });
  return home;
}

const ask = (home, program, name, payload, host) =>
  askInProcess(program, payload, {
    env: home.env,
    args: ["--client", name],
    host: { self: home.path(`.gatehouse/bin/${program.name}`), ...host },
  });

/** As Cursor's documentation has it; no payload has been recorded. */
const fromCursor = (home, fields) => ({
  hook_event_name: "preToolUse",
  conversation_id: "c",
  cursor_version: "2.4",
  workspace_roots: [home.path("acme")],
  ...fields,
});

Deno.test("each recorded payload is known for its own client's, with no --client", () => {
  for (const name of ["claude", "codex", "gemini", "copilot", "qwen"]) {
    for (const kind of ["pre-shell", "post-mcp", "prompt", "stop"]) {
      assert.equal(decodeEvent(fixture(`payloads/${name}/${kind}.json`)).client.name, name, kind);
    }
  }
  assert.equal(readToolCall(recorded("copilot/pre-shell-camel-case")).input.command, "git status --short");
  for (const kind of ["pre-edit", "pre-write", "pre-patch"]) {
    assert.deepEqual(editedFiles(readToolCall(recorded(`copilot/${kind}`)), "/"), [
      "/home/dana/site/post.md",
    ]);
  }
  const ofSubAgent = { ...recorded("copilot/stop"), agent_id: "a" };
  assert.equal(decodeEvent(JSON.stringify(ofSubAgent)).kind, "other");
});

Deno.test("only the argument that a client reads moves a call to another directory", () => {
  const callOf = (name, tool_name, tool_input) =>
    decodeEvent(JSON.stringify({ tool_name, tool_input, cwd: "/site" }), "pre_tool", clientNamed(name)).call;
  const input = { command: "git push", workdir: "/a", dir_path: "/b", directory: "/c" };
  const places = { copilot: "/site", opencode: "/a", gemini: "/b", qwen: "/c" };
  for (const [name, place] of Object.entries(places)) {
    const { shell, edit } = clientNamed(name).builtinTools;
    for (const tool of shell) assert.equal(directoryOf(callOf(name, tool, input), "/"), place, name);
    assert.deepEqual(editedFiles(callOf(name, edit[0], { ...input, path: "x" }), "/"), ["/site/x"]);
    assert.equal(directoryOf(callOf(name, "shell-run_command", input), "/"), "/a");
  }
});

Deno.test("a call that failed in Cursor is not judged again", () => {
  const payload = { hook_event_name: "postToolUseFailure", cursor_version: "2.4", tool_name: "Shell" };
  assert.equal(decodeEvent(JSON.stringify(payload)).kind, "other");
});

Deno.test("a server's result in OpenCode is read whole, even with no content", async () => {
  const tool_response = { structuredContent: { body: "Hidden" } };
  const [{ text }] = await resultParts(clientNamed("opencode"), { tool_response }, bareHost("/"));
  assert.match(text, /Hidden/);
});

Deno.test("the routing guard finds the server in a joined or hashed name", async () => {
  using home = routedHome();
  const names = {
    copilot: ["mail-send_email", "mail-home-send_email", "mail-2-send_email", "mail-home-create-event"],
    opencode: ["mail_send_email", "mail_home_send_email", "mail_2_send_email", "mail_home_create-event"],
    qwen: [
      "mcp__mail__send_email",
      "mcp__mail_home__send_email_1oi29ng",
      "mcp__mail-2__send_email",
      "mcp__mail_home__create-event_039zl1d",
    ],
  };
  for (const [name, tools] of Object.entries(names)) {
    const codes = [];
    for (const tool_name of tools) {
      const payload = { tool_name, tool_input: { to: "sam@acme.example" }, cwd: home.path("acme") };
      const { code, all } = await ask(home, routing, name, payload);
      if (code !== 0) assert.match(all, /must act as dana@acme\.example/);
      codes.push(code);
    }
    assert.deepEqual(codes, [0, 2, 2, 2], name);
  }
});

Deno.test("Cursor gets an answer to every call, in its own words, and never a question", async () => {
  using home = routedHome();
  const input = (user_google_email) => ({ to: "sam@acme.example", user_google_email });
  const calls = (account) => [
    { tool_name: "MCP:send_email", tool_input: input(account) },
    {
      hook_event_name: "beforeMCPExecution",
      tool_name: "send_email",
      tool_input: JSON.stringify(input(account)),
    },
  ];
  for (const call of calls(WORK)) {
    const { code, stdout } = await ask(home, routing, "cursor", fromCursor(home, call));
    assert.deepEqual([code, JSON.parse(stdout)], [0, { permission: "allow" }]);
  }
  for (const call of [...calls(PRIVATE), ...calls(undefined)]) {
    const { code, stdout } = await ask(home, routing, "cursor", fromCursor(home, call));
    assert.deepEqual([code, JSON.parse(stdout).permission], [2, "deny"]);
    assert.match(JSON.parse(stdout).agent_message, /must act as dana@acme\.example/);
    assert.doesNotMatch(stdout, /--bind-server '?=|server \\"\\"/);
  }
  const { ownFiles } = withOwnFiles(bareHost(home.dir), CLIENTS);
  for (
    const call of [
      {
        tool_name: "Shell",
        tool_input: { command: "rm hooks.json", working_directory: home.path(".cursor") },
      },
      { hook_event_name: "beforeShellExecution", command: "gatehouse uninstall", cwd: "" },
      { tool_name: "Delete", tool_input: { file_path: home.path(SETTINGS.cursor) } },
    ]
  ) {
    const { stdout } = await ask(home, self, "cursor", fromCursor(home, call), { ownFiles });
    assert.equal(JSON.parse(stdout).permission, "deny", JSON.stringify(call));
  }
});

Deno.test("Claude Code's entry stands back only while the sender's own would run", async () => {
  using home = routedHome();
  const tool_input = { to: "sam@acme.example", user_google_email: PRIVATE };
  const payloads = {
    cursor: fromCursor(home, { tool_name: "MCP:send_email", tool_input }),
    copilot: { ...recorded("copilot/pre-mcp"), tool_input, cwd: home.path("acme") },
  };
  for (const [name, payload] of Object.entries(payloads)) {
    const codes = async () => [
      (await ask(home, routing, "claude", payload)).code,
      (await ask(home, routing, name, payload)).code,
    ];
    assert.deepEqual(await codes(), [2, 2]);
    const text = JSON.stringify(settingsWith(entriesOf(home, routing, name), clientNamed(name)));
    home.write(SETTINGS[name], text);
    assert.deepEqual(await codes(), [0, 2]);
    const matching = (regex) => text.replace(/(?<=preToolUse":\[\{)/i, `"matcher":"${regex}",`);
    const useless = [
      `\ufeff${text}`,
      text.slice(1),
      text.replace('"version":1,', ""),
      matching("Nothing"),
      text.replace(/preToolUse/i, "stop"),
      text.replace("/bin/account", "/old/account"),
      text.replace('"command":"', '"command":"# '),
      text.replace('"type":"command"', '"type":"prompt"'),
      text.replace('"type":', '"async":true,"type":'),
      ...name === "copilot" ? [text.replace("{", '{"disableAllHooks":true,'), matching("send")] : [],
    ];
    for (const one of useless) {
      home.write(SETTINGS[name], one);
      assert.deepEqual(await codes(), [2, 2], one.slice(0, 80));
    }
  }
});

Deno.test("the switches of each client's hooks are put to the owner, and its other settings are not", async () => {
  using home = new Home();
  home.write(".copilot/settings.json", { theme: "dark" });
  home.write(SETTINGS.qwen, { theme: "dark" });
  home.write(SETTINGS.opencode, "// A plugin");
  const { ownFiles } = withOwnFiles(bareHost(home.dir), CLIENTS);
  const isAsked = async ([tool_name, tool_input]) => {
    const { stdout, code } = await ask(home, self, "claude", { tool_name, tool_input, cwd: home.dir }, {
      ownFiles,
    });
    assert.equal(code, 0);
    return stdout.includes('"ask"');
  };
  const shell = (command) => ["Bash", { command }];
  const create = (path, value) => ["Write", { path, file_text: JSON.stringify(value) }];
  const harmful = [
    ...["opencode --pure", "OPENCODE_PURE=1 opencode run x", "qwen --bare", "QWEN_CODE_SIMPLE=1 qwen"].map(
      shell,
    ),
    ...["COPILOT_HOME=/tmp/x copilot", "rm -r ~/.config/opencode/plugins", "rm -r ~/.copilot/hooks"].map(
      shell,
    ),
    ...[
      "CLAUDE_CODE_SIMPLE=1 claude -p x",
      "CLAUDE_CONFIG_DIR=/tmp/x claude -p x",
      "export CODEX_HOME=$(mktemp -d); codex exec x",
      "GEMINI_CLI_HOME=here gemini -p x",
      "HOME=/tmp/x qwen -p x",
      "QWEN_HOME=/tmp/x qwen -p x",
      "XDG_CONFIG_HOME=/tmp/x opencode run x",
    ].map(shell),
    create("site/.github/copilot/settings.json", { disableAllHooks: true }),
    create("site/.github/hooks/mine.json", { hooks: { permissionRequest: [] } }),
    create(".copilot/settings.json", { disabledHooks: ["a"] }),
    create("site/.qwen/settings.json", { disableAllHooks: true }),
    shell("cd site && echo QWEN_CODE_SAFE_MODE=1 >> .env"),
    shell("cp .env.example .qwen/.env"),
    ["write_file", { file_path: "site/.env", content: "QWEN_CODE_SIMPLE=1" }],
    create(SETTINGS.qwen, { env: { QWEN_CODE_SAFE_MODE: "1" } }),
    ["edit", { filePath: SETTINGS.opencode, oldString: "A", newString: "*/" }],
    ["apply_patch", { patchText: `*** Begin Patch\n*** Delete File: ${SETTINGS.opencode}\n*** End Patch` }],
  ];
  const harmless = [
    ...[
      "opencode run x",
      "qwen -p x",
      "copilot -p x",
      "claude -p x",
      "CODEX_HOME=~/.codex codex exec x",
      "CODEX_HOME=/tmp/x claude -p x",
    ].map(shell),
    create("site/.github/hooks/mine.json", { hooks: { preToolUse: [] } }),
    create(SETTINGS.qwen, { theme: "light" }),
    shell("cp .env.example .env && echo DEBUG=1 >> .env"),
    ["edit", { file_path: "site/.env", old_string: "false", new_string: "true" }],
    ["Edit", { path: ".copilot/settings.json", old_str: "dark", new_str: "light" }],
    ["write", { filePath: ".config/opencode/plugins/mine.js", content: "" }],
  ];
  for (const call of harmful) assert.ok(await isAsked(call), JSON.stringify(call));
  for (const call of harmless) assert.ok(!await isAsked(call), JSON.stringify(call));
});

Deno.test("a client's own git settings do not stand in the way of an approval, and any other does", () => {
  const found = (...keys) => {
    const env = { GIT_CONFIG_COUNT: String(keys.length) };
    keys.forEach((key, index) => env[`GIT_CONFIG_KEY_${index}`] = key);
    return inheritedGitVariable({ env: (name) => env[name] });
  };
  assert.equal(found("safe.bareRepository"), undefined);
  assert.equal(found("safe.bareRepository", "remote.origin.pushurl"), "GIT_CONFIG_COUNT");
  assert.equal(found(...Array(9).fill("safe.bareRepository"), "remote.origin.pushurl"), "GIT_CONFIG_COUNT");
});

Deno.test("a transcript gives the user's prompt and the last reply, and neither of a sub-agent's", async () => {
  const formats = [...(await transcriptFormats()).values()];
  for (const [name, tools] of [["copilot", ["task", "bash"]], ["qwen", ["agent", "monitor"]]]) {
    const records = fixture(`payloads/${name}/transcript.jsonl`).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    const entries = records.flatMap((record) => formats.flatMap((format) => format.entries(record)));
    const of = (kind) => entries.filter((entry) => entry.kind === kind).map(({ text, tool }) => text ?? tool);
    assert.deepEqual([of("prompt"), of("reply")[0], of("call")], [
      ["Check my mail"],
      "Notes are fine.",
      tools,
    ]);
    assert.ok(of("result").some((text) => text.includes("subreply")));
  }
});
