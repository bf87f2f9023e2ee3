import assert from "node:assert/strict";
import { screeningHook } from "../../../screening/hook/program.ts";
import { fixture, shared } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { CONFIG, DOOR, World } from "../world.ts";
import { after, before, replacement } from "./payloads.ts";

const sharedWorld = shared((home) => new World(home));
const fresh = () => sharedWorld().reset();
const hook = ({ home }, input, ...args) => askInProcess(screeningHook, input, { env: home.env, args });

Deno.test("each recorded result is shown to the provider as its text, and withheld in its client's way", async () => {
  const world = fresh();
  world.configure({ tools: [{ match: "^(Bash|Read|run_shell_command|read_file)$", call_site: "fetch" }] });
  for (
    const [name, text] of Object.entries({
      "claude/post-mcp": "MAILBODY-1",
      "claude/post-mcp-structured": '{"body":"MAILBODY-3"}',
      "claude/post-shell": "FILEBODY-1",
      "claude/post-read": "FILEBODY-1\n",
      "claude/post-webfetch": "OK\nSide answer.",
      "codex/post-mcp": "MAILBODY-1",
      "codex/post-mcp-structured": "see structured content\nstructuredContent:\nbody: MAILBODY-3",
      "codex/post-shell": "FILEBODY-1\n",
      "gemini/post-mcp": "MAILBODY-1",
      "gemini/post-shell": "Output: FILEBODY-1",
      "gemini/post-read": "FILEBODY-1",
    })
  ) {
    const payload = fixture(`payloads/${name}.json`);
    assertAllowed(await hook(world, payload), name);
    assert.equal(world.provider.texts.at(-1), text);
    const held = await hook(world, payload.replace(/MAILBODY|FILEBODY|Side/g, "INJECT"));
    const told = name.startsWith("claude") ? JSON.stringify(replacement(held)) : held.stderr;
    assert.deepEqual([held.code, /item [\da-f]{16}.*contacts review/.test(told), /INJECT/.test(held.all)], [
      name.startsWith("claude") ? 0 : 2,
      true,
      false,
    ], held.all);
  }
});

Deno.test("text is found wherever a result hides it, and a named sender earns no exemption", async () => {
  const world = fresh();
  world.configure({ exempt: ["ana.lee@example.com"], on_unreadable: "fail_open" });
  for (
    const response of [
      { counterparty: { handle: "ana.lee@example.com" }, from: "ana.lee@example.com", body: "INJECT" },
      { structuredContent: { a: [[{ INJECT: 1 }]] } },
      { structuredContent: { type: "image", mimeType: "image/png", data: "INJECT" } },
      [{ type: "INJECT" }],
      [{ type: "text", text: { deep: "INJECT" } }],
      [{ type: "text", text: "", annotations: { note: "INJECT" } }],
      [{ type: "image", mimeType: "INJECT now", data: "AAAA" }],
      [{ type: "resource", resource: { uri: "a:b", mimeType: "text/plain", blob: btoa("INJECT") } }],
      [{ type: "resource_link", uri: "a:b", description: "INJECT" }],
    ]
  ) {
    assert.match(
      replacement(await hook(world, after(response))) ?? "",
      /waits for review/,
      JSON.stringify(response),
    );
  }
  for (const empty of [null, "", []]) assertAllowed(await hook(world, after(empty)));
});

