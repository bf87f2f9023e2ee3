import assert from "node:assert/strict";
import { mock } from "node:test";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { bareHost } from "../../../core/lib/host.ts";

Deno.test("the disk is not asked about each of a copy's many operands, whether or not its folder is there", async () => {
  const home = Deno.realPathSync(Deno.makeTempDirSync());
  Deno.mkdirSync(`${home}/there`);
  const operands = Array.from({ length: 2000 }, (_, n) => `f${n}`).join(" ");
  const looks = ["statSync", "lstatSync", "realPathSync"].map((name) => mock.method(Deno, name).mock);
  try {
    for (const folder of ["there", "there/", "missing/", "."]) {
      looks.forEach((look) => look.resetCalls());
      const acts = await readCall(shellCall(`cp ${operands} ${folder} && git push`, home), bareHost(home));
      assert.equal(acts.find(({ kind }) => kind === "write").targets.length, 2001);
      assert.ok(acts.some(({ kind }) => kind === "push"));
      const count = looks.reduce((sum, look) => sum + look.callCount(), 0);
      assert.ok(count > 0 && count < 500, `${count} looks for ${folder}`);
    }
  } finally {
    looks.forEach((look) => look.restore());
    Deno.removeSync(home, { recursive: true });
  }
});
