/** One install, through what happens to it later, and to its removal. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fileHash } from "../../cli/build/hash.ts";
import { Home, ROOT } from "../support/home.ts";

Deno.test("an install over its life", async (t) => {
  using home = new Home();
  const workspace = ["--workspace", `${home.mkdir("acme")}=dana@acme.example`];
  await home.setup([...workspace, "--client", "Claude", "--form", "script"]);
  const gatehouse = (...args) => home.run([home.path(".gatehouse/bin/gatehouse"), ...args]);

  await t.step("a pause is taken as it was meant", async () => {
    assert.match(
      (await gatehouse("pause", "accounts", "--for", "30min")).all,
      /^Paused.*\n +account-routing-guard/,
    );
    assert.match((await gatehouse("resume", "account-routing")).all, /^Resumed/);
  });

  await t.step("status tells of a project that turns the hooks off", async () => {
    const status = async () => JSON.parse((await gatehouse("status", "--json")).stdout);
    const path = home.write("acme/app/.claude/settings.local.json", { disableAllHooks: true });
    const { guarded, problems } = await status();
    assert.deepEqual(guarded.find(({ part }) => part === "accounts").clients, []);
    assert.match(problems[0].detail, /disableAllHooks.*acme\/app, so nothing is guarded there/);
    Deno.removeSync(path);
    assert.deepEqual((await status()).guarded.find(({ part }) => part === "accounts").clients, ["claude"]);
  });

  await t.step("a copy of Deno that has lost a library is named, and setup replaces it", async () => {
    const deno = home.path(`.gatehouse/bin/gatehouse-runtime/deno-${Deno.version.deno}`);
    const hash = fileHash(deno);
    Deno.removeSync(deno);
    home.write(deno, "#!/bin/sh\necho 'Library not loaded: libsqlite3' >&2\nexit 134\n", 0o755);
    // It is still the file that setup copied.
    const manifest = ".gatehouse/bin/manifest.json";
    home.write(manifest, home.read(manifest).replaceAll(hash, fileHash(deno)));
    assert.match(
      (await gatehouse("doctor")).stderr,
      /libsqlite3\n.*no longer starts.*setup again from a checkout/,
    );
    assert.match((await home.doctor()).failures, /copy of Deno, no longer starts.*libsqlite3/);
    await home.setup(["--form", "script"]);
    const { code, all } = await gatehouse("doctor");
    assert.equal(code, 0, all);
  });

  await t.step("the manual's lines for uninstalling work in their order", async () => {
    const [, lines] = /## Uninstalling\s+```sh\n([^`]+)```/.exec(
      Deno.readTextFileSync(`${ROOT}/docs/install.md`),
    );
    const { code, all } = await home.run(["/bin/sh", "-ec", lines]);
    assert.equal(code, 0, all);
    assert.ok(!existsSync(home.path(".gatehouse/bin/dispatcher")));
  });
});
