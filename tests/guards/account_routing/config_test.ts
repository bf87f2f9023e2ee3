import assert from "node:assert/strict";
import { WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { MIB, PERSONAL, SEND, WORK, world } from "./world.ts";

Deno.test("with no workspaces the guard is inert and its doctor says how to start", async () => {
  const { home, run, call, configure } = world();
  Deno.removeSync(configure());
  for (const config of [undefined, {}, { workspaces: {} }, { $schema: "x", _comment: ["later"] }]) {
    if (config) home.write(WORKSPACES, config);
    assertAllowed(await call(SEND));
    const { code, stdout } = await run("--doctor");
    assert.equal(code, 2);
    assert.ok(stdout.includes(home.path(WORKSPACES)) && stdout.endsWith("UNHEALTHY"), stdout);
  }
});

Deno.test("a config as people save it reads like a clean one", async () => {
  const { home, call } = world();
  home.write(
    WORKSPACES,
    `\ufeff// mine\r\n{"workspaces": {\r\n/* Acme */ "~/ws/": {"account": " ${WORK} ", "notes": 1,},},}\r\n`,
  );
  assertAllowed(await call(SEND, { user_google_email: WORK }));
  assertBlocked(await call(SEND, { user_google_email: PERSONAL }), PERSONAL);
});

Deno.test("a wrong config blocks gated calls only, naming the file, the key and what was expected", async () => {
  const { home, run, call } = world();
  const entry = { account: WORK };
  const wrong = [
    ["", "it is empty"],
    ['{"workspaces": {', "line 1, column 17"],
    ["{“workspaces”: {}}", "straight double quotes"],
    [new Uint8Array([0xff, 0xfe, 0x7b, 0]), "save it as UTF-8"],
    [" ".repeat(MIB + 1), "1 MiB"],
    [[], "the top level must be an object, not an array"],
    [{ workspaces: [] }, "workspaces must be an object"],
    [{ workspaces: null }, "workspaces must be an object, not null"],
    [{ version: 2, workspaces: {} }, "version must be one of 1"],
    [{ workspace: { "~/ws": entry } }, 'did you mean "workspaces"'],
    [{ workspaces: { "/a": entry }, Workspaces: { "~/ws": entry } }, 'did you mean "workspaces"'],
    [{ projects: { "~/ws": entry } }, "projects is not a known key"],
    [{ "~/ws": entry }, 'must be inside "workspaces"'],
    [`{"workspaces": {"~/ws": {"account": "${WORK}"}}, "workspaces": {}}`, "workspaces is given twice"],
    [{ workspaces: { "$HOME/ws": entry } }, "must be an absolute path"],
    [{ workspaces: { "~/ws": {} } }, 'workspaces["~/ws"].account is missing; expected a string'],
    [{ workspaces: { "~/ws": { account: " " } } }, "account must be filled in"],
    [{ workspaces: { "~/ws": WORK } }, "must be an object"],
    [{ workspaces: { "~/ws": { ...entry, servers: "mail" } } }, 'servers must be an array, not "mail"'],
    [{ workspaces: { "~/ws": { ...entry, server: ["mail"] } } }, 'did you mean "servers"'],
    [{ workspaces: { "~/ws": { ...entry, alias: [] } } }, 'did you mean "aliases"'],
    [{ workspaces: { "~/ws": entry, "~/ws/": { account: PERSONAL } } }, "the same folder"],
  ];
  for (const [config, cause] of wrong) {
    home.write(WORKSPACES, config);
    assertBlocked(await call(SEND, { user_google_email: WORK }), home.path(WORKSPACES), cause);
    assertAllowed(await call("mcp__mail__list_events"), cause);
    const doctor = await run("--doctor");
    assert.ok(doctor.code === 2 && doctor.stdout.includes(cause), doctor.stdout);
  }
});

Deno.test("a fault in one workspace does not block another", async () => {
  const { home, call } = world();
  home.write(WORKSPACES, { workspaces: { "~/ws": { account: WORK }, "~/other": {} } });
  assertAllowed(await call(SEND, { user_google_email: WORK }));
});

Deno.test("a config that is there but cannot be read is not taken for absent", async () => {
  const { home, call, configure } = world();
  const path = configure();
  Deno.removeSync(path);
  Deno.symlinkSync(home.path("gone.json"), path);
  assertBlocked(await call(SEND), "a link to a file that does not exist");
  Deno.removeSync(path);
  Deno.mkdirSync(path);
  assertBlocked(await call(SEND), "not a regular file");
  Deno.removeSync(path);
});
