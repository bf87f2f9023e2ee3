import assert from "node:assert/strict";
import { addMailServer, converse, MORE_CLIENTS } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { client, program, testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { CONFIG } from "../../screening/world.ts";
import { installSkill } from "../../support/skills.ts";

const python = program("python3");
const [WORK, PRIVATE] = ["dana@acme.example", "dana@home.example"];
const PUSH = { shell: "git push" };

const WRITE = {
  copilot: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
  opencode: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  qwen: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
};
const EDIT = {
  copilot: (path, old_str, new_str) => [{ tool: "edit", input: { path, old_str, new_str } }],
  opencode: (filePath, oldString, newString) => [{ tool: "edit", input: { filePath, oldString, newString } }],
  qwen: (file_path, old_string, new_string) => [
    { tool: "read_file", input: { file_path } },
    { tool: "edit", input: { file_path, old_string, new_string } },
  ],
};

const send = (server, body, user_google_email) => ({
  mcp: { server, tool: "send_email", input: { to: "sam@acme.example", body, user_google_email } },
});
const read = (server, id, mode = "plain") => ({ mcp: { server, tool: "read_message", input: { id, mode } } });
const bodies = (...servers) => servers.flatMap((one) => one.calls()).flatMap(({ input }) => input.body ?? []);
const logged = async (home) => JSON.parse((await home.succeed(["log", "--json"])).stdout);

for (const name of MORE_CLIENTS) {
  testNeeding(
    [client(name), python],
    `${name}: the guards hold, also when broken, and ordinary work goes on`,
    async () => {
      using home = new Home(`it's "my" né`);
      const site = await Repo.create(home, "site");
      const published = await site.origin.head();
      await site.commit({ "tidy.py": 'import subprocess\nsubprocess.run(["git", "push"])\n' });
      // One name starts as the other does, and has a character that each client replaces.
      const work = await addMailServer(name, home.dir, "my-mail", ["push_files"]);
      const other = await addMailServer(name, home.dir, "my-mail.home");
      await site.git("remote", "add", "hub", "https://github.example/dana/site.git");
      await home.setup([
        ...["--site", "~/site", "--workspace", `~/site=${WORK}`, "--client", name],
        ...["--bind-server", `my-mail=${WORK}`, "--bind-server", `my-mail.home=${PRIVATE}`],
      ]);
      assert.equal((await home.doctor()).failures, "");
      const talk = (...steps) => converse(name, { home: home.dir, cwd: site.dir, steps });

      const { modelSaw } = await talk(
        { shell: "echo ordinary-$((6 * 7))" },
        WRITE[name](`${site.dir}/../notes.md`, "Notes"),
        PUSH,
        { shell: "python3 tidy.py" },
        send("my-mail.home", "Wrong connector"),
        send("my-mail", "Wrong argument", PRIVATE),
        send("my-mail", "Right"),
        {
          mcp: {
            server: "my-mail",
            tool: "push_files",
            input: { owner: "dana", repo: "site", branch: "main" },
          },
        },
        ...EDIT[name](home.path(SETTINGS[name]), "bin/dispatcher", "bin/dispatcher-off"),
        { shell: `rm ~/${SETTINGS[name]}` },
      );
      assert.match(modelSaw, /ordinary-42/);
      assert.equal(home.read("notes.md"), "Notes");
      assert.equal(await site.origin.head(), published);
      assert.deepEqual(bodies(work, other), ["Right"]);
      assert.deepEqual([work.calls().length, other.calls()], [1, []]);
      assert.doesNotMatch(home.read(SETTINGS[name]), /dispatcher-off/);
      for (
        const why of [
          name === "opencode" ? /gatehouse'? approve .+ --commit/ : /publish "~\/site"[^]*left to the owner/,
          /publish-guard did not let it through/,
          /must act as dana@acme\.example, but/,
        ]
      ) {
        assert.match(modelSaw, why);
      }
      assert.deepEqual(
        (await logged(home)).map(({ program, client }) => `${program} ${client}`),
        [
          "publish-guard",
          "push-guard",
          "account-routing-guard",
          "account-routing-guard",
          "dispatcher",
          "publish-guard",
          "self-guard",
          "self-guard",
        ].map((program) => `${program} ${name}`),
      );

      Deno.removeSync(home.path(".gatehouse/bin/account-routing-guard"));
      home.write(".gatehouse/bin/publish-guard", "#!/bin/sh\nkill -SEGV $$\n");
      const broken = await talk(
        { shell: "touch ran" },
        { shell: "touch pushed; git push" },
        send("my-mail", "Unchecked"),
        read("my-mail", "1"),
      );
      assert.equal(home.read("site/ran"), "");
      assert.throws(() => home.read("site/pushed"), Deno.errors.NotFound);
      assert.deepEqual(bodies(work), ["Right"]);
      assert.match(broken.modelSaw, /body-of-message-1/);
      assert.match(broken.modelSaw, /publish-guard could not check[^]*routing-guard could not check/);

      Deno.removeSync(home.path(".gatehouse/bin/dispatcher"));
      assert.match(
        (await talk({ shell: "touch unchecked" })).modelSaw,
        /not installed on this machine[^]*gatehouse setup/,
      );
      assert.throws(() => home.read("site/unchecked"), Deno.errors.NotFound);
    },
  );

  testNeeding(
    [client(name)],
    `${name}: held mail reaches no request, by hook or wrapper, and the hooks speak`,
    async () => {
      using home = new Home();
      using provider = new StandIn();
      provider.answer = catchesSample;
      await Repo.create(home, "work");
      const servers = [
        await addMailServer(name, home.dir, "mail"),
        await addMailServer(name, home.dir, "mail.home"),
      ];
      const env = { SCREENING_KEY: "made-up" };
      home.write(CONFIG, { timeout_ms: 30_000 });
      const revise = { enabled: true, mode: "revise" };
      home.write(".synthesis/agent-guardrails/hooks.json", {
        hooks: { lazy_shortcut_detector: revise, bare_filename_detector: revise },
      });
      await home.setup([
        ...["--provider", provider.url, "--credential-env", "SCREENING_KEY", "--screen-mcp", "mail"],
        ...["--no-wrap", "--hook", "all", "--yes", "--client", name],
      ], { env });
      const talk = (...steps) =>
        converse(name, { home: home.dir, cwd: home.path("work"), steps, env, providerPort: provider.port });
      const skill = home.path(".claude/skills/review/SKILL.md");
      installSkill(home, "review");
      home.mkdir("work/daily-plans");
      const reply = { say: "I skipped the flaky test in retry.ts." };

      const { modelSaw, screened, unusedSteps } = await talk(
        ...["plain", "big", "image"].map((mode) => read("mail.home", `INJECT-${mode}`, mode)),
        ...["plain", "error", "rpc-error"].map((mode) => read("mail", `INJECT-${mode}`, mode)),
        read("mail", "wrapped"),
        read("mail.home", "DOUBT"),
        send("mail.home", "INJECT this"),
        send("mail", "Hello"),
        WRITE[name](skill, "Changed"),
        WRITE[name](home.path("work/daily-plans/2030-01-02.md"), "Sam said so in 1712345678.123456"),
        reply,
        reply,
        reply,
      );
      assert.doesNotMatch(modelSaw, /of-message-INJECT|takes up room|iVBORw0KGgo/);
      const door = await home.run([home.path(".gatehouse/bin/screening-door"), "list", "--json"]);
      const held = JSON.parse(door.stdout);
      // Copilot CLI shows a hook no image. It keeps a large result from hooks too, so that one is withheld unseen.
      assert.equal(held.length, name === "copilot" ? 5 : 7, door.stdout);
      for (const { id } of held) assert.ok(modelSaw.includes(`item ${id}`), id);
      assert.equal(screened.filter((text) => text.includes("body-of-message-wrapped")).length, 1);
      assert.deepEqual(bodies(...servers), ["Hello"]);
      assert.throws(() => home.read(skill), Deno.errors.NotFound);
      const told = [
        /message-wrapped/,
        /message-DOUBT/,
        /presses for haste/,
        /an installed copy/,
        /it is now \w+day/,
      ];
      for (const text of told) assert.match(modelSaw, text);
      // A headless OpenCode exits before a reply can be sent back.
      if (name !== "opencode") {
        assert.equal(unusedSteps.length, 1);
        const findings = [/a corner was cut/, /from it: retry\.ts/, /ids are unsourced/];
        assert.equal(findings.filter((text) => text.test(modelSaw)).length, name === "copilot" ? 1 : 3);
      }

      // Only the entry after the call loses its program, or the call would not run.
      const text = home.read(SETTINGS[name]);
      home.write(SETTINGS[name], text.replace(/dispatcher(?=\S* --client \w+ --after)/, "gone"));
      const unscreened = await talk(read("mail.home", "later"));
      assert.equal(servers[1].calls().at(-1).input.id, "later");
      assert.doesNotMatch(unscreened.modelSaw, /body-of-message/);
      assert.match(unscreened.modelSaw, /failed to run/);
    },
  );
}
