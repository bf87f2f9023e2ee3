import assert from "node:assert/strict";
import { directGit } from "../../../../core/git/direct.ts";
import { libraryHost } from "../../../../core/lib/host.ts";
import { readShell } from "../../../../core/shell/read.ts";
import { machineFacts } from "../../../../guards/publish/decision/machine_facts.ts";
import { History } from "../../../../core/acts/lib/history.ts";
import { uploader } from "../../../../guards/publish/deployers/lib/uploader.ts";
import { Repo } from "../../../support/git.ts";
import { Home } from "../../../support/home.ts";

Deno.test("a tool that is only a table entry is found, and given its plain form and its advice", async () => {
  using home = new Home();
  const { dir } = await Repo.create(home, "site", { "dist/index.html": "Built" });
  const host = libraryHost(home.env);
  const git = directGit(host);
  const deployer = uploader({
    programs: ["hoster", "hst"],
    title: "a Hoster deploy",
    service: "Hoster",
    destinations: { "--team": "team" },
    verbs: ["deploy", "up"],
    valued: "--team --root",
    unapprovable: ["--root"],
    variables: /^HOSTER_/,
  });
  const publishesIn = async (command) => {
    const reading = { facts: machineFacts(host, () => git), history: new History(), publishes: [] };
    await readShell(
      command,
      { cwd: dir, env: {} },
      () => ({ command: deployer.reader(reading), unreadable() {} }),
    );
    return reading.publishes;
  };
  const planOf = async (command) => (await (await publishesIn(command))[0].target({})).live.plan();

  for (
    const command of ["hoster list", "hoster deploy --help", "hoster --team deploy list", "$TOOL deploy"]
  ) {
    assert.deepEqual(await publishesIn(command), [], command);
  }
  const { fault, plainForm, uploads, datesFrom } = await planOf("npx hst@2 --team a up dist");
  assert.deepEqual(
    [fault, plainForm, uploads, datesFrom],
    ['uses the alias "up"', `cd ${dir} && npx hoster deploy --team a dist`, `${dir}/dist`, "disk"],
  );
  assert.equal((await planOf("hoster deploy dist")).fault, undefined);
  assert.equal((await planOf("HOSTER_TEAM=a hoster deploy")).plainForm, undefined);
  assert.match(
    (await planOf("hoster deploy --root x")).advice(),
    /`npx hoster deploy FOLDER`.* no variable or --root\.$/,
  );
  assert.deepEqual(["hst -v up '", "hoster list '"].map((text) => deployer.mention.test(text)), [
    true,
    false,
  ]);
});
