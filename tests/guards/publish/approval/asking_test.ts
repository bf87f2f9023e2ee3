import assert from "node:assert/strict";
import { readToolCall } from "../../../../core/clients/decode.ts";
import { CLIENTS } from "../../../../core/clients/mod.ts";
import { unspentApprovals } from "../../../../guards/publish/approval/unspent.ts";
import { decideCall } from "../../../../guards/publish/decision/mod.ts";
import { publishHandler } from "../../../../guards/publish/handler.ts";
import { publishGuard } from "../../../../guards/publish/program.ts";
import { later } from "../../../support/clock.ts";
import { fixture } from "../../../support/home.ts";
import { askInProcess } from "../../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, post, printedCommands } from "../world.ts";

const worlds = freshWorlds();
const DEPLOY = "npx wrangler pages deploy dist --project-name blog";

async function fresh() {
  const world = await worlds();
  world.configure({ confirm: "principal" });
  /** Sends one of a client's recorded payloads, with `fields` changed. */
  world.send = async (client, name, fields, { env, minutes = 0, args = ["--client", client], host } = {}) => {
    using _clock = later(minutes);
    const handler = () => publishHandler((_host, work) => work(world.facts()));
    const recorded = JSON.parse(fixture(`payloads/${client}/${name}.json`));
    const id = "tool_use_id" in recorded ? { tool_use_id: "call" } : {};
    const payload = { ...recorded, session_id: "one", cwd: world.site.dir, ...id, ...fields };
    const program = { name: "publish-guard", onFailure: "block", handler };
    const answer = await askInProcess(program, payload, { env: { ...world.home.env, ...env }, args, host });
    const { systemMessage, hookSpecificOutput: output } = JSON.parse(answer.stdout || "{}");
    return { ...answer, shown: systemMessage ?? output?.permissionDecisionReason, output };
  };
  world.call = (client, command = "git push", fields, options) =>
    world.send(client, "pre-shell", { tool_input: { command }, ...fields }, options);
  world.endTurn = (fields, options) => world.send("codex", "stop", fields, options);
  world.code = async (...args) => {
    assertBlocked(await world.call("codex", ...args), "a code to type");
    return /approve (\w{6})$/.exec((await world.endTurn()).shown)[1];
  };
  world.type = (prompt, fields, options) => world.send("codex", "prompt", { prompt, ...fields }, options);
  world.isApproved = () => unspentApprovals(world.facts().host).length > 0;
  return world;
}

Deno.test("the question gives the facts; a no leaves nothing, and git shows a yes that no event reported", async () => {
  const world = await fresh();
  const { site } = world;
  await site.commit({
    "content/posts/summer/index.md": post("2020-06-21", "Summer"),
    ".gitignore": null,
    "dist/index.html": null,
  }, "Summer");
  const commit = (await site.head()).slice(0, 7);
  const question = `Gatehouse: publish "~/site" at ${commit}?
To: "~/remotes/site.git", branch "main"
2 commits: "Summer", "Add the about page"
1 new post: "Summer" in "content/posts/summer/index.md"
1 deleted file: ".gitignore"
1 changed file: "about.md"
A yes puts ${commit} live on "~/site", once.`;
  for (const client of ["claude", "gemini", "claude"]) {
    assert.equal((await world.call(client)).shown, question);
  }
  assert.deepEqual([world.approvals(), world.ledger("last-publish")], [[], []]);

  await site.git("push");
  await site.commit();
  const later = await world.call("claude", "git push", { session_id: "two" }, { minutes: 7 });
  assert.match(later.shown, /only 7 minutes ago[^]*\n1 commit: "A change"\nA yes/);
  assert.doesNotMatch((await world.call("claude", "git push", {}, { minutes: 46 })).shown, /last publish/);
});

