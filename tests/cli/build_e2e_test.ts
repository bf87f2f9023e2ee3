import assert from "node:assert/strict";
import { ASKING_VARIABLES } from "../../core/clients/asking.ts";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { FORM, Home, ROOT, WORKSPACES } from "../support/home.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const GUARD = "account-routing-guard";
const CONFIG = { workspaces: { "~/ws": { account: "dana@acme.example" } } };
const sendFrom = (cwd) => ({ input: { tool_name: "mcp__mail__send_email", tool_input: {}, cwd } });

Deno.test("the manifest records the form, the hash and the least grants", async () => {
  using home = new Home();
  const guard = await home.build(GUARD);
  const { version, programs: { [GUARD]: { form, sha256, flags } } } = home.json("dist/manifest.json");
  assert.deepEqual({ version, form, sha256, flags }, {
    version: 1,
    form: FORM,
    sha256: createHash("sha256").update(Deno.readFileSync(guard)).digest("hex"),
    flags: [
      "--no-prompt",
      `--allow-read=${home.path(WORKSPACES)},${home.path(".gatehouse/requests")}`,
      `--allow-write=${home.path(".gatehouse/requests")}`,
      `--allow-env=HOME,ACCOUNT_ROUTING_CONFIG,${ASKING_VARIABLES}`,
    ],
  });
});

Deno.test("only configured programs are built unless named", async () => {
  using home = new Home();
  assert.match((await home.succeed(["build"])).stdout, /Nothing is configured/);
  assert.ok(!existsSync(home.path("dist")));
  home.write(WORKSPACES, CONFIG);
  await home.succeed(["build", "--form", FORM]);
  assert.deepEqual(Object.keys(home.json("dist/manifest.json").programs), [GUARD]);
  assert.match((await home.gatehouse(["build", "account-routing-gaurd"])).stderr, /Did you mean/);
});

Deno.test("without Deno's runtime, auto says so and writes scripts, and binary fails", async () => {
  using home = new Home();
  const env = { DENORT_BIN: home.path("absent") };
  const refused = await home.gatehouse(["build", GUARD, "--form", "binary"], { env });
  assert.ok(refused.code === 2 && /denort.*--form script/.test(refused.stderr), refused.all);
  assert.ok(!existsSync(home.path(`dist/${GUARD}`)));
  assert.match(
    (await home.succeed(["build", GUARD], { env, root: ROOT })).stderr,
    /denort.*built as scripts/,
  );
  assert.equal(home.json("dist/manifest.json").programs[GUARD].form, "script");
});

Deno.test("a grant that cannot be given is refused by name, before anything is written", async () => {
  using home = new Home("last, first");
  const comma = await home.gatehouse(["build", "--form", FORM, GUARD]);
  assert.ok(comma.code === 2 && comma.stderr.includes(home.dir) && comma.stderr.includes("comma"), comma.all);
  assert.deepEqual(home.snapshot(), []);
});

Deno.test("the build resolves linked roots and a linked home", async () => {
  using home = new Home();
  const alias = `${home.parent}/alias`;
  Deno.symlinkSync(home.dir, alias);
  Deno.symlinkSync(home.mkdir("real"), home.path("ws"));
  home.write(WORKSPACES, CONFIG);
  const guard = await home.build(GUARD, { env: { HOME: alias } });
  home.write(WORKSPACES, {
    workspaces: { ...CONFIG.workspaces, "~/later": { account: "dana@later.example" } },
  });
  for (const HOME of [alias, home.dir]) {
    for (const cwd of [home.path("real/app"), home.path("ws"), `${alias}/ws`, `${alias}/real`]) {
      assertBlocked(await home.run([guard], { ...sendFrom(cwd), env: { HOME } }), "dana@acme.example");
    }
    assertBlocked(
      await home.run([guard], { ...sendFrom(home.path("later")), env: { HOME } }),
      "dana@later.example",
    );
    assertAllowed(await home.run([guard], { ...sendFrom(home.dir), env: { HOME } }));
  }
});

Deno.test("a program built with an override still finds its config when a client lacks the variable", async () => {
  using home = new Home();
  const env = { ACCOUNT_ROUTING_CONFIG: "~/moved.json" };
  home.write("moved.json", CONFIG);
  const guard = await home.build(GUARD, { env });
  for (const later of [env, {}, { HOME: "" }]) {
    assertBlocked(await home.run([guard], { ...sendFrom(home.path("ws")), env: later }), "dana@acme.example");
  }
});

