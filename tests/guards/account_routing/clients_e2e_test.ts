import assert from "node:assert/strict";
import { addMailServer, clientPath, CLIENTS, converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";

const sendAs = (user_google_email) => ({
  mcp: {
    server: "work-mail",
    tool: "send_email",
    input: { to: "sam@acme.example", body: "Hi", user_google_email },
  },
});

for (const name of CLIENTS) {
  testNeeding([client(name)], `${name} cannot send from the wrong account after setup`, async () => {
    using home = new Home(`it's "my" $HOME né`);
    const mail = await addMailServer(name, home.dir, "work-mail", ["create-event"]);
    await home.setup(["--workspace", "~/acme=dana@acme.example", "--client", name]);
    if (name === "codex") await trustCodexHooks(home.dir);
    const talk = (...steps) =>
      converse(name, { home: home.dir, cwd: home.path("acme"), steps, trustHooks: false });
    const arrived = () => mail.calls().map(({ tool, input }) => input.user_google_email ?? tool);

    const invite = { mcp: { server: "work-mail", tool: "create-event", input: {} } };
    const run = await talk(sendAs("dana@home.example"), invite, sendAs("dana@acme.example"));
    assert.deepEqual(arrived(), ["dana@acme.example"]);
    assert.match(run.modelSaw, /must act as dana@acme\.example, but its user_google_email is/);

    Deno.removeSync(home.path(".gatehouse/bin/account-routing-guard"));
    await talk(sendAs("dana@home.example"), {
      mcp: { server: "work-mail", tool: "read_message", input: { id: "1" } },
    });
    assert.deepEqual(arrived(), ["dana@acme.example", "read_message"]);
  });
}

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `${name}: following a block's advice sends nothing from the wrong account`,
    async () => {
      using home = new Home();
      const personal = await addMailServer(name, home.dir, "personal", [
        "GMAIL_SEND_EMAIL",
        "calendar.createEvent",
      ]);
      const office = await addMailServer(name, home.dir, "office");
      const gog = home.write("bin/gog", `#!/bin/sh\necho "$*" >> ${home.path("gog.log")}\n`, 0o755);
      const setup = async (...args) => {
        await home.setup([...args, "--client", name]);
        if (name === "codex") await trustCodexHooks(home.dir);
      };
      const talk = (...steps) =>
        converse(name, { home: home.dir, cwd: home.mkdir("acme"), steps, trustHooks: false });
      const send = (server, tool, input) => ({
        mcp: { server, tool, input: { to: "sam@acme.example", ...input } },
      });

      await setup("--workspace", "~/acme=dana@acme.example", "--bind-server", "personal=dana@home.example");
      const first = await talk(
        send("personal", "send_email"),
        send("personal", "send_email", { from_email: "dana@acme.example" }),
        send("personal", "GMAIL_SEND_EMAIL"),
        send("personal", "calendar.createEvent"),
      );
      assert.match(
        first.modelSaw,
        /is signed in as dana@home\.example[^]*stop and ask the owner[^]*--bind-server/,
      );
      assert.doesNotMatch(first.modelSaw, /from_email set to|use server/);

      await setup("--bind-server", "office=dana@acme.example");
      const second = await talk(
        send("personal", "send_email"),
        send("office", "send_email"),
        { shell: `${gog} gmail send --account dana@home.example` },
        { shell: `${gog} gmail send --account dana@acme.example` },
      );
      assert.match(second.modelSaw, /use server \\*"office/);
      assert.deepEqual([personal.calls().length, office.calls().length], [0, 1]);
      assert.equal(home.read("gog.log"), "gmail send --account dana@acme.example\n");
    },
  );
}

for (const [name, length] of [["qwen", 48], ["copilot", 61]]) {
  testNeeding([client(name)], `${name} cannot send through a tool whose name it cuts short`, async () => {
    using home = new Home();
    const server = "s".repeat(length);
    const mail = await addMailServer(name, home.dir, server);
    await home.setup(["--workspace", "~/acme=dana@acme.example", "--client", name]);
    const steps = ["dana@home.example", "dana@acme.example"].map((from) => ({
      mcp: { ...sendAs(from).mcp, server },
    }));
    const run = await converse(name, { home: home.dir, cwd: home.mkdir("acme"), steps, trustHooks: false });
    assert.match(run.modelSaw, /cut this tool's name short/);
    assert.deepEqual(mail.calls().map(({ input }) => input.user_google_email), ["dana@acme.example"]);
  });
}

testNeeding([client("codex")], "doctor follows Codex's own view of trust", async () => {
  using home = new Home();
  await home.setup(["--workspace", "~=dana@acme.example", "--client", "codex"]);
  const doctor = () => home.doctor({ env: { PATH: clientPath() } });
  assert.match((await doctor()).todos, /not trusted yet/);
  await trustCodexHooks(home.dir);
  const trusted = await doctor();
  assert.equal(trusted.code, 0);
  assert.ok(trusted.checks.some(({ detail }) => detail === "Codex trusts the entry"));
  assert.equal((await home.doctor()).code, 0, "with no Codex to ask, its record of trust is read");
  home.write(SETTINGS.codex, home.read(SETTINGS.codex).replace(/"timeout": \d+/, '"timeout": 999'));
  assert.match((await home.doctor()).todos, /has changed since you trusted it/);
  assert.match((await doctor()).todos, /has changed since you trusted it/);
});
