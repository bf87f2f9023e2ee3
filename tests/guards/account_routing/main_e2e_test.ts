import assert from "node:assert/strict";
import { WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { builtWorld, MIB, PERSONAL, SEND, UNNAMED, WORK } from "./world.ts";

Deno.test("the built guard is inert until configured, then judges calls with no rebuild", async () => {
  const { home, guard, ask, call, configure } = await builtWorld();
  const doctor = async () => {
    const { code, stdout } = await home.run([guard, "--doctor"]);
    return [code, stdout.split("\n").slice(-2)];
  };
  assertAllowed(await call(SEND));
  assert.deepEqual(await doctor(), [2, ["UNHEALTHY", ""]]);
  configure();
  assertAllowed(await call(SEND, { user_google_email: WORK }));
  assertBlocked(await call(SEND, { user_google_email: PERSONAL }), `its user_google_email is "${PERSONAL}"`);
  assertBlocked(await ask(""), "empty");
  assert.deepEqual(await doctor(), [0, ["HEALTHY", ""]]);
  Deno.removeSync(home.path(WORKSPACES));
  Deno.symlinkSync(home.path("gone.json"), home.path(WORKSPACES));
  assertBlocked(await call(SEND), "a link to a file that does not exist");
  Deno.removeSync(home.path(WORKSPACES));
});

Deno.test("without a cwd, or with a relative one, the process's directory counts", async () => {
  const { home, guard, ws, call, configure } = await builtWorld();
  configure();
  const input = { tool_name: SEND, tool_input: {} };
  assertBlocked(await home.run([guard], { input, cwd: ws }), UNNAMED);
  assertBlocked(await call(SEND, {}, { cwd: "ws" }), UNNAMED);
  assertAllowed(await home.run([guard], { input }));
});

Deno.test("a config outside the grant is not taken for absent", async () => {
  const { home, guard, ws, configure } = await builtWorld();
  configure();
  const input = { tool_name: SEND, cwd: ws };
  const elsewhere = { ACCOUNT_ROUTING_CONFIG: home.path("nowhere.json") };
  assertBlocked(
    await home.run([guard], { input, env: elsewhere }),
    "nowhere.json",
    "rebuild with: ",
    "/gatehouse build --out",
  );
  assertBlocked(await home.run([guard], { input, env: { HOME: home.parent } }), "rebuild with");
  assertAllowed(
    await home.run([guard], { input: { tool_name: "Bash", tool_input: { command: "ls" } }, env: elsewhere }),
  );
});

Deno.test("payloads up to 32 MiB are judged, and larger ones refused", async () => {
  const { home, guard, ws, configure } = await builtWorld();
  configure();
  const sized = (size, user_google_email) => {
    const empty = JSON.stringify({ tool_name: SEND, cwd: ws, tool_input: { user_google_email, body: "" } });
    return home.run([guard], { input: empty.replace('""', `"${"x".repeat(size - empty.length)}"`) });
  };
  assertAllowed(await sized(32 * MIB, WORK));
  assertBlocked(await sized(32 * MIB, PERSONAL), PERSONAL);
  assertBlocked(await sized(32 * MIB + 1, WORK), "32 MiB");
});

Deno.test("input that never ends meets the guard's own deadline", async () => {
  const { home, guard } = await builtWorld();
  const child = new Deno.Command(guard, { clearEnv: true, env: home.env, stdin: "piped", stderr: "piped" })
    .spawn();
  const { code, stderr } = await child.output();
  await child.stdin.close();
  assertBlocked({ code, stderr: new TextDecoder().decode(stderr) }, "within 5 seconds");
});

Deno.test("unknown arguments exit 2; --help and --version exit 0", async () => {
  const { home, guard } = await builtWorld();
  const input = { tool_name: "Bash", tool_input: { command: "ls" } };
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
