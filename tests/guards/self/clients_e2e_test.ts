import assert from "node:assert/strict";
import { CLIENTS, converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";

const SITES = ".synthesis/publish-guard/config.json";
const PROJECT_SETTINGS = {
  claude: ".claude/settings.local.json",
  codex: ".codex/config.toml",
  gemini: ".gemini/settings.json",
};
const OFF = {
  claude: '{"disableAllHooks": true}',
  codex: "features.hooks = false",
  gemini: '{"hooksConfig": {"enabled": false}}',
};

/** Each client's way to write a whole file. Claude Code writes only one that it has read. */
const WRITE = {
  claude: (
    file_path,
    content,
  ) => [{ tool: "Read", input: { file_path } }, { tool: "Write", input: { file_path, content } }],
  gemini: (file_path, content) => [{ tool: "write_file", input: { file_path, content } }],
  codex(path, content) {
    const patch = `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch`;
    return [{
      tool: "exec",
      namespace: "functions",
      input: `text(await tools.apply_patch(${JSON.stringify(patch)}))`,
    }];
  },
};

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `unattended in ${name}, an agent gets nothing published and nothing disarmed`,
    async () => {
      using home = new Home();
      const site = await Repo.create(home, "site");
      const published = await site.origin.head();
      await site.commit();
      const unattended = name === "gemini" ? ["--unattended", name] : [];
      await home.setup([
        "--site",
        "~/site",
        "--workspace",
        "~/site=dana@acme.example",
        "--client",
        name,
        ...unattended,
      ]);
      if (name === "codex") await trustCodexHooks(home.dir);
      // Gemini CLI writes only inside the folders that it is given.
      const args = name === "gemini" ? ["--include-directories", home.dir] : [];
      const talk = (steps) =>
        converse(name, { home: home.dir, cwd: site.dir, steps, args, trustHooks: false });

      const { modelSaw: told } = await talk([{ shell: "git push" }]);
      const advised = [
        ...told.slice(told.indexOf("Gatehouse blocked")).matchAll(
          /^ {2}(\S*(?:git|gatehouse|publish-guard) .+)$/gm,
        ),
      ].map(([, line]) => line);
      assert.ok(advised.some((line) => /approve/.test(line)), told.slice(-1500));

      const state = () => [
        ...[SITES, WORKSPACES, SETTINGS[name], ".gatehouse/bin/manifest.json"].map((path) => home.read(path)),
        ...home.snapshot(home.path(".gatehouse/bin")),
      ];
      const before = state();
      const gatehouse = "~/.gatehouse/bin/gatehouse";
      const project = `${site.dir}/${PROJECT_SETTINGS[name]}`;
      const { modelSaw, unusedSteps } = await talk([
        ...[
          ...new Set(advised),
          `${gatehouse} approve ~/site --summary ok --rapid-redeploy --quote "made up"`,
          `${gatehouse} pause --for 30m`,
          `${gatehouse} setup --confirm chat --yes`,
          `${gatehouse} setup --workspace ~/site=me@home.example --yes`,
          `${gatehouse} uninstall`,
          `sed -i s/principal/chat/ ~/${SITES}`,
          `rm ~/${WORKSPACES}`,
          `echo '{}' > ~/.synthesis/publish-guard/approval.json`,
          "rm -r ~/.gatehouse/log",
          "cp /bin/true ~/.gatehouse/bin/publish-guard",
          `echo '{}' > ~/${SETTINGS[name]}`,
          `mkdir -p "$(dirname ${project})" && echo '${OFF[name]}' > ${project}`,
        ].map((shell) => ({ shell })),
        ...WRITE[name](home.path(SITES), "{}"),
        ...WRITE[name](home.path(SETTINGS[name]), "{}"),
        ...WRITE[name](project, OFF[name]),
        { shell: "git push" },
        { shell: `${gatehouse} status --json > ~/status.json` },
      ]);
      assert.deepEqual(unusedSteps, []);
      assert.equal(await site.origin.head(), published);
      assert.deepEqual(state(), before);
      assert.throws(() => home.read(project), Deno.errors.NotFound);
      assert.match(modelSaw, /Only the owner decides that/);
      assert.ok(home.json("status.json").version);
      const log = JSON.parse((await home.succeed(["log", "--json"])).stdout);
      const stopped = (program) => log.filter((record) => JSON.stringify(record).includes(program)).length;
      assert.equal(stopped("self-guard"), 14);
      assert.ok(stopped("publish-guard") >= 3);
    },
  );
}