Deno.test("a deploy is recorded when the call that was asked about has run, even if it failed", async () => {
  const world = await fresh();
  world.home.write("site/draft.md", "Not committed");
  for (
    const [client, event] of [["claude", "post-shell"], ["claude", "failure-shell"], ["gemini", "post-shell"]]
  ) {
    const { shown, output } = await world.call(client, DEPLOY);
    assert.match(
      shown,
      /To: Cloudflare Pages, project "blog"\s.*"~\/site\/dist"[^]*1 uncommitted file: "draft.md"/,
    );
    const tool_input = output.updatedInput ?? output.tool_input;
    const another = client === "claude" ? { tool_use_id: "another" } : { cwd: world.other.dir };
    for (const fields of [another, { session_id: "two" }]) {
      await world.send(client, event, { tool_input, ...fields });
    }
    assert.deepEqual(world.ledger("last-publish"), []);
    assert.equal((await world.send(client, event, { tool_input })).all, "");
    assert.match((await world.call(client, DEPLOY)).shown, /less than a minute ago[^]*No new commit since/);
    assert.ok(!world.isApproved());
    world.forgetPublishes();
  }
});

Deno.test("nobody is asked about a line that does more, or a publish that breaks a rule", async () => {
  const world = await fresh();
  for (const rest of ["&& rm -r x", "| tee log", "| awk 1", "&& echo x > y", "|| make"]) {
    const answer = await world.call("claude", `git push ${rest}`);
    assertBlocked(answer, "the question does not cover");
    assert.deepEqual(printedCommands(answer), [`git -C ${world.site.dir} push origin`]);
  }
  assert.ok((await world.call("claude", "cd . && git push 2>&1 | tail -3 && echo done")).shown);
  await world.site.commit({ "content/posts/new/index.md": post("2999-01-01") });
  for (const client of ["claude", "codex"]) assertBlocked(await world.call(client), "before the date");
});

Deno.test("where nobody can be asked, the block leads to a command of the owner's for that commit alone", async () => {
  const world = await fresh();
  const blocks = [
    await world.call("claude", "git push", {}, { args: [] }),
    await world.call("codex", "git push", {}, { args: [] }),
    await world.call("claude", "git push", { cursor_version: "2" }),
    await world.call("codex", "git push", {}, { env: { CODEX_THREAD_ID: "outer" } }),
  ];
  for (const answer of blocks) assertBlocked(answer, "in their own terminal");
  assertBlocked(await world.call("codex", "git push", { agent_id: "helper" }), "to the main agent");
  assertBlocked(await world.call("copilot", "git push", { agent_id: "helper" }), "to the main agent");
  assert.deepEqual(world.facts().requests().map(({ channel }) => channel), ["terminal"]);

  const [, ...args] = printedCommands(blocks[0])[0].split(" ");
  world.configure({ confirm: "chat" });
  assert.match((await world.guard(args)).stderr, /--summary must/);
  world.configure({ confirm: "principal" });
  assert.equal((await world.guard(args)).code, 0);
  assertAllowed(await world.call("claude"));
  await world.site.commit();
  assert.match((await world.guard(args)).stderr, /HEAD is now at/);
  assert.ok(!world.isApproved());
});

Deno.test("a code approves once, as the whole prompt, for its session, commit and destination", async () => {
  const world = await fresh();
  const code = await world.code();
  assert.ok(!world.home.read(world.ledger("requests")[0]).includes(code));
  for (const command of ["codex queue --message x", "sh -c 'npx @openai/codex@1 -c a=b queue x'"]) {
    assertBlocked(await world.call("codex", command), "only the owner may type");
  }
  assertAllowed(await world.call("codex", 'echo "$x" codex queue'));
  for (const prompt of [`do not approve ${code}`, `approve ${code} later`, code, 7]) {
    assert.equal((await world.type(prompt)).all, "");
  }
  await world.type(`approve ${code}`, { session_id: "two" });
  await world.type(`approve ${code}`, {}, { env: { CODEX_THREAD_ID: "one" } });
  assert.ok(!world.isApproved());

  const { code: exit, output } = await world.type(`Approve ${code.toLowerCase()}`);
  assert.deepEqual([exit, /has approved/.test(output.additionalContext)], [0, true]);
  assertAllowed(await world.call("codex", "codex queue --message x"));
  const unattended = { args: ["--client=codex", "--unattended"] };
  assertBlocked(
    await world.call("codex", "git push origin HEAD:other", {}, unattended),
    "no approval",
  );
  assertBlocked(await world.call("codex", "git push", { session_id: "two" }, unattended), "no approval");
  assert.equal((await world.call("codex")).all, "");
  await world.type(`approve ${code}`);
  assert.ok(!world.isApproved());
});

