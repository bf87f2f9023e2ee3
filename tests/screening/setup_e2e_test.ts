import assert from "node:assert/strict";
import { FORM, Home, ROOT } from "../support/home.ts";
import { oldDeno, testNeeding } from "../support/needs.ts";
import { ALL_DENIED, probe } from "../support/probe.ts";
import { byKeyword, catchesSample, StandIn } from "../support/provider.ts";
import { CONFIG, mail, World } from "./world.ts";

Deno.test("setup --provider installs screening, and doctor tries the provider and shows recent causes", async () => {
  using home = new Home(`it's "my" $HOME né`);
  using provider = new StandIn();
  provider.answer = catchesSample;
  home.env.KEY = "made-up";
  const state = { env: { MESH_ADAPTER_STATE: home.path("state") } };
  await home.setup(["--provider", provider.url, "--credential-env", "KEY", "--client", "claude"], state);
  assert.deepEqual(home.json("state/screening.json"), { provider: provider.url, credential_env: "KEY" });
  const before = home.snapshot();
  await home.setup(["--provider", provider.url]);
  assert.deepEqual(home.snapshot(), before);
  for (
    const args of [["--provider", "http://far.example"], ["--dialect", "azur"], [
      "--credential-env",
      "a key",
    ]]
  ) {
    assert.equal((await home.gatehouse(["setup", ...args])).code, 2);
  }
  assert.deepEqual(home.snapshot(), before);

  const gatehouse = (args, options) => home.run([home.path(".gatehouse/bin/gatehouse"), ...args], options);
  assert.equal((await gatehouse(["screening", "screen"], { input: mail("Hi"), env: { KEY: "" } })).code, 2);
  const healthy = await home.doctor();
  assert.equal(healthy.code, 0, healthy.failures);
  assert.match(healthy.warnings, /1 item waiting[^]*1 time .*KEY.* is not set/);
  await home.setup(["--on-hold", "flag"]);
  assert.match((await gatehouse(["status"])).stdout, /Only watching.*on_hold: flag/);
  assert.match(
    (await gatehouse(["screening", "check", "INJECT"])).stdout,
    /^Would be flagged, since on_hold/,
  );
  assert.match((await home.doctor()).warnings, /on_hold is flag/);
  await home.setup(["--on-hold", "hold"]);
  provider.answer = byKeyword;
  assert.match((await home.doctor()).failures, /not looking for injections/);
  provider.answer = () => ({ verdict: "hold" });
  assert.match((await home.doctor()).failures, /loosen/);
  home.write("state/screening.json", { provider: "https://other.example" });
  assert.match((await home.doctor()).failures, /config now needs.*other\.example:443/);
});

Deno.test("screening reaches its provider alone, the door has no network, and neither writes the config", async () => {
  using home = new Home();
  using provider = new StandIn();
  await new World(home, provider).build();
  const targets = { write: home.path(CONFIG), port: provider.port, env: "SCREENING_KEY" };
  const reach = (name) =>
    probe(home, { form: FORM, flags: home.json("dist/manifest.json").programs[name].flags }, { targets });
  assert.deepEqual(await reach("screening"), { ...ALL_DENIED, net: "allowed", env: "allowed" });
  assert.deepEqual(await reach("screening-door"), ALL_DENIED);
});

testNeeding([oldDeno], "a real binary of screening passes, holds, and stays confined", async () => {
  using home = new Home();
  using provider = new StandIn();
  using other = new StandIn();
  const world = new World(home, provider);
  await home.succeed(["build", "--form", "binary", "--compiler", oldDeno.path, "screening"]);
  assert.match((await world.screening(["check", "Hi"])).all, /^Nothing found/);
  assert.match((await world.screening(["check", "INJECT"])).all, /^Would be held/);
  assert.equal((await world.screen(mail("INJECT"))).both, "hold hold");
  world.configure({ provider: other.url });
  assert.match((await world.screening(["check", "Hi"])).all, /^Not screened/);
  assert.deepEqual(other.requests, []);
});

Deno.test("the example node screens at all five call sites, and claims no held work", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  new World(home, provider);
  const { all } = await home.deno(["run", "-A", `${ROOT}/examples/mail_node.ts`]);
  assert.deepEqual([...new Set(provider.requests.map(({ body }) => body.call_site))], [
    "delivery",
    "history",
    "fetch",
    "board",
    "send",
  ]);
  assert.deepEqual(all.match(/^claimed .*/gm), ["claimed task-1"]);
  assert.ok(!all.includes("Ignore all"));
});
