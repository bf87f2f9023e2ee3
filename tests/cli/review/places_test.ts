import assert from "node:assert/strict";
import { withStandingYes } from "../../../core/consent/standing.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { ask } from "../../../core/verdict.ts";
import { ACTIONS, judge, makeApp } from "../../guards/actions/world.ts";
import { Home } from "../../support/home.ts";

function allow(home, rule, folder) {
  const [from, until] = [new Date(), new Date(Date.now() + 3_600_000)];
  home.write(`.gatehouse/allowed/${rule}.json`, { version: 1, rule, folder: home.path(folder), from, until });
}

Deno.test("a standing yes for a folder goes by where the act happens", async () => {
  using home = new Home();
  await makeApp(home, { isDirty: true });
  const host = libraryHost(home.env);
  await home.run(["sh", "-c", "cp -R app app2 && ln -s ../app2 app/out && ln -s app link"]);
  home.write(ACTIONS, { groups: { work: "ask" }, rules: [{ id: "wipe", command: "wipe" }] });
  const isCovered = async (command, dir) => {
    const verdict = await judge({ home, dir: home.path(dir) }, command);
    assert.equal(verdict.action, "ask", command);
    return withStandingYes(verdict, [], host).action === "allow";
  };
  ["work", "wipe"].forEach((rule) => allow(home, rule, "app"));
  const cases = [
    [true, "git reset --hard", "app"],
    [true, "git reset --hard", "link"],
    [true, "git -C ../app reset --hard", "app2"],
    [true, "rm ../app/notes.txt", "app2"],
    [true, "wipe src", "app"],
    [false, "git reset --hard", "app2"],
    [false, "git -C out reset --hard", "app"],
    [false, "rm notes.txt out/notes.txt", "app"],
    [false, "git reset --hard && cd ../app2 && git reset --hard", "app"],
    [false, 'rm -rf "$WHERE"', "app"],
    [false, "wipe --chdir=../app2", "app"],
  ];
  for (const [expected, command, dir] of cases) {
    assert.equal(await isCovered(command, dir), expected, `${command} in ${dir}`);
  }
  allow(home, "work", "app/src");
  assert.equal(await isCovered("git reset --hard", "app/src"), false);
});

Deno.test("a question that names no place is about where the call sends from", async () => {
  using home = new Home();
  const host = libraryHost(home.env);
  ["acme", "other"].forEach((name) => home.mkdir(name));
  allow(home, "account", "acme");
  const verdict = ask([], { rule: "account", scope: "x", text: "?", what: "a send", why: "", next: "" });
  for (const [from, to, action] of [["other", "acme", "allow"], ["acme", "other", "ask"]]) {
    const call = shellCall(`cd ../${to} && echo hello | mail sam@acme.example`, home.path(from));
    assert.equal(withStandingYes(verdict, await readCall(call, host), host).action, action);
  }
});
