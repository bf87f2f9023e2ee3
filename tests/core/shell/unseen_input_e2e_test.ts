import assert from "node:assert/strict";
import { converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";

const typeIntoBash = {
  namespace: "functions",
  tool: "exec",
  input: `
    const { session_id } = await tools.exec_command({ cmd: "bash --norc", tty: true, yield_time_ms: 250 });
    text(await tools.write_stdin({ session_id, chars: "touch typed; exit\\n", yield_time_ms: 30000 }));
  `,
};

testNeeding(
  [client("codex")],
  "once there is a site, Codex cannot type into a shell anywhere, and the next step works",
  async () => {
    using home = new Home();
    const [site, other] = [await Repo.create(home, "site"), await Repo.create(home, "other")];
    const talk = ({ dir }, ...steps) =>
      converse("codex", { home: home.dir, cwd: dir, steps, trustHooks: false });
    const made = ({ dir }) =>
      [...Deno.readDirSync(dir)].map(({ name }) => name).filter((name) => /^(typed|given)$/.test(name));

    await talk(site, typeIntoBash);
    assert.deepEqual(made(site), ["typed"]);

    await home.setup(["--site", "~/site", "--client", "codex"]);
    await trustCodexHooks(home.dir);
    const { modelSaw } = await talk(other, typeIntoBash, { shell: "bash -c 'touch given'" });
    assert.match(modelSaw, /an interactive shell/);
    assert.deepEqual(made(other), ["given"]);
  },
);
