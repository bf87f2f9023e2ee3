import assert from "node:assert/strict";
import { clientNamed } from "../../../core/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";
import { startedFor } from "../../support/started.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

const [ACME, OWN] = ["dana@acme.example", "dana@home.example"];
const QUESTION = {
  tool_name: "mcp__mail__send_email",
  tool_input: { to: "sam@acme.example", from_email: ACME },
};

const installed = shared(async (home) => {
  const app = await Repo.create(home, "acme/app");
  home.mkdir("globex");
  await home.setup([
    ...["--workspace", `~/acme=${ACME}`, "--workspace", "~/globex=dana@globex.example"],
    ...["--bind-server", `own=${OWN}`, "--bind-server", `gog=${ACME}`],
    ...["--client", "claude", "--client", "codex"],
  ]);
  function send(fields, { client = "claude", env } = {}) {
    const input = {
      hook_event_name: "PreToolUse",
      session_id: "one",
      cwd: app.dir,
      tool_input: {},
      ...fields,
    };
    const [{ handler }] = startedFor(home, clientNamed(client), input);
    return home.run(["sh", "-c", handler.command], { input, env });
  }
  return { home, app, send };
});

function questionIn({ stdout }) {
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  assert.equal(permissionDecision, "ask");
  return permissionDecisionReason;
}

Deno.test("a worktree kept elsewhere is in its workspace", async () => {
  const { home, app, send } = await installed();
  const cwd = home.path(".codex/worktrees/1/app");
  await home.run(["git", "-C", app.dir, "worktree", "add", "--detach", cwd]);
  assertBlocked(await send({ tool_name: "mcp__own__send_email", cwd }), `must act as ${ACME}`);
  const { stdout } = await home.succeed(["explain", "--tool", "mcp__own__send_email", "--cwd", cwd]);
  assert.match(stdout, /Verdict: block/);
});

Deno.test("a write on a bound server reaches the guard, whatever it is called", async () => {
  const { send } = await installed();
  assertBlocked(await send({ tool_name: "mcp__own__schedule_mutual" }), `signed in as ${OWN}`);
  assertAllowed(await send({ tool_name: "mcp__own__create_label" }));
});

Deno.test("a mail command that was not there at setup is checked, with the account that it inherits", async () => {
  const { send } = await installed();
  const call = { tool_name: "Bash", tool_input: { command: "gog gmail send --to sam@acme.example" } };
  assertAllowed(await send(call));
  assertBlocked(await send(call, { env: { GOG_ACCOUNT: OWN } }), `its GOG_ACCOUNT is "${OWN}"`);
});

Deno.test("once a workspace's folder has moved, the owner is asked", async () => {
  const { home, send } = await installed();
  const call = { tool_name: "mcp__own__send_email", cwd: home.path("archive") };
  assertAllowed(await send(call));
  Deno.renameSync(home.path("globex"), call.cwd);
  assert.match(questionIn(await send(call)), /globex" does not exist/);
  Deno.renameSync(call.cwd, home.path("globex"));
});

Deno.test("an invented argument is asked about in each way, and the question's command ends that", async () => {
  const { home, app, send } = await installed();
  assertBlocked(await send(QUESTION, { client: "codex" }), "a code to type", "--bind-server");
  const alone = (client) =>
    home.run([home.path(".gatehouse/bin/account-routing-guard"), "--client", client], {
      input: { hook_event_name: "PreToolUse", session_id: "two", cwd: app.dir, ...QUESTION },
    });
  assertBlocked(await alone("codex"), "gatehouse review");
  const question = questionIn(await send(QUESTION));
  assert.equal(questionIn(await alone("claude")), question);
  const [command] = /\S+ setup --bind-server .*/.exec(question);
  await home.run(["sh", "-c", `${command} --yes`]);
  assertAllowed(await send(QUESTION));
});