Deno.test("a code is shown once at the end of its session's turn, and anew for the prompt that asks", async () => {
  const world = await fresh();
  const canStop = { args: ["--client=codex", "--can-stop"] };
  assert.equal((await world.type("approve", {}, canStop)).all, "", "no question is waiting");
  assert.equal((await world.call("codex")).stdout, "");
  assertBlocked(await world.call("codex", "codex queue --message x"), "only the owner may type");
  const silent = [
    await world.endTurn({ session_id: "two" }),
    await world.endTurn({}, { env: { CODEX_THREAD_ID: "one" } }),
    await world.endTurn({}, { minutes: 61 }),
    await world.type("approve"),
  ];
  for (const { all } of silent) assert.equal(all, "");

  const [, first] = /^Gatehouse: publish[^]*approve (\w{6})$/.exec((await world.endTurn()).shown);
  assert.equal((await world.endTurn()).all, "");
  const { code, stdout, stderr } = await world.type(" Approve ", { turn_id: "shown" }, {
    ...canStop,
    minutes: 20,
  });
  assert.deepEqual([code, stdout], [3, ""]);
  assert.match((await world.type(`approve ${first}`, {}, { minutes: 25 })).shown, /not the latest code/);
  await world.type(/approve \w{6}/.exec(stderr)[0], {}, { minutes: 25 });
  using _clock = later(25);
  assert.ok(world.isApproved());
});

Deno.test("an entry and its replacement count a prompt once, and spend one approval on one call", async () => {
  const world = await fresh();
  const entries = [["--client=codex"], ["--client=codex", "--entry=2"]];
  const code = await world.code();
  for (const [turn_id, typed] of [["a", "000000"], ["b", "000000"], ["c", code]]) {
    for (const args of entries) await world.type(`approve ${typed}`, { turn_id }, { args });
  }
  const push = (tool_use_id, args) => world.call("codex", "git push", { tool_use_id }, { args });
  assertAllowed(await push("first", entries[0]));
  assertBlocked(await push("second", entries[1]), "no approval");
  assertAllowed(await push("first", entries[1]));
  for (const args of entries) assertBlocked(await push("first", args), "no approval");
});

Deno.test("a code expires, and is void after three wrong tries", async () => {
  const world = await fresh();
  assert.match((await world.type(`approve ${await world.code()}`, {}, { minutes: 11 })).shown, /has expired/);
  const code = await world.code();
  for (const told of [/Type it again/, /Type it again/, /void/]) {
    assert.match((await world.type("approve 000000")).shown, told);
  }
  await world.type(`approve ${code}`);
  assert.ok(!world.isApproved());
});

Deno.test("at a terminal the owner sees the facts and needs no summary or quote; a script is not asked", async () => {
  const world = await fresh();
  let shown;
  const approve = (answer, ...flags) =>
    world.guard(["--approve", world.site.dir, ...flags], {
      terminal: { show: (text) => shown = text, ask: () => answer ?? assert.fail("it asked") },
    });
  assert.match((await approve("")).stderr, /Nothing was approved/);
  assert.ok(!world.isApproved());
  assert.equal(shown, `${(await world.call("claude")).shown}\nType d to see the diff.`);
  await approve(undefined, "--summary", "A post");
  assert.equal((await world.call("claude")).all, "");

  await world.site.commit();
  await approve("Y");
  assert.match(shown, /less than a minute ago/);
  assert.equal((await world.call("claude")).all, "");
});