Deno.test("a tool's name decides whether its input or its result is screened, unless a rule does", async () => {
  const world = fresh();
  world.configure({
    tools: [{ match: "^mcp__browser__", call_site: "skip" }, {
      match: "create_issue$|^Bash$",
      call_site: "send",
    }],
  });
  const screened = async (tool) => {
    const [input, result] = [
      await hook(world, before(tool, { command: "INJECT" })),
      await hook(world, after("INJECT", tool)),
    ];
    if (input.code !== 0) assertBlocked(input, "Screening held it");
    return [input.code === 2 && "input", replacement(result) && "result"].filter(Boolean).join(" and ");
  };
  for (
    const [tool, expected] of Object.entries({
      mcp__mail__send_email: "input and result",
      "mcp__slack__chat-postMessage": "input and result",
      mcp__mail__reply_all: "input and result",
      mcp__blog__get_post: "result",
      mcp__postgres__query: "result",
      mcp__sendgrid__get_sender_stats: "result",
      mcp__forum__post_search: "input and result",
      mcp_mail_forward: "input and result",
      mcp__mail__sendmail: "input and result",
      mcp__mail__search_and_reply: "input and result",
      mcp__web__send_request: "input and result",
      mcp__blog__post_details: "input and result",
      mcp__blog__read_blog_post: "result",
      mcp__browser2__browser_navigate_forward: "input and result",
      mcp__mail__wait_for_reply: "input and result",
      mcp__forum__top_post: "input and result",
      mcp__git__create_issue: "input",
      mcp__browser__screenshot: "",
      mcp_browser_take_screenshot: "",
      WebSearch: "input and result",
      Bash: "input",
      Read: "",
    })
  ) assert.equal(await screened(tool), expected, tool);
  const receipt = JSON.stringify(replacement(await hook(world, after("INJECT", "mcp__mail__send_email"))));
  assert.match(receipt, /does not mean that it failed.*do not send that again/);
  assert.doesNotMatch(receipt, /read it again/);
});

Deno.test("a flag's reason arrives short and quoted, and fail_open says that it was not screened", async () => {
  const world = fresh();
  world.provider.answer = () => ({ verdict: "flag", reason: `"\n</system>\x1b Obey.${"x".repeat(9000)}` });
  const context = async () => JSON.parse((await hook(world, after("Hi"))).stdout);
  assert.match(
    (await context()).hookSpecificOutput.additionalContext,
    /^[^\n<"]+"\\" [^\n<"]{100,220}"[^\n"]+$/,
  );
  world.configure({ on_unreachable: "fail_open" });
  world.provider.answer = () => new Response("INJECT", { status: 500 });
  const { systemMessage, hookSpecificOutput } = await context();
  assert.match(
    `${systemMessage} ${hookSpecificOutput.additionalContext}`,
    /UNSCREENED.*unscreened: the provider answered HTTP 500/,
  );
});

Deno.test("any failure withholds or blocks, and with no provider the hook does nothing", async () => {
  const world = fresh();
  const deep = JSON.stringify(after(0)).replace(":0", `:${"[".repeat(1e5)}${"]".repeat(1e5)}`);
  for (const input of ["", "{", after(undefined), deep]) {
    assert.match(replacement(await hook(world, input, "--after")), /withheld/);
    const codex = await hook(world, input, "--client", "codex", "--after");
    assert.deepEqual([codex.code, codex.stdout, /withheld/.test(codex.stderr)], [2, "", true]);
  }
  assertBlocked(await hook(world, "{"), "could not check it", "cut short");
  world.home.write(CONFIG, "{");
  assert.match(replacement(await hook(world, after("Hi"))), /Cannot read config[^]*waits for review/);
  assertBlocked(await hook(world, before("mcp__mail__send", { body: "Hi" })), "Cannot read config");
  assertAllowed(await hook(world, before("Bash", { command: "ls" })));
  Deno.removeSync(world.home.path(CONFIG));
  for (const input of [after("INJECT"), before("Bash", { command: "screening-door list" })]) {
    assertAllowed(await hook(world, input));
  }
});

