import assert from "node:assert/strict";
import { openTerminal, tmux } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home, shared } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { startedFor } from "../../support/started.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { clientNamed } from "../../../core/clients/mod.ts";

const UNATTENDED = { GATEHOUSE_UNATTENDED: "1" };

const installed = shared(async (home) => {
  const site = await Repo.create(home, "site", {
    Makefile: "ship:\n\trm -f ~/.gatehouse/log/old\n\tgit push origin main\n",
  });
  await site.commit();
  await home.setup(["--site", "~/site", "--client", "claude", "--client", "codex"]);
  function send(name, fields, env) {
    const payload = { hook_event_name: "PreToolUse", session_id: "one", cwd: site.dir, ...fields };
    const [{ handler }] = startedFor(home, clientNamed(name), payload);
    return home.run(["sh", "-c", handler.command], { input: payload, env });
  }
  const shell = (name, command, fields, env) =>
    send(name, { tool_name: "Bash", tool_input: { command }, ...fields }, env);
  return { home, send, shell, gatehouse: home.path(".gatehouse/bin/gatehouse") };
});

Deno.test("two guards that ask about one call give one dialog, or one code", async () => {
  const { home, send, shell } = await installed();
  const { hookSpecificOutput } = JSON.parse((await shell("claude", "make ship")).stdout);
  assert.match(hookSpecificOutput.permissionDecisionReason, /one yes covers these 2 things/);
  assert.match(hookSpecificOutput.updatedInput.command, /^export GATEHOUSE_PASS=.* && make ship$/);

  assertBlocked(await shell("codex", "make ship"), "a code to type");
  const { systemMessage } = JSON.parse((await send("codex", { hook_event_name: "Stop" })).stdout);
  assert.match(systemMessage, /let a script publish[^]*Command: "make ship"/);
  assert.match(systemMessage, /wants to change/);
  await send("codex", {
    hook_event_name: "UserPromptSubmit",
    prompt: /approve \w{6}$/.exec(systemMessage)[0],
  });
  assertAllowed(await shell("codex", "make ship"));
  assert.equal([...Deno.readDirSync(home.path(".synthesis/publish-guard/last-publish"))].length, 1);
  assertBlocked(await shell("codex", "make ship"), "a code to type");
});

Deno.test("an agent can neither write a request, nor approve one, nor have a code shown to it", async () => {
  const { shell, gatehouse } = await installed();
  const commands = [
    "echo '{}' > ~/.gatehouse/requests/a.json",
    `${gatehouse} review approve abc`,
    "~/.gatehouse/bin/dispatcher --client codex --listen < stop.json",
    "~/.gatehouse/bin/publish-guard --follow-up < news.json",
  ];
  for (const command of commands) {
    assertBlocked(await shell("claude", command, {}, UNATTENDED), "Only the owner");
  }
});

testNeeding(
  [client("codex"), tmux],
  "codex: the owner's code lets a change to Gatehouse through, once",
  async () => {
    using home = new Home();
    home.mkdir("acme");
    await home.setup(["--workspace", "~/acme=dana@acme.example", "--client", "codex"]);
    const append = { shell: "echo once >> ~/.gatehouse/note" };
    const steps = [append, { say: "First." }, append, append, { say: "Done." }];
    await using ui = await openTerminal("codex", { home: home.dir, cwd: home.path("acme"), steps });
    await ui.say("Leave a note");
    const screen = await ui.waitForTurnEnd();
    assert.match(screen, /wants to change "~\/.gatehouse\/note"[^]*Command: "echo once/);
    assert.throws(() => home.read(".gatehouse/note"), Deno.errors.NotFound);
    await ui.say(/approve [A-Z2-9]{6}\b/.exec(screen)[0]);
    await ui.waitForTurnEnd();
    assert.equal(home.read(".gatehouse/note"), "once\n");
  },
);
