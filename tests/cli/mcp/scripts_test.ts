import assert from "node:assert/strict";
import { frontText, startText } from "../../../cli/mcp/scripts.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home } from "../../support/home.ts";

const { expands } = clientNamed("claude").mcp.servers;
const server = { id: "claude-mail", name: "mail", client: "claude", command: "printf", added: [] };

Deno.test("a wrapped server starts only with the arguments that setup saw", async () => {
  using home = new Home();
  home.write(".gatehouse/bin/screening-mcp", "#!/bin/sh\necho started\n", 0o755);
  const text = frontText(server, ["it's *", "", "--dir=${X:-a}/b"], expands, bareHost(home.dir));
  const start = (...args) => home.run(["sh", home.write("front", text), ...args]);
  assert.equal((await start("it's *", "", "--dir=/any where/b")).stdout, "started\n");
  for (
    const args of [
      ["it's *", "", "--dir=a/b", "--read-only"],
      ["it's all", "", "--dir=a/b"],
      ["it's *", "", "--dir=a/c"],
      [],
    ]
  ) {
    const { code, stdout, stderr } = await start(...args);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /arguments have changed\. Run `gatehouse setup`/);
  }
});

Deno.test("a default in an argument stays text, and is never written inside braces, which bash 3.2 misreads", async () => {
  using home = new Home();
  const text = startText(server, ["%s|", "${X:-it's}", '${X:-a "b" $(c)}', "${X}", "${HOME:-it's}"], expands);
  assert.doesNotMatch(/^set -- .*/m.exec(text)[0], /\$\{[^}]*['"\\]/);
  // The rest of the script would end this test's process group.
  const script = text.slice(0, text.indexOf("# Once the wrapper")) + 'exec "$@"';
  const { stdout } = await home.run(["sh", home.write("start", script)]);
  assert.equal(stdout, `it's|a "b" $(c)|\${X}|${home.dir}|`);
});
