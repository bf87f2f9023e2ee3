import assert from "node:assert/strict";
import { bareHost } from "../../../core/lib/host.ts";
import { actionGuard } from "../../../guards/actions/program.ts";
import { Home } from "../../support/home.ts";
import { ACTIONS, ALL_GROUPS, judge } from "./world.ts";

Deno.test("doctor has a control for each group that is on and for the rules, and each gets its answer", async () => {
  using home = new Home();
  const controls = () => actionGuard.controls(bareHost(home.dir));
  const rules = [{ command: "make ship", action: "block" }];
  for (const group of Object.keys(ALL_GROUPS)) {
    home.write(ACTIONS, { groups: { [group]: "ask" }, rules });
    assert.deepEqual(controls().map(({ expect }) => expect), ["ask", "block", "allow"]);
    for (const { input, cwd, expect } of controls()) {
      assert.equal((await judge({ home, dir: cwd }, input.command)).action, expect, input.command);
    }
  }
});
