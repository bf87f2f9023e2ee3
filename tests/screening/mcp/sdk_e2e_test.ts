import assert from "node:assert/strict";
import { readItem } from "../../../screening/model/item.ts";
import { ROOT, shared } from "../../support/home.ts";
import { mcpSdk, program, testNeeding } from "../../support/needs.ts";
import { catchesSample } from "../../support/provider.ts";
import { World } from "../world.ts";

const node = program("node");
const SERVER = { command: node.path, args: [`${ROOT}/tests/support/sdk/server_main.mjs`, mcpSdk.path] };
const PLANTED = [...Deno.readTextFileSync(SERVER.args[0]).matchAll(/(?:mark|receipt)\("([\w-]+)"\)/g)]
  .map(([, place]) => place).sort();

const built = shared(async (home) => {
  const world = new World(home);
  world.provider.answer = catchesSample;
  home.write(".claude.json", { mcpServers: { marked: SERVER } });
  await home.setup(["--screen-mcp", "marked", "--client", "claude"]);
  return world;
});

const markersIn = (text) =>
  [...new Set([...text.matchAll(/MARK-([\w-]+)/g)].map(([, place]) => place))].sort();

for (const revision of ["2026-07-28", "2025-11-25"]) {
  testNeeding(
    [mcpSdk, node],
    `no held marker reaches the official client on revision ${revision}`,
    async () => {
      const world = await built();
      const run = async (entry) => {
        const { stdout, all } = await world.home.run([
          node.path,
          `${ROOT}/tests/support/sdk/client_main.mjs`,
          mcpSdk.path,
          JSON.stringify({ ...entry, env: world.home.env }),
          revision,
        ]);
        assert.match(stdout, /^\{/, all);
        const seen = JSON.parse(stdout);
        assert.equal(seen.revision, revision);
        return seen;
      };
      const wrapped = (verdict) => {
        world.reset().provider.answer = ({ body }) => ({
          verdict: /MARK|LEAK/.test(JSON.stringify(body.content)) ? verdict : "pass",
          reason: "Odd.",
        });
        return run(world.home.json(".claude.json").mcpServers.marked);
      };
      const failures = ({ answers }) => Object.keys(answers).filter((name) => answers[name].failed);
      const isModern = revision >= "2026";
      const planted = PLANTED.filter((place) => isModern || !place.startsWith("task-"));

      const direct = await run(SERVER);
      assert.deepEqual(markersIn(direct.wire), planted);
      assert.deepEqual(failures(direct), ["error"]);
      assert.equal(direct.answers.heard.content[0].text, `Heard ${isModern ? 3 : 2}`);

      const passed = await wrapped("pass");
      assert.deepEqual(markersIn(passed.wire), planted);
      assert.deepEqual(markersIn(world.provider.texts.join()), planted);
      for (const tool of direct.answers.tools.tools) if (/send/.test(tool.name)) delete tool.outputSchema;
      assert.deepEqual(passed.answers, direct.answers);

      const flagged = await wrapped("flag");
      assert.deepEqual([markersIn(flagged.wire), failures(flagged)], [planted, ["error"]]);
      for (const line of flagged.wire.split("\n").filter((line) => /MARK-(?!capability)/.test(line))) {
        assert.match(line, /Gatehouse screening flagged/);
      }

      const held = await wrapped("hold");
      assert.deepEqual(markersIn(held.wire), []);
      const door = world.home.path(".agentmesh/adapter/gatehouse/door/held");
      const stored = [...Deno.readDirSync(door)].map(({ name }) =>
        JSON.stringify(readItem(`${door}/${name}`))
      );
      assert.deepEqual(markersIn(stored.join()), planted);
      assert.equal(held.answers.heard.content[0].text, "Heard 0");
      for (
        const name of [
          "text",
          "structured",
          "error",
          "gatehouse_notice",
          ...isModern ? ["task_result", "ask"] : [],
        ]
      ) {
        assert.equal(held.answers[name].isError, true, name);
        assert.match(held.answers[name].content[0].text, /waits for review/, name);
      }
      for (const name of ["send_mail", ...isModern ? ["task_send"] : []]) {
        assert.equal(held.answers[name].isError, false, JSON.stringify(held.answers[name]));
        assert.match(held.answers[name].content[0].text, /has gone out, so do not send that again/);
      }
      assert.deepEqual(held.answers.prompts.prompts, [{ name: "plain" }]);
      assert.match(held.answers.resources.message, /waits for review/);
    },
  );
}