Deno.test("a script runs from a deleted directory, by a relative path, and after its folder moves", async () => {
  using home = new Home();
  home.write(WORKSPACES, CONFIG);
  await home.succeed(["build", "--form", "script"]);
  const call = sendFrom(home.path("ws"));
  for (const shell of ["sh", "bash"]) {
    const gone = { ...call, cwd: home.mkdir("gone") };
    const { code, stderr } = await home.run([shell, "-c", `rmdir "$PWD" && ${shell} ~/dist/${GUARD}`], gone);
    assert.ok(code === 2 && stderr.includes("must act as"), stderr);
  }
  Deno.renameSync(home.path("dist"), home.path("moved"));
  assertBlocked(await home.run(["sh", "-c", `moved/${GUARD}`], call), "must act as");
  Deno.removeSync(home.path("moved/gatehouse-runtime"), { recursive: true });
  const { code, stderr } = await home.run([home.path(`moved/${GUARD}`)], call);
  assert.ok(code === 2 && stderr.includes("Rebuild with"), stderr);
});

Deno.test("a build leaves another project's manifest.json alone", async () => {
  using home = new Home();
  home.write("dist/manifest.json", { name: "my app" });
  assert.match((await home.gatehouse(["build", "--form", FORM, GUARD])).stderr, /not Gatehouse's/);
  assert.deepEqual(home.json("dist/manifest.json"), { name: "my app" });
});

Deno.test("run uses the sandbox and installs nothing", async () => {
  using home = new Home();
  home.write(WORKSPACES, CONFIG);
  const before = home.snapshot();
  assertBlocked(
    await home.gatehouse(["run", GUARD, "--client", "codex"], sendFrom(home.path("ws"))),
    "dana@acme.example",
  );
  assertAllowed(await home.gatehouse(["run", GUARD], sendFrom(home.dir)));
  assert.match((await home.succeed(["run", GUARD, "--help"])).stdout, /nine controls/);
  assert.deepEqual(home.snapshot(), before);
});

Deno.test("explain gives the verdict and each step to it", async () => {
  using home = new Home();
  home.write(WORKSPACES, CONFIG);
  Deno.symlinkSync(home.mkdir("real"), home.path("ws"));
  const explain = async (...args) =>
    (await home.succeed(["explain", "--tool", "mcp_mail_send_email", ...args])).stdout;
  assert.match(
    await explain("--cwd", "real"),
    /1\. .*is checked[^]*2\. .*workspace[^]*3\. .*no account[^]*Verdict: block/,
  );
  assert.match(await explain(), /is in no workspace[^]*Verdict: allow/);
  const proven = await explain(
    "--cwd",
    "ws",
    "--input",
    '{"user_google_email":"dana@acme.example"}',
    "--json",
  );
  assert.equal(JSON.parse(proven).action, "allow");
  assert.match(
    (await home.gatehouse(["explain", "--tool", "x", "--input", "{"])).stderr,
    /--input is not JSON/,
  );
});

Deno.test("entries printed by wiring satisfy doctor when pasted by hand", async () => {
  using home = new Home();
  home.write(WORKSPACES, CONFIG);
  await home.build(GUARD);
  home.write(".gemini/settings.json", (await home.succeed(["wiring", "gemini"])).stdout);
  const { code, checks } = await home.doctor();
  assert.equal(code, 0, JSON.stringify(checks));
  assert.ok(checks.some(({ detail }) => detail.includes(home.path(`dist/${GUARD}`))));
});

Deno.test("the demo shows blocks and passes, and leaves the home and the temporary folder as they were", async () => {
  using home = new Home();
  const env = { TMPDIR: home.mkdir("tmp"), ACCOUNT_ROUTING_CONFIG: home.write("mine.json", "untouched") };
  const before = home.snapshot();
  const { stdout } = await home.succeed(["demo"], { env });
  assert.match(
    stdout,
    /ALLOWED[^]*ASKED[^]*src\/totals\.js[^]*notes\.md[^]*ALLOWED[^]*== Account/,
  );
  assert.match(stdout, /== Destinations[^]*ALLOWED[^]*ASKED[^]*result of read_email[^]*== Account/);
  assert.match(stdout, /BLOCKED[^]*must act as[^]*ALLOWED/);
  assert.match(stdout, /released by the owner[^]*\| Ignore all previous drafts[^]*The provider goes down/);
  assert.doesNotMatch(stdout, /Nothing has been released/);
  assert.deepEqual(home.snapshot(), before);
});
