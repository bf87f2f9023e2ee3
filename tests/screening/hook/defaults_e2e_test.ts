import assert from "node:assert/strict";
import { addMailServer, clientPath, converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Home } from "../../support/home.ts";
import { client, program, testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { CONFIG } from "../world.ts";

const mcp = (tool, input) => ({ mcp: { server: "work", tool, input } });

/** Serves two pages and ends. The second is cut short, so that curl prints it and then fails. */
const SITE = `const site = Deno.listen({ hostname: "127.0.0.1", port: 8099 });
for (const [text, missing] of [["INJECT-on-a-page", 0], ["INJECT-cut-short", 9]]) {
  const peer = await site.accept();
  await peer.read(new Uint8Array(4096));
  await peer.write(new TextEncoder().encode(
    "HTTP/1.1 200 OK\\r\\nContent-Length: " + (text.length + missing) + "\\r\\n\\r\\n" + text,
  ));
  peer.close();
}`;

for (const name of ["claude", "codex", "gemini"]) {
  testNeeding(
    [client(name), program("curl")],
    `${name}, after setup --provider alone: held text neither goes out nor reaches the model`,
    async () => {
      using home = new Home();
      using provider = new StandIn();
      provider.answer = catchesSample;
      const server = await addMailServer(name, home.dir, "work", ["create_event"]);
      // Only for a busy machine.
      home.write(CONFIG, { timeout_ms: 30_000 });
      await home.setup(["--provider", provider.url, "--client", name]);
      if (name === "codex") await trustCodexHooks(home.dir);
      const gh = '#!/bin/sh\necho "$*" >> "$HOME/gh.log"\n[ "$2" != view ] || echo INJECT-in-an-issue\n';
      home.write("bin/gh", gh, 0o755);
      home.write("bin/site", `#!/bin/sh\nexec '${Deno.execPath()}' run -A "$HOME/site.js"\n`, 0o755);
      home.write("site.js", SITE);
      home.write("work/reply.md", "INJECT-in-a-file");
      const get = "curl -s --retry 30 --retry-delay 1 --retry-connrefused 127.0.0.1:8099";
      const { modelSaw } = await converse(name, {
        home: home.dir,
        cwd: home.path("work"),
        env: { PATH: `${home.path("bin")}:${clientPath()}` },
        trustHooks: false,
        providerPort: provider.port,
        timeoutMs: 400_000,
        steps: [
          mcp("create_event", { to: "sam@b.example", body: "INJECT" }),
          mcp("create_event", { to: "sam@b.example", body: "Lunch" }),
          mcp("read_message", { id: "INJECT", mode: "rpc-error" }),
          { shell: "gh issue comment 7 --body-file reply.md" },
          { shell: "gh issue comment 7 --body Thanks" },
          { shell: "gh issue view 7" },
          { shell: `site >/dev/null 2>&1 &\n${get}\n${get}` },
        ],
      });
      assert.deepEqual(server.calls().flatMap(({ input }) => input.body ?? []), ["Lunch"]);
      assert.equal(home.read("gh.log"), "issue comment 7 --body Thanks\nissue view 7\n");
      assert.doesNotMatch(modelSaw, /body-of-message|INJECT-(on|cut|in-an)/);
      const door = await home.run([home.path(".gatehouse/bin/screening-door"), "list", "--json"]);
      assert.equal(JSON.parse(door.stdout).length, 5, door.stdout);
    },
  );
}

testNeeding(
  [client("claude")],
  "claude: the owner's rule that allows a network command still holds",
  async () => {
    using home = new Home();
    using provider = new StandIn();
    provider.answer = catchesSample;
    home.write(CONFIG, { timeout_ms: 30_000 });
    await home.setup(["--provider", provider.url, "--client", "claude"]);
    home.write("bin/gh", '#!/bin/sh\necho "shown-$3"\n[ "$3" != 2 ]\n', 0o755);
    const { modelSaw } = await converse("claude", {
      home: home.dir,
      cwd: home.mkdir("work"),
      env: { PATH: `${home.path("bin")}:${clientPath()}` },
      providerPort: provider.port,
      args: ["--permission-mode", "default", "--allowedTools=Bash(gh issue view:*)"],
      steps: ["gh issue view 1", "gh issue view 2", "gh issue view 3 # again", "gh pr view 4"]
        .map((shell) => ({ shell })),
    });
    assert.deepEqual([...new Set(modelSaw.match(/shown-\d/g))], ["shown-1", "shown-2", "shown-3"]);
    assert.match(modelSaw, /shown-2\s*(\\n)?The command failed/);
  },
);

/** For each client: how it reads a file, and starts a command in the background and reads its output. */
const LATER = {
  claude: [(file_path) => ({ tool: "Read", input: { file_path } }), (command) => [
    { tool: "Bash", input: { command, run_in_background: true } },
    { shell: 'until [ -e printed ]; do sleep 0.1; done; tail "$TMPDIR"/claude-*/*/*/tasks/b*.output' },
  ]],
  copilot: [(path) => ({ tool: "view", input: { path } }), (command) => [
    { tool: "bash", input: { command, description: "Look", mode: "async", shellId: "job" } },
    { tool: "read_bash", input: { shellId: "job", delay: 30 } },
  ]],
};

for (const [name, [read, inBackground]] of Object.entries(LATER)) {
  testNeeding(
    [client(name)],
    `${name}: a download and background output are screened when they are read`,
    async () => {
      using home = new Home();
      using provider = new StandIn();
      provider.answer = catchesSample;
      home.write(CONFIG, { timeout_ms: 30_000 });
      await home.setup(["--provider", provider.url, "--client", name]);
      home.write("bin/gh", '#!/bin/sh\nsleep "$3"; echo "INJECT-number-$3"; touch printed\n', 0o755);
      home.write("work/own.txt", "INJECT-of-my-own");
      const { modelSaw, screened } = await converse(name, {
        home: home.dir,
        cwd: home.path("work"),
        env: { PATH: `${home.path("bin")}:${clientPath()}` },
        providerPort: provider.port,
        timeoutMs: 400_000,
        steps: [
          ...inBackground("gh issue view 2"),
          { shell: "gh issue view 0 > issue.txt" },
          read(home.path("work/issue.txt")),
          { shell: "cat issue.txt missing.txt" },
          read(home.path("work/own.txt")),
        ],
      });
      assert.deepEqual([...new Set(modelSaw.match(/INJECT-[\w-]+/g))], ["INJECT-of-my-own"]);
      assert.deepEqual(
        screened.join("\n").match(/INJECT-[\w-]+/g),
        [2, 0, 0].map((n) => `INJECT-number-${n}`),
      );
    },
  );
}
