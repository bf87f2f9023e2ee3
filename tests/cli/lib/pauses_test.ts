import assert from "node:assert/strict";
import { pausedPrograms, pauseFaults } from "../../../cli/lib/pauses.ts";
import { programNamed } from "../../../cli/lib/programs.ts";
import { SITES } from "../../guards/publish/world.ts";
import { HOOKS } from "../../hooks/world.ts";
import { mail } from "../../screening/world.ts";
import { pausing } from "../../support/pause.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { call, LoggingWorld, ROUTING } from "../log/world.ts";
import { installSkill } from "../../support/skills.ts";

Deno.test("a pause lifts the programs that it names and no other, and no control", async () => {
  using world = new LoggingWorld();
  installSkill(world.home, "notes");
  const edit = call("Write", { file_path: world.home.write(".claude/skills/notes/SKILL.md", "Installed") });
  world.configureAll(pausing(ROUTING, "installed-skill-edit-guard"));
  assertAllowed(await world.ask(ROUTING, world.send()));
  assertAllowed(await world.ask("installed-skill-edit-guard", edit));
  assert.match((await world.ask("installed-artifact-guard", edit)).stdout, /installed copy/);
  assertBlocked(await world.ask(ROUTING, { ...world.send(), gatehouse_control: true }), "names no account");
  assert.deepEqual(pausedPrograms(world.host).map(({ program }) => program), [
    ROUTING,
    "installed-skill-edit-guard",
  ]);
  assert.deepEqual(pausedPrograms(world.host, Date.now() + 3_600_000), []);
});

Deno.test("a bad pause lifts nothing, breaks nothing, and is named", async () => {
  using world = new LoggingWorld();
  const entry = pausing(ROUTING).paused[ROUTING];
  const rows = [
    [true, /paused must be an object/],
    [{ [ROUTING]: entry.until }, /must have "from" and "until"/],
    [{ [ROUTING]: { ...entry, until: "2099-01-01T00:00Z" } }, /ends more than a day from now/],
    [{ account_routing_guard: entry }, /not a program of this file.*account-routing-guard/],
  ];
  for (const [paused, fault] of rows) {
    world.configureAll({ paused });
    assertBlocked(await world.ask(ROUTING, world.send()), "names no account");
    assertAllowed(await world.ask(ROUTING, world.send({ user_google_email: "dana@acme.example" })));
    assert.equal((await world.screen(mail("INJECT"))).both, "hold hold");
    assert.match(pauseFaults(programNamed(ROUTING).config, world.host).join(), fault);
  }
});

Deno.test("paused screening asks nobody and records content as unscreened, and the door stays shut", async () => {
  using world = new LoggingWorld();
  const held = await world.screen(mail("INJECT, earlier"));
  const blocked = mail("INJECT, blocked", { counterparty: { handle: "spam@example.com" } });
  await world.door.block((await world.screen(blocked)).id);
  world.configure(pausing("screening", "screening-hook"));
  world.provider.requests = [];

  const { both, warning } = await world.screen(mail("INJECT, later"));
  assert.equal(both, "unscreened deliver");
  assert.match(warning, /UNSCREENED: the owner has paused screening until/);
  assert.equal(world.audit().at(-1).outcome, "unscreened");
  const result = { ...call("mcp__mail__read", {}), hook_event_name: "PostToolUse", tool_response: "INJECT" };
  const { stdout } = await world.ask("screening-hook", result);
  assert.match(JSON.parse(stdout).hookSpecificOutput.additionalContext, /let this result through unscreened/);
  assert.deepEqual(world.provider.requests, []);

  assert.equal((await world.screen(blocked)).action, "hold");
  assert.ok(world.door.ids("held").includes(held.id));
  const release = call("Bash", { command: `screening-door release ${held.id}` });
  assertBlocked(await world.ask("screening-hook", release), "what screening has held");
});

Deno.test("a paused program that was built by hand still protects Gatehouse's own files", async () => {
  using world = new LoggingWorld();
  world.configureAll(pausing("installed-artifact-guard"));
  const skill = world.home.write(".claude/skills/notes/SKILL.md", "Installed");
  const remove = (name, paths) => world.ask(name, call("Bash", { command: `rm ${paths}` }));
  assertAllowed(await remove("installed-artifact-guard", skill));
  assert.match((await remove("installed-artifact-guard", `${skill} ~/${HOOKS}`)).stdout, /Gatehouse's own/);
  world.home.write(SITES, { auto_deploy_repos: ["~/site"], ...pausing("publish-guard") });
  assert.match((await remove("publish-guard", `~/${SITES}; git push`)).stdout, /"ask".*Gatehouse's own/);
});
