import assert from "node:assert/strict";
import { dispatcher } from "../../../cli/lib/programs.ts";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home } from "../../support/home.ts";

Deno.test("on a machine with no Gatehouse the block says so, and at no other time", async () => {
  for (const client of CLIENTS) {
    using home = new Home("my home");
    const built = { program: dispatcher, path: home.path(".gatehouse/bin/dispatcher"), form: "script" };
    const [{ group: { hooks: [{ command }] } }] = entriesFor(built, client, bareHost(home.dir));
    const run = () => home.run(["/bin/sh", "-c", command]);
    const absent = await run();
    assert.equal(absent.code, 2, client.name);
    assert.match(absent.all, /not installed on this machine.*run gatehouse setup/, client.name);
    assert.doesNotMatch(absent.all, /doctor/);
    // A link, since a file that was just written may still be busy.
    home.mkdir(".gatehouse/bin");
    for (const [program, code] of [["true", 0], ["false", 2]]) {
      Deno.symlinkSync(`/usr/bin/${program}`, built.path);
      const present = await run();
      assert.deepEqual([present.code, /not installed/.test(present.all)], [code, false], client.name);
      Deno.removeSync(built.path);
    }
  }
});
