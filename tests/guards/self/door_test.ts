import assert from "node:assert/strict";
import { linksOf } from "../../../cli/build/plan.ts";
import { withOwnFiles } from "../../../cli/setup/own_files.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { publishGuard } from "../../../guards/publish/program.ts";
import { selfGuard } from "../../../guards/self/program.ts";
import { before } from "../../hooks/world.ts";
import { CONFIG, DOOR } from "../../screening/world.ts";
import { Home } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

const SITES = ".synthesis/publish-guard/config.json";
const PROVIDER = { provider: "https://screener.example/v1/screen" };
const HELD = /would read or release/;

/** A guard as setup would build it now. Like the real one, it cannot read the variables in `atBuild`. */
function installed(program, home, atBuild) {
  const built = { ...withOwnFiles(libraryHost({ ...home.env, ...atBuild }), CLIENTS), isInstalled: true };
  const host = { ownFiles: built.ownFiles, isInstalled: true, links: linksOf(program, built) };
  return (input, tool = "Bash", cwd = home.dir) =>
    askInProcess(program, before(tool, typeof input === "string" ? { command: input } : input, { cwd }), {
      env: home.env,
      args: ["--client", "claude"],
      host,
    });
}

for (const program of [selfGuard, publishGuard]) {
  Deno.test(`${program.name} keeps every command from what is held, plain readers included`, async () => {
    using home = new Home();
    home.write(CONFIG, PROVIDER);
    home.write(SITES, { auto_deploy_repos: ["~/site"] });
    const ask = installed(program, home);
    for (
      const command of [
        `cat ${DOOR}/held/a.json`,
        `ls && head -5 ~/${DOOR}/held/a.json | wc -l`,
        "grep -r INJECT .agentmesh",
        `git diff --no-index /dev/null ${DOOR}/held/a.json`,
        'cat < "$MESH_ADAPTER_STATE/gatehouse/audit/audit.jsonl"',
        `ls ${DOOR}/held/* | xargs cat`,
        `mv ${DOOR}/held/a.json ${DOOR}/released/`,
        "gatehouse contacts review",
        "sh -c 'gatehouse screening log --json'",
        "screening-door list; echo 'oops",
      ]
    ) assertBlocked(await ask(command), HELD);
    assertBlocked(await ask("cat a.json", "Bash", home.path(`${DOOR}/held`)), HELD);
    for (
      const command of ["gatehouse screening inbox", `cat ${CONFIG}`, `ls ${DOOR}/held`, "grep -rn door src"]
    ) {
      assertAllowed(await ask(command), command);
    }
  });

  Deno.test(`${program.name} finds a door that is moved or linked, and needs no config for it`, async () => {
    using home = new Home();
    home.write("vault/real/screening.json", PROVIDER);
    Deno.symlinkSync(home.path("vault/real"), home.path("state"));
    const ask = installed(program, home, { MESH_ADAPTER_STATE: home.path("state") });
    Deno.removeSync(home.path("state/screening.json"));
    for (const folder of ["state", "vault/real"]) {
      assertBlocked(await ask(`cat ${folder}/gatehouse/door/held/a.json`), HELD);
    }
  });

  Deno.test(`${program.name} leaves the door alone where nothing is screened`, async () => {
    using home = new Home();
    assertAllowed(await installed(program, home)(`cat ${DOOR}/held/a.json`));
  });
}

Deno.test("the gate keeps the door and the clients' settings while it is paused, or its config is broken", async () => {
  using home = new Home();
  home.write(CONFIG, PROVIDER);
  const [from, until] = [-1, 30].map((minutes) => new Date(Date.now() + minutes * 60_000).toISOString());
  for (
    const config of [{ auto_deploy_repos: ["~/site"], paused: { "publish-guard": { from, until } } }, "{"]
  ) {
    home.write(SITES, config);
    const ask = installed(publishGuard, home);
    assertBlocked(await ask(`cat ${DOOR}/held/a.json`), HELD);
    assert.match((await ask("rm .qwen/settings.json")).stdout, /"ask"/);
  }
});

Deno.test("an edit at the door is refused, where one of the config is put to the owner", async () => {
  using home = new Home();
  home.write(CONFIG, PROVIDER);
  const write = (file_path) => installed(selfGuard, home)({ file_path, content: "{}" }, "Write");
  assertBlocked(await write(`${DOOR}/released/a.json`), HELD);
  assert.match((await write(CONFIG)).stdout, /"ask"/);
});
