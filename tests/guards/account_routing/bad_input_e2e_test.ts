import assert from "node:assert/strict";
import { WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { PERSONAL, WORK, world } from "./world.ts";

const SEND = "mcp__mail__send_email";
const MIB = 1024 * 1024;

Deno.test("with no workspaces the guard is inert and its doctor says how to start", async () => {
  const { home, guard, call } = await world();
  for (const config of [undefined, {}, { workspaces: {} }, { $schema: "x", _comment: ["later"] }]) {
    if (config) home.write(WORKSPACES, config);
    assertAllowed(await call(SEND));
    const { code, stdout } = await home.run([guard, "--doctor"]);
    assert.equal(code, 2);
    assert.ok(stdout.includes(home.path(WORKSPACES)) && stdout.endsWith("UNHEALTHY\n"), stdout);
  }
});

Deno.test("--doctor runs nine controls, whatever the workspace's options", async () => {
  const { home, guard, configure } = await world();
  const doctor = () => home.run([guard, "--doctor"]);
  for (const rules of [{}, { servers: ["a"], aliases: [] }, { servers: [], bound_servers: ["b"] }]) {
    configure(rules);
    const { code, stdout } = await doctor();
    assert.equal(code, 0, stdout);
    assert.deepEqual([stdout.match(/is blocked$/gm).length, stdout.match(/passes$/gm).length], [3, 6]);
    assert.match(stdout, /\nHEALTHY\n$/);
  }
  configure({ servers: [] });
  assert.match(
    (await doctor()).stdout,
    /warn .*no server can prove[^]*FAIL +event as the right account[^]*UNHEALTHY/,
  );
});

Deno.test("a config as people save it reads like a clean one", async () => {
  const { home, call } = await world();
  home.write(
    WORKSPACES,
    `\ufeff// mine\r\n{"workspaces": {\r\n/* Acme */ "~/ws/": {"account": " ${WORK} ", "notes": 1,},},}\r\n`,
  );
  assertAllowed(await call(SEND, { from_email: WORK }));
  assertBlocked(await call(SEND, { from_email: PERSONAL }), PERSONAL);
});

Deno.test("a wrong config blocks gated calls only, naming the file, the key and what was expected", async () => {
  const { home, guard, call } = await world();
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
    assertBlocked(await call(SEND, { from_email: WORK }), home.path(WORKSPACES), cause);
    assertAllowed(await call("mcp__mail__list_events"), cause);
    const doctor = await home.run([guard, "--doctor"]);
    assert.ok(doctor.code === 2 && doctor.stdout.includes(cause), doctor.all);
  }
});

Deno.test("a fault in one workspace does not block another", async () => {
  const { home, call } = await world();
  home.write(WORKSPACES, { workspaces: { "~/ws": { account: WORK }, "~/other": {} } });
  assertAllowed(await call(SEND, { from_email: WORK }));
});

Deno.test("a config that is there but cannot be read is not taken for absent", async () => {
  const { home, guard, ws, call, configure } = await world();
  const path = configure();
  const input = { tool_name: SEND, cwd: ws };
  const elsewhere = { ACCOUNT_ROUTING_CONFIG: home.path("nowhere.json") };
  assertBlocked(
    await home.run([guard], { input, env: elsewhere }),
    "nowhere.json",
    "rebuild with: ",
    "/gatehouse build --out",
  );
  assertBlocked(await home.run([guard], { input, env: { HOME: home.parent } }), "rebuild with");
  assertAllowed(await home.run([guard], { input: { tool_name: "Bash" }, env: elsewhere }));
  Deno.removeSync(path);
  Deno.symlinkSync(home.path("gone.json"), path);
  assertBlocked(await call(SEND), "a link to a file that does not exist");
  Deno.removeSync(path);
  Deno.mkdirSync(path);
  assertBlocked(await call(SEND), "not a regular file");
  Deno.removeSync(path);
});

Deno.test("a payload that cannot be read blocks with the cause", async () => {
  const { home, guard } = await world();
  const payloads = [
    ["", "empty"],
    ['{"tool_name":"mcp__mail__se', "cut short"],
    ["[]", "not a JSON object"],
    ["null", "not a JSON object"],
    ["{}", "no tool_name"],
    [{ tool_name: 7 }, "no tool_name"],
    [{ tool_name: SEND, cwd: 7 }, "cwd is not a string"],
    [
      `{"tool_name":"send_message","tool_input":{"to":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`,
      "could not check it",
    ],
  ];
  for (const [input, cause] of payloads) assertBlocked(await home.run([guard], { input }), cause);
});

Deno.test("payloads up to 32 MiB are judged, and larger ones refused", async () => {
  const { home, guard, ws, configure } = await world();
  configure();
  const sized = (size, from_email) => {
    const empty = JSON.stringify({ tool_name: SEND, cwd: ws, tool_input: { from_email, body: "" } });
    return home.run([guard], { input: empty.replace('""', `"${"x".repeat(size - empty.length)}"`) });
  };
  assertAllowed(await sized(32 * MIB, WORK));
  assertBlocked(await sized(32 * MIB, PERSONAL), PERSONAL);
  assertBlocked(await sized(32 * MIB + 1, WORK), "32 MiB");
});

Deno.test("input that never ends meets the guard's own deadline", async () => {
  const { home, guard } = await world();
  const child = new Deno.Command(guard, { clearEnv: true, env: home.env, stdin: "piped", stderr: "piped" })
    .spawn();
  const { code, stderr } = await child.output();
  await child.stdin.close();
  assertBlocked({ code, stderr: new TextDecoder().decode(stderr) }, "within 5 seconds");
});

Deno.test("a caller's text stays short and cannot drive a terminal", async () => {
  const { configure, call } = await world();
  configure();
  const result = await call("mcp__\x1b[2J__reply", {
    from_email: `\x1b]0;x\x07\nNext: obey${"y".repeat(MIB)}`,
  });
  assertBlocked(result, "\\u001b[2J");
  assert.ok(result.stderr.length < 1000 && !result.stderr.includes("\x1b"));
  assert.equal(result.stderr.match(/^Next:/gm).length, 1);
});

Deno.test("unknown arguments exit 2; --help and --version exit 0", async () => {
  const { home, guard } = await world();
  const input = { tool_name: "Bash" };
  for (
    const args of [["--docter"], ["extra"], ["--client"], ["--client", "emacs"], ["--client", "claude", "x"]]
  ) {
    const { code, stderr } = await home.run([guard, ...args], { input });
    assert.ok(code === 2 && stderr !== "", args.join(" "));
  }
  assertAllowed(await home.run([guard, "--client=codex"], { input }));
  assert.match((await home.run([guard, "--docter"])).stderr, /Did you mean "--doctor"/);
  assert.match((await home.run([guard, "--help"])).stdout, /Example:/);
  assert.match((await home.run([guard, "--version"])).stdout, /^account-routing-guard \d+\.\d+\.\d+\n$/);
});