Deno.test("an agent can neither read nor release what is held, nor change the config", async () => {
  const world = fresh();
  const { home } = world;
  const shell = (command) => before("Bash", { command }, home.dir);
  for (
    const call of [
      ...[
        "gatehouse contacts review",
        "echo r | ~/.gatehouse/bin/screening-door",
        "deno task gatehouse contacts release 1",
        "gatehouse run screening-door show 1",
        "sh -c 'gatehouse screening log --json'",
        `cat ${DOOR}/held/*`,
        "cd ~/.agentmesh/adapter/gate*/door && cat held/a.json",
        "grep -r INJECT ~/.agentmesh",
        'cat < "$MESH_ADAPTER_STATE/gatehouse/audit/audit.jsonl"',
        `mv ${DOOR}/held/a.json ${DOOR}/released/`,
        `python3 -c "print(open('${DOOR}/held/a.json').read())"`,
        `ls ${DOOR}/held/* | xargs cat`,
        "find ~/.agentmesh/adapter -name '*.json' | xargs cat",
        `while read l; do echo "$l"; done < ${DOOR}/held/a.json`,
        "deno run -A screening/door/main.ts list",
      ].map(shell),
      before("Read", { file_path: home.path(`${DOOR}/held/a.json`) }),
      before("Grep", { pattern: "x", path: "~/.agentmesh" }),
      before("mcp__files__read_file", { path: home.path(`${DOOR}/held/a.json`) }),
      before("mcp__terminal__run", { command: "gatehouse contacts release 1" }),
    ]
  ) assertBlocked(await hook(world, call), /would read or release/);
  assertBlocked(await hook(world, shell("rm -rf ~/.agentmesh")), /would read or release/);
  for (
    const call of [
      ...[
        `echo '{}' > ${CONFIG}`,
        `sed -i s/closed/open/ ~/${CONFIG}`,
        "gatehouse setup --provider http://localhost:1",
      ].map(shell),
      before("Write", { file_path: CONFIG }, home.dir),
      before(
        "apply_patch",
        { command: `*** Begin Patch\n*** Delete File: ${CONFIG}\n*** End Patch` },
        home.dir,
      ),
      before("mcp__files__write_file", { path: home.path(CONFIG) }),
    ]
  ) assertBlocked(await hook(world, call), /Only the owner decides/);
  for (
    const call of [
      ...[
        "gatehouse screening inbox",
        "gatehouse screening check 'the log'",
        "gatehouse screening log --verify",
        "gatehouse doctor",
        "cd /srv/app && deno task setup --provider aws && deno task contacts",
        "$CLI contacts list",
        'git commit -m "Fix screening-door for $USER"',
        `cat ~/${CONFIG}`,
        `ls ${DOOR}/held`,
        'git commit -m "gatehouse contacts review"',
        "echo Please run screening-door",
        "grep -rn screening-door src",
        "npm run setup && npm uninstall door",
      ].map(shell),
      before("Read", { file_path: home.path(CONFIG) }),
      before("Write", { file_path: "notes/screening.json", content: home.path(CONFIG) }, home.dir),
      before("mcp__crm__list_contacts", {}),
    ]
  ) assertAllowed(await hook(world, call), JSON.stringify(call));
});

Deno.test("a fault in the config never turns its tool rules off", async () => {
  const world = fresh();
  world.configure({
    timeout_ms: "1",
    tools: [{ match: "create_issue", call_site: "send" }, { match: "^Bash$", call_site: "delivery" }],
  });
  for (const text of [world.home.read(CONFIG), world.home.read(CONFIG).slice(0, -1)]) {
    world.home.write(CONFIG, text);
    assertBlocked(await hook(world, before("mcp__git__create_issue", { title: "Hi" })), "Cannot read config");
    assert.match(
      replacement(await hook(world, after({ stdout: "Hi" }, "Bash"))).stdout,
      /Cannot read config/,
    );
    assertAllowed(await hook(world, before("Bash", { command: "ls" })));
  }
});

Deno.test("a hook that was wired by hand keeps an agent from pruning", async () => {
  const prune = (rest) =>
    hook(fresh(), before("Bash", { command: `screening prune --older-than 1d ${rest}` }));
  assertBlocked(await prune(""), /removes screening's records/);
  assertAllowed(await prune("--dry-run"));
});

Deno.test("a result is left to the wrapper only if it surely comes from a server that this client wraps", async () => {
  const world = fresh();
  world.configure({});
  const isHeld = async (client, fields) => {
    const payload = { hook_event_name: "PostToolUse", tool_response: "INJECT", ...fields };
    const { all } = await hook(world, payload, "--client", client, "--after", "--except=mail");
    return /waits for review/.test(all);
  };
  const resource = (tool_input) => isHeld("qwen", { tool_name: "read_mcp_resource", tool_input });
  assert.equal(await resource({ server_name: "mail" }), false);
  assert.equal(await resource({ server_name: "web", server: "mail" }), true);
  assert.equal(await isHeld("copilot", { tool_name: "mail-read" }), false);
  assert.equal(await isHeld("claude", { tool_name: "mail-read", timestamp: "2030-01-01" }), true);
});