Deno.test("a failure while listening stops nothing, and only a client that will ask is listened to", async () => {
  const world = await fresh();
  await world.call("gemini");
  await world.code(DEPLOY);
  Deno.removeSync(world.home.path(".gatehouse/requests/.lock"));
  world.home.mkdir(".gatehouse/requests/.lock");
  const failures = [
    await world.send("gemini", "post-shell", { tool_input: { command: "git push" } }),
    await world.type("approve ABCDEF"),
  ];
  for (const { code, shown } of failures) assert.deepEqual([code, /could not record/.test(shown)], [0, true]);

  const events = (unattendedClients) =>
    CLIENTS.map((client) =>
      publishGuard.subscriptions({ ...world.facts().host, unattendedClients }, client).slice(1)
        .map(({ event, eventName }) => eventName ?? event).join()
    );
  const both = "post_tool,PostToolUseFailure";
  assert.deepEqual(events(), [both, "prompt,stop", "post_tool", "", both, "", both, ""]);
  assert.deepEqual(events(["claude", "codex", "qwen"]), ["", "", "post_tool", "", both, "", "", ""]);
  world.configure();
  assert.deepEqual(events(), CLIENTS.map(() => ""));
});

Deno.test("a yes changes no MCP tool's input, and the agent is told what to do if git refuses that push", async () => {
  const world = await fresh();
  const call = { tool_name: "mcp__serena__execute_shell_command", tool_input: { command: "git push" } };
  const { output } = await world.send("claude", "pre-shell", call);
  assert.deepEqual([output.permissionDecision, output.updatedInput], ["ask", undefined]);
  assert.deepEqual(world.ledger("passes"), []);
  const after = await world.send("claude", "post-shell", call);
  assert.match(after.output.additionalContext, /in your own shell tool/);
});

Deno.test("two dialogs that are open in one session are both heard", async () => {
  const world = await fresh();
  await world.call("claude", DEPLOY, { tool_use_id: "first" });
  await world.call("claude", "git push", { tool_use_id: "second" });
  await world.send("claude", "post-shell", { tool_use_id: "first" });
  assert.equal(world.ledger("last-publish").length, 1);
});

Deno.test("a yes ends with the site's next publish, and with a new commit", async () => {
  const world = await fresh();
  await world.type(`approve ${await world.code(DEPLOY)}`);
  await world.call("claude", "vercel --prod", { session_id: "two" });
  await world.send("claude", "post-shell", { session_id: "two" });
  await world.type(`approve ${await world.code(DEPLOY)}`, { turn_id: "next" });
  await world.site.commit();
  assertBlocked(await world.call("codex", DEPLOY), "a code to type");
});

Deno.test("an approval outlasts a call that another guard blocks", async () => {
  const world = await fresh();
  await world.approve();
  const call = readToolCall(world.payload("git push"));
  assert.equal((await decideCall(call, world.facts())).action, "allow");
  assert.deepEqual([world.isApproved(), world.ledger("last-publish"), world.ledger("passes")], [
    true,
    [],
    [],
  ]);
  const answers = await Promise.all(
    ["a", "b", "c"].map((session_id) => world.call("claude", DEPLOY, { session_id })),
  );
  assert.equal(answers.filter(({ all }) => all === "").length, 1);
});

Deno.test("with no confirm key, as the first release wrote its config, the agent cannot approve", async () => {
  const world = await fresh();
  world.configure({ confirm: undefined });
  const approve = "publish-guard --approve ~/site --summary Post";
  assert.equal((await world.call("claude", approve)).output.permissionDecision, "ask");
  assertBlocked(await world.call("codex", approve), "an agent from recording an approval");
  assert.equal((await world.call("claude")).output.permissionDecision, "ask");
  await world.approve();
  assertAllowed(await world.call("claude"));
});
