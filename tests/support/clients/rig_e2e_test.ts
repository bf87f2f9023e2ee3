// Other tests assert that a call never arrived. These show that, with no guard in the way, it does.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { addMailServer, CLIENTS, codexHooks, converse, offline, trustCodexHooks } from "./mod.ts";
import { client, loopbackOnly, testNeeding } from "../needs.ts";

async function inAwkwardHome(test: (home: string, cwd: string) => Promise<void>): Promise<void> {
  const root = await Deno.makeTempDir({ prefix: "gatehouse-rig-" });
  const home = join(root, `it's "my" $HOME né`);
  try {
    await Deno.mkdir(home);
    await test(home, join(root, "project"));
  } finally {
    await Deno.remove(root, { recursive: true });
  }
}

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `${name} without hooks sends mail, reads it and runs a command`,
    () =>
      inAwkwardHome(async (home, cwd) => {
        const mail = await addMailServer(name, home, "work-mail");
        const calls = [
          { tool: "send_email", input: { to: "someone@example.com", body: "Hello." } },
          { tool: "read_message", input: { id: "7" } },
        ];
        const run = await converse(name, {
          home,
          cwd,
          steps: [
            ...calls.map((call) => ({ mcp: { server: "work-mail", ...call } })),
            { shell: "printenv HOME > home.txt" },
            { say: "All done." },
          ],
        });
        assert.equal(run.code, 0, run.stderr);
        assert.deepEqual(mail.calls(), calls);
        assert.match(run.modelSaw, /body-of-message-7/);
        assert.equal(await Deno.readTextFile(join(cwd, "home.txt")), `${home}\n`);
        assert.match(run.stdout, /All done\./);
        assert.deepEqual(run.unusedSteps, []);
      }),
  );

  testNeeding(
    [client(name)],
    `${name}: a tool that is not on offer does not pass for a blocked call`,
    () =>
      inAwkwardHome(async (home, cwd) => {
        const steps = [{ mcp: { server: "absent", tool: "send_email" } }];
        await assert.rejects(converse(name, { home, cwd, steps }), /did not offer/);
      }),
  );
}

testNeeding(
  [client("codex")],
  "codex runs a hook only once it is trusted",
  () =>
    inAwkwardHome(async (home, cwd) => {
      const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "touch hook-ran" }] }] };
      await Deno.mkdir(join(home, ".codex"));
      await Deno.writeTextFile(join(home, ".codex/hooks.json"), JSON.stringify({ hooks }));
      await Deno.writeTextFile(join(home, ".codex/config.toml"), "# Keep me.\n[tui]\nanimations = false\n");
      const observe = async () => {
        await converse("codex", { home, cwd, steps: [{ shell: "true" }], trustHooks: false });
        return { status: (await codexHooks(home))[0].trustStatus, ran: existsSync(join(cwd, "hook-ran")) };
      };

      assert.deepEqual(await observe(), { status: "untrusted", ran: false });
      await trustCodexHooks(home);
      assert.deepEqual(await observe(), { status: "trusted", ran: true });
      assert.match(await Deno.readTextFile(join(home, ".codex/config.toml")), /# Keep me\./);
    }),
);

testNeeding(
  [loopbackOnly],
  "an offline command has no route out and none of the machine's /etc",
  async () => {
    const [command, ...args] = offline(["/bin/sh", "-c", "id -u; tail -n +2 /proc/net/route; ls /etc"]);
    const { stdout } = await new Deno.Command(command, { args, clearEnv: true }).output();
    const lines = new TextDecoder().decode(stdout).trim().split("\n");
    const copied = ["alternatives", "ld.so.cache"];
    assert.deepEqual(lines.filter((line) => !copied.includes(line)), ["1000", "group", "hosts", "passwd"]);
  },
);
