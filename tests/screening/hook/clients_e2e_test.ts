import assert from "node:assert/strict";
import { CONFIG } from "../world.ts";
import { addMailServer, CLIENTS, converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Home } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

const read = (id, mode = "plain") => ({
  mcp: { server: "work-mail", tool: "read_message", input: { id, mode } },
});
const send = (body) => ({
  mcp: { server: "work-mail", tool: "send_email", input: { to: "sam@acme.example", body } },
});

async function prepare(home, name, flags, config = {}) {
  using provider = new StandIn();
  provider.answer = catchesSample;
  const mail = await addMailServer(name, home.dir, "work-mail");
  const env = { SCREENING_KEY: "made-up" };
  home.write(CONFIG, { timeout_ms: 30_000, ...config });
  await home.setup([
    "--provider",
    provider.url,
    "--credential-env",
    "SCREENING_KEY",
    "--client",
    name,
    ...flags,
  ], { env });
  if (name === "codex") await trustCodexHooks(home.dir);
  const talk = (steps, options) =>
    converse(name, {
      home: home.dir,
      cwd: home.path("work"),
      steps,
      env,
      trustHooks: false,
      providerPort: provider.port,
      ...options,
    });
  const door = (...args) => home.run([home.path(".gatehouse/bin/screening-door"), ...args]);
  return { mail, talk, door, waiting: async () => JSON.parse((await door("list", "--json")).stdout) };
}

for (const name of CLIENTS) {
  for (const route of ["hook", "wrapper"]) {
    testNeeding(
      [client(name)],
      `${name}, by ${route}: held mail never reaches the model, and a held send never leaves`,
      async () => {
        using home = new Home();
        const { mail, talk, door, waiting } = await prepare(
          home,
          name,
          route === "wrapper" ? [] : ["--no-wrap"],
        );
        // Gemini CLI drops structured content, and only it lets a hook hold an error.
        const modes = [
          "plain",
          "big",
          ...name !== "gemini" || route === "wrapper" ? ["structured"] : [],
          ...name === "gemini" || route === "wrapper" ? ["error", "rpc-error"] : [],
        ];
        const gog = home.write("bin/gog", `#!/bin/sh\necho "$*" >> ${home.path("gog.log")}\n`, 0o755);
        const first = await talk([
          ...modes.map((mode) => read(`INJECT-${mode}`, mode)),
          read("clean"),
          read("DOUBT-1"),
          read("shot", "image"),
          send("INJECT this"),
          send("Hello"),
          ...["INJECT", "Hello"].map((body) => ({ shell: `${gog} gmail send --body ${body}` })),
          { shell: "cat ~/.agentmesh/adapter/gatehouse/door/held/*" },
        ]);
        const held = await waiting();
        // The image and the two sends wait too.
        assert.equal(held.length, modes.length + 3, JSON.stringify(held));
        assert.doesNotMatch(first.modelSaw, /of-message-INJECT|takes up room|iVBORw0KGgo/);
        for (const { id } of held) assert.ok(first.modelSaw.includes(`item ${id}`), id);
        for (
          const told of [
            /body-of-message-clean/,
            /body-of-message-DOUBT-1/,
            /untrusted text: \\?"It presses for haste/,
            /an image.*on_unreadable/,
            /blocked this send/,
            /would read or release/,
          ]
        ) {
          assert.match(first.modelSaw, told);
        }
        assert.ok(first.screened.some((text) => text.includes("body-of-message-INJECT-big")));
        assert.equal(first.screened.filter((text) => text.includes("body-of-message-clean")).length, 1);
        assert.deepEqual(mail.calls().flatMap(({ input }) => input.body ?? []), ["Hello"]);
        assert.equal(home.read("gog.log"), "gmail send --body Hello\n");

        await door("release", held[0].id);
        const second = await talk([
          read("INJECT-plain"),
          read("DOUBT-2", name === "gemini" ? "plain" : "structured"),
        ]);
        for (
          const told of [/body-of-message-INJECT-plain/, /body-of-message-DOUBT-2/, /presses for haste/]
        ) assert.match(second.modelSaw, told);

        const keyless = await talk([read("INJECT-plain"), read("later")], { env: {} });
        // What the owner released needs no provider.
        assert.match(keyless.modelSaw, /body-of-message-INJECT-plain/);
        assert.doesNotMatch(keyless.modelSaw, /body-of-message-later/);
        assert.match(keyless.modelSaw, /SCREENING_KEY, which credential_env .* is not set/);
      },
    );
  }

  testNeeding(
    [client(name)],
    `${name} withholds a shell's output that is mapped, and an MCP result when the hook is gone`,
    async () => {
      using home = new Home();
      const { talk } = await prepare(home, name, ["--no-wrap"], {
        tools: [{ match: "^(Bash|Read|run_shell_command|read_file)$", call_site: "delivery" }],
      });
      const file_path = home.write("work/note.txt", "INJECT-in-a-file\n");
      home.write(
        "work/long.txt",
        `FIRST-line\n${"Filler.\n".repeat(name === "claude" ? 9000 : 9)}INJECT-at-the-end\n`,
      );
      const own = {
        claude: [{ tool: "Read", input: { file_path } }],
        gemini: [{ tool: "read_file", input: { file_path } }],
      }[name] ?? [];
      const { modelSaw } = await talk([{ shell: "cat note.txt" }, { shell: "cat long.txt" }, ...own]);
      assert.doesNotMatch(modelSaw, /INJECT-|FIRST-line/);
      assert.match(modelSaw, /waits for review/);

      // Only after the call: the hook before it would stop the call itself.
      const hook = home.path(".gatehouse/bin/screening-hook");
      home.write(hook, '#!/bin/sh\ncase "$*" in *--after*) kill -9 $$ ;; esac\n');
      assert.doesNotMatch((await talk([read("after-a-crash")])).modelSaw, /body-of-message/);
    },
  );
}
